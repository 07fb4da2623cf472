/* OpenEXR: a render's passes, as the maps of one document. */
#pragma once

#include "codec/formats.h"

bool exr_read_document(struct document *document, struct byte_input *input,
                       const struct read_request *request, struct diag *diag);
