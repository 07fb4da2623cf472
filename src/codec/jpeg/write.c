/* Baseline JPEG through libjpeg-turbo.
 *
 * The library's errors come back by longjmp, to put() alone, which has no locals to lose. */
#include <math.h>
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

#include "base/memory.h"
#include "codec/color_tags.h"
#include "codec/jpeg/jpeg.h"
#include "codec/mark.h"
#include "codec/serial_sink.h"

struct jpeg_sink {
    struct serial_sink base;
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    struct diag *diag; /* of the call that is running */
};

static void on_error(j_common_ptr jpeg)
{
    struct jpeg_sink *self = jpeg->client_data;
    if (jpeg->err->msg_code == JERR_FILE_WRITE) {
        diag_fail_errno(self->diag, "%s: cannot write", self->base.name);
    } else if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) {
        memory_fail(self->diag);
    } else {
        char message[JMSG_LENGTH_MAX];
        jpeg->err->format_message(jpeg, message);
        diag_fail(self->diag, "%s: cannot write a JPEG: %s", self->base.name, message);
    }
    longjmp(self->escape, 1);
}

static void set_density(struct jpeg_compress_struct *jpeg, const struct image_metrics *metrics)
{
    double x = round(metrics->density[0]), y = round(metrics->density[1]);
    if (x < 1 || y < 1 || x > UINT16_MAX || y > UINT16_MAX)
        return;
    jpeg->density_unit = metrics->is_ratio ? JFIF_NO_UNIT : JFIF_INCH;
    jpeg->X_density = (UINT16)x;
    jpeg->Y_density = (UINT16)y;
}

static void start_file(struct jpeg_sink *self)
{
    struct jpeg_compress_struct *jpeg = &self->jpeg;
    jpeg->client_data = self;
    jpeg->err = jpeg_std_error(&self->errors);
    self->errors.error_exit = on_error;
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, self->base.stream);
    jpeg->image_width = (JDIMENSION)self->base.header.width;
    jpeg->image_height = (JDIMENSION)self->base.header.height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, self->base.params.quality, TRUE);
    /* 4:4:4, since colour at half the size smears lines and dots. */
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    set_density(jpeg, &self->base.header.metrics);
    jpeg_start_compress(jpeg, TRUE);
    jpeg_write_marker(jpeg, JPEG_COM, (const JOCTET *)MARK_COMMENT, sizeof MARK_COMMENT - 1);
    const struct color_tags *tags = self->base.header.tags;
    if (tags && tags->profile)
        jpeg_write_icc_profile(jpeg, tags->profile, (unsigned)tags->profile_size);
}

static void compress_rows(struct jpeg_sink *self, uint8_t *pixels, int count)
{
    if (!self->jpeg.client_data)
        start_file(self);
    for (int i = 0; i < count; i++) {
        JSAMPROW row = pixels + self->base.row_bytes * i;
        jpeg_write_scanlines(&self->jpeg, &row, 1);
    }
    if (self->jpeg.next_scanline == self->jpeg.image_height)
        jpeg_finish_compress(&self->jpeg);
}

static bool put(struct serial_sink *sink, uint8_t *pixels, int first_row, int count,
                struct diag *diag)
{
    (void)first_row;
    struct jpeg_sink *self = (struct jpeg_sink *)sink;
    self->diag = diag;
    if (setjmp(self->escape))
        return false;
    compress_rows(self, pixels, count);
    return true;
}

static void release(struct serial_sink *sink)
{
    jpeg_destroy_compress(&((struct jpeg_sink *)sink)->jpeg);
}

struct row_sink *jpeg_sink_create(FILE *stream, const char *name,
                                  const struct encode_params *params, struct diag *diag)
{
    static const struct serial_format jpeg = {
        .size = sizeof(struct jpeg_sink),
        .name = "JPEG",
        .longest_side = JPEG_MAX_DIMENSION,
        .keeps_profile = true,
        .put = put,
        .release = release,
    };
    return serial_sink_create(&jpeg, stream, name, params, diag);
}
