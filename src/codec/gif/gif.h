/* GIF, for the format table. */
#pragma once

#include "codec/formats.h"

bool gif_read_document(struct document *document, struct byte_input *input,
                       const struct read_request *request, struct diag *diag);

struct row_sink *gif_sink_create(FILE *stream, const char *name, const struct encode_params *params,
                                 struct diag *diag);

bool gif_write_animation(FILE *stream, const char *name, const struct reel *reel, int plays,
                         const struct encode_params *params, const struct sink_header *header,
                         struct diag *diag);
