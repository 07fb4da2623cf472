/* A picture's frames, durations and tags, as sheet.js takes them. */
#pragma once

#include "image/timeline.h"

/* Returns JSON, to be freed. The timeline may be empty. */
char *frames_describe(const struct layout *layout, const struct timeline *timeline,
                      struct diag *diag);
