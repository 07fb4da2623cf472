/* PAM: a few lines of text, and the pixels as they are. */
#include "codec/mark.h"
#include "codec/netpbm/netpbm.h"
#include "codec/serial_sink.h"

static bool put(struct serial_sink *sink, uint8_t *pixels, int first_row, int count,
                struct diag *diag)
{
    const struct sink_header *header = &sink->header;
    if (first_row == 0 &&
        fprintf(sink->stream,
                "P7\n# " MARK_COMMENT
                "\nWIDTH %d\nHEIGHT %d\nDEPTH %d\nMAXVAL 255\nTUPLTYPE %s\nENDHDR\n",
                header->width, header->height, 3 + header->has_alpha,
                header->has_alpha ? "RGB_ALPHA" : "RGB") < 0)
        return diag_fail_errno(diag, "%s: cannot write", sink->name);
    return stream_put(sink->stream, sink->name, pixels, sink->row_bytes * count, diag);
}

struct row_sink *pam_sink_create(FILE *stream, const char *name, const struct encode_params *params,
                                 struct diag *diag)
{
    static const struct serial_format pam = {
        .size = sizeof(struct serial_sink),
        .name = "PAM",
        .longest_side = LIMIT_IMAGE_SIDE,
        .keeps_alpha = true,
        .takes_rgb = true,
        .put = put,
    };
    return serial_sink_create(&pam, stream, name, params, diag);
}
