/* Finding where an image starts, in bytes that may hold several and may come slowly. */
#pragma once

#include "codec/formats.h"

/* Buffers enough of the next bytes to tell their format. */
bool stream_peek_signature(struct byte_input *input, struct diag *diag);

/* The format that the buffered bytes start with, or NULL. */
const struct format *stream_format_ahead(const struct byte_input *input);

/* From the end of one image, goes to the start of the next or, if there is none, to the end. */
bool stream_seek_image(struct byte_input *input, bool *more, struct diag *diag);

/* Follows an image's last row. A pipe other than standard input is read to its end. */
bool stream_end_image(struct byte_input *input, struct diag *diag);
