/* WebP, for the format table. */
#pragma once

#include "codec/formats.h"

/* The type and the size before a chunk's data. The whole file is one chunk. */
enum { RIFF_HEAD_BYTES = 8 };

bool webp_read_document(struct document *document, struct byte_input *input,
                        const struct read_request *request, struct diag *diag);

struct row_sink *webp_sink_create(FILE *stream, const char *name,
                                  const struct encode_params *params, struct diag *diag);

bool webp_write_animation(FILE *stream, const char *name, const struct reel *reel, int plays,
                          const struct encode_params *params, const struct sink_header *header,
                          struct diag *diag);
