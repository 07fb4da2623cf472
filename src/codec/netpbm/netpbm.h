/* PAM, PPM and PGM, for the format table. */
#pragma once

#include "codec/formats.h"

bool netpbm_read_document(struct document *document, struct byte_input *input,
                          const struct read_request *request, struct diag *diag);

struct row_sink *pam_sink_create(FILE *stream, const char *name, const struct encode_params *params,
                                 struct diag *diag);
