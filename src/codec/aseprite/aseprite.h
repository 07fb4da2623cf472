/* Aseprite's source files (.aseprite, .ase), read as their published specification has them. */
#pragma once

#include "codec/formats.h"

bool aseprite_read_document(struct document *document, struct byte_input *input,
                            const struct read_request *request, struct diag *diag);
