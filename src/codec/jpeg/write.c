/* Baseline JPEG through libjpeg-turbo. It is one stream, so a strip is only copied when it is
 * packed, and is compressed when its turn comes.
 *
 * The library's errors come back by longjmp, to write_strip() alone, which has no locals to lose.
 */
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#include "base/memory.h"
#include "codec/color_tags.h"
#include "codec/jpeg/jpeg.h"
#include "codec/mark.h"

enum { STRIP_ROWS = 32 };

struct jpeg_sink {
    struct row_sink sink;
    FILE *stream;
    const char *name;
    int quality;
    struct sink_header header;
    uint8_t **strips; /* those that are packed, and not yet written */
    int strip_count;
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    struct diag *diag; /* of the call that is running */
};

static void on_error(j_common_ptr jpeg)
{
    struct jpeg_sink *self = jpeg->client_data;
    if (jpeg->err->msg_code == JERR_FILE_WRITE) {
        diag_fail_errno(self->diag, "%s: cannot write", self->name);
    } else if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) {
        memory_fail(self->diag);
    } else {
        char message[JMSG_LENGTH_MAX];
        jpeg->err->format_message(jpeg, message);
        diag_fail(self->diag, "%s: cannot write a JPEG: %s", self->name, message);
    }
    longjmp(self->escape, 1);
}

static int strip_rows(const struct row_sink *sink, int width, int height)
{
    (void)sink, (void)width;
    return min_int(STRIP_ROWS, height);
}

static int rows_in_strip(const struct jpeg_sink *self, int strip)
{
    return min_int(STRIP_ROWS, self->header.height - strip * STRIP_ROWS);
}

static bool begin(struct row_sink *sink, const struct sink_header *header, struct diag *diag)
{
    struct jpeg_sink *self = (struct jpeg_sink *)sink;
    if (max_int(header->width, header->height) > JPEG_MAX_DIMENSION)
        return diag_fail(diag,
                         "%s: %dx%d is past the limit of 65,500 a side for a JPEG; write a PNG",
                         self->name, header->width, header->height);
    color_tags_note_loss(header->tags, "JPEG", true, diag);
    self->header = *header;
    self->strip_count = divide_up(header->height, STRIP_ROWS);
    self->strips = memory_zeroed((size_t)self->strip_count, sizeof *self->strips, diag);
    return self->strips != NULL;
}

static bool pack(struct row_sink *sink, int strip, uint8_t *const *rows, int worker,
                 struct diag *diag)
{
    (void)worker;
    struct jpeg_sink *self = (struct jpeg_sink *)sink;
    size_t row_bytes = self->header.width * pixel_bytes(PIXEL_RGBA8);
    int count = rows_in_strip(self, strip);
    uint8_t *copy = self->strips[strip] = memory_alloc((size_t)count, row_bytes, diag);
    for (int i = 0; copy && i < count; i++)
        memcpy(copy + row_bytes * i, rows[strip * STRIP_ROWS + i], row_bytes);
    return copy != NULL;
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
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, self->stream);
    jpeg->image_width = (JDIMENSION)self->header.width;
    jpeg->image_height = (JDIMENSION)self->header.height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, self->quality, TRUE);
    /* 4:4:4, since colour at half the size smears lines and dots. */
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    set_density(jpeg, &self->header.metrics);
    jpeg_start_compress(jpeg, TRUE);
    jpeg_write_marker(jpeg, JPEG_COM, (const JOCTET *)MARK_COMMENT, sizeof MARK_COMMENT - 1);
    const struct color_tags *tags = self->header.tags;
    if (tags && tags->profile)
        jpeg_write_icc_profile(jpeg, tags->profile, (unsigned)tags->profile_size);
}

static void compress_strip(struct jpeg_sink *self, int strip)
{
    if (strip == 0)
        start_file(self);
    for (int i = 0; i < rows_in_strip(self, strip); i++) {
        JSAMPROW row = self->strips[strip] + self->header.width * pixel_bytes(PIXEL_RGBA8) * i;
        jpeg_write_scanlines(&self->jpeg, &row, 1);
    }
    if (strip == self->strip_count - 1)
        jpeg_finish_compress(&self->jpeg);
    free(self->strips[strip]);
    self->strips[strip] = NULL;
}

static bool write_strip(struct row_sink *sink, int strip, struct diag *diag)
{
    struct jpeg_sink *self = (struct jpeg_sink *)sink;
    self->diag = diag;
    if (setjmp(self->escape))
        return false;
    compress_strip(self, strip);
    return true;
}

static void close_sink(struct row_sink *sink)
{
    struct jpeg_sink *self = (struct jpeg_sink *)sink;
    jpeg_destroy_compress(&self->jpeg);
    for (int i = 0; self->strips && i < self->strip_count; i++)
        free(self->strips[i]);
    free(self->strips);
    free(self);
}

struct row_sink *jpeg_sink_create(FILE *stream, const char *name,
                                  const struct encode_params *params, struct diag *diag)
{
    struct jpeg_sink *self = memory_zeroed(1, sizeof *self, diag);
    if (!self)
        return NULL;
    self->sink = (struct row_sink){false, strip_rows, begin, pack, write_strip, close_sink};
    self->stream = stream;
    self->name = name;
    self->quality = params->quality;
    self->jpeg.client_data = self;
    self->jpeg.err = jpeg_std_error(&self->errors);
    self->errors.error_exit = on_error;
    return &self->sink;
}
