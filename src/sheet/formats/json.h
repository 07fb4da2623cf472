/* What the readers and the writer of JSON atlases share. */
#pragma once

#include "base/json.h"
#include "sheet/contents.h"

/* As Aseprite calls each enum tag_direction. */
extern const char *const json_direction_names[4];

/* Of a repeated key the last counts, as it does in the engines. Null is as good as absent. */
cJSON *json_member(const cJSON *object, const char *key);

/* Where a value stands in the atlas's text. */
struct span json_span(const struct atlas *atlas, cJSON *value);

/* Reads the polygon mesh, if any, of the frame that was added last. */
bool json_read_mesh(struct atlas *atlas, const cJSON *frame, struct diag *diag);

/* Reads the animations of an atlas that has one page, once its frames are read. */
bool json_read_tags(struct atlas *atlas, const cJSON *root, struct diag *diag);
