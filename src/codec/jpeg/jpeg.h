/* JPEG, for the format table. */
#pragma once

#include "codec/formats.h"

enum { JFIF_NO_UNIT, JFIF_INCH, JFIF_CENTIMETRE };

bool jpeg_read_document(struct document *document, struct byte_input *input,
                        const struct read_request *request, struct diag *diag);

struct row_sink *jpeg_sink_create(FILE *stream, const char *name,
                                  const struct encode_params *params, struct diag *diag);
