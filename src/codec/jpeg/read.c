/* JPEG through libjpeg-turbo.
 *
 * The library's errors come back by longjmp, to guarded() alone, which has no locals to lose. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#include "base/memory.h"
#include "codec/decoder.h"
#include "codec/jpeg/jpeg.h"

/* However few bytes they have, each scan of a progressive file costs a pass over the whole image,
 * and each segment of metadata is kept in memory. */
enum { LIMIT_SCANS = 100, LIMIT_SEGMENTS = 1000 };

struct jpeg_source {
    struct decoder base;
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_source_mgr bytes;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    struct diag *diag; /* of the call that is running */
    uint8_t *const *wanted_rows;
    int wanted_count, segment_count;
};

static void on_error(j_common_ptr jpeg)
{
    struct jpeg_source *self = jpeg->client_data;
    const char *name = self->base.source.name;
    int code = jpeg->err->msg_code;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (code == JERR_OUT_OF_MEMORY)
        memory_fail(self->diag);
    else if (code == JERR_BAD_PRECISION)
        diag_fail(self->diag, "%s: is a %d-bit JPEG; export it as a %sPNG", name,
                  self->jpeg.data_precision, self->jpeg.data_precision > 8 ? "16-bit " : "");
    else if (code == JERR_IMAGE_TOO_BIG)
        diag_fail(self->diag, "%s: is past the limit of 65,500 a side for a JPEG", name);
    else if (code == JERR_SOF_UNSUPPORTED)
        diag_fail(self->diag, "%s: is a lossless or hierarchical JPEG; export it as a PNG", name);
    else
        input_fail_corrupt(self->base.input, "JPEG", message, self->diag);
    longjmp(self->escape, 1);
}

/* After most warnings, the library would fill what it cannot decode with grey. */
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    bool is_in_header = ((j_decompress_ptr)jpeg)->input_scan_number == 0;
    bool spares_pixels = code == JWRN_JFIF_MAJOR || code == JWRN_BOGUS_ICC ||
                         code == JWRN_NOT_SEQUENTIAL || /* some phones leave those fields at 0 */
                         (code == JWRN_EXTRANEOUS_DATA && is_in_header);
    if (level < 0 && !spares_pixels)
        on_error(jpeg);
}

static void enforce_limit(struct jpeg_source *self, int count, int limit, const char *things)
{
    if (count <= limit)
        return;
    diag_fail(self->diag, "%s: is past the limit of %d %s for a JPEG; export it again",
              self->base.source.name, limit, things);
    longjmp(self->escape, 1);
}

static void on_progress(j_common_ptr jpeg)
{
    struct jpeg_source *self = jpeg->client_data;
    enforce_limit(self, self->jpeg.input_scan_number, LIMIT_SCANS, "scans");
}

static boolean on_empty(j_decompress_ptr jpeg)
{
    struct jpeg_source *self = jpeg->client_data;
    struct byte_input *input = self->base.input;
    if (!input_peek(input, 1, self->diag) || input->next == input->end) {
        input_fail_truncated(input, self->diag);
        longjmp(self->escape, 1);
    }
    self->bytes.next_input_byte = input->buffer + input->next;
    self->bytes.bytes_in_buffer = input->end - input->next;
    input->next = input->end;
    return TRUE;
}

static void on_skip(j_decompress_ptr jpeg, long count)
{
    struct jpeg_source_mgr *bytes = jpeg->src;
    while (count > (long)bytes->bytes_in_buffer) {
        count -= (long)bytes->bytes_in_buffer;
        on_empty(jpeg);
    }
    if (count > 0) {
        bytes->next_input_byte += count;
        bytes->bytes_in_buffer -= (size_t)count;
    }
}

static void on_start(j_decompress_ptr jpeg)
{
    (void)jpeg;
}

/* What is left in the buffer is the next image's. */
static void on_end(j_decompress_ptr jpeg)
{
    struct jpeg_source *self = jpeg->client_data;
    self->base.input->next -= self->bytes.bytes_in_buffer;
}

static void take_bytes(j_decompress_ptr jpeg, uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (jpeg->src->bytes_in_buffer == 0)
            on_empty(jpeg);
        jpeg->src->bytes_in_buffer--;
        bytes[i] = *jpeg->src->next_input_byte++;
    }
}

/* The index has just been taken, and counts from its own start. */
static void note_further_pictures(struct jpeg_source *self, const uint8_t *index, size_t size)
{
    struct byte_input *input = self->base.input;
    int64_t start = input_position(input) - (int64_t)(self->bytes.bytes_in_buffer + size);
    struct byte_span span = mpf_further_pictures(index, size);
    input->appendix = (struct byte_span){start + span.first, start + span.end};
}

/* Reads an APP1 or APP2 segment, and lists it where the library looks for a profile's parts. */
static boolean on_segment(j_decompress_ptr jpeg)
{
    struct jpeg_source *self = jpeg->client_data;
    enforce_limit(self, ++self->segment_count, LIMIT_SEGMENTS, "metadata segments");
    uint8_t length[2];
    take_bytes(jpeg, length, sizeof length);
    unsigned size = (unsigned)max_int((length[0] << 8 | length[1]) - (int)sizeof length, 0);
    jpeg_saved_marker_ptr segment =
        jpeg->mem->alloc_large((j_common_ptr)jpeg, JPOOL_IMAGE, sizeof *segment + size);
    uint8_t *data = (uint8_t *)(segment + 1);
    *segment = (struct jpeg_marker_struct){jpeg->marker_list, (UINT8)jpeg->unread_marker, size,
                                           size, data};
    jpeg->marker_list = segment;
    take_bytes(jpeg, data, size);
    if (size >= sizeof "MPF" && memcmp(data, "MPF", sizeof "MPF") == 0)
        note_further_pictures(self, data + sizeof "MPF", size - sizeof "MPF");
    return TRUE;
}

static bool guarded(struct jpeg_source *self, bool (*work)(struct jpeg_source *), struct diag *diag)
{
    self->diag = diag;
    if (setjmp(self->escape))
        return false;
    return work(self);
}

static bool take_profile(struct jpeg_source *self)
{
    JOCTET *profile;
    unsigned size;
    if (!jpeg_read_icc_profile(&self->jpeg, &profile, &size))
        return true;
    bool ok = color_tags_add_profile(&self->base.tags, profile, size, self->diag);
    free(profile);
    return ok;
}

/* Square pixels with no unit are what a JPEG has when it says nothing. */
static struct image_metrics jfif_metrics(const struct jpeg_decompress_struct *jpeg)
{
    double x = jpeg->X_density, y = jpeg->Y_density;
    bool is_ratio = jpeg->density_unit == JFIF_NO_UNIT;
    if (x == 0 || y == 0 || jpeg->density_unit > JFIF_CENTIMETRE || (is_ratio && x == y))
        return (struct image_metrics){0};
    double scale = jpeg->density_unit == JFIF_CENTIMETRE ? 2.54 : 1;
    return (struct image_metrics){.density = {x * scale, y * scale}, .is_ratio = is_ratio};
}

static bool read_markers(struct jpeg_source *self)
{
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->src = &self->bytes;
    jpeg->progress = &self->progress;
    jpeg_set_marker_processor(jpeg, JPEG_APP0 + 1, on_segment);
    jpeg_set_marker_processor(jpeg, JPEG_APP0 + 2, on_segment);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->data_precision != 8) /* libjpeg-turbo 3 yields fewer bits as they are, so too dark */
        ERREXIT(jpeg, JERR_BAD_PRECISION);
    /* The list runs backwards, so of several Exif segments the first wins. */
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        exif_read(&self->base.exif, marker->data, marker->data_length);
    if (jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space = JCS_EXT_RGBA;
    struct row_source *source = &self->base.source;
    source->width = (int)jpeg->image_width;
    source->height = (int)jpeg->image_height;
    source->is_decoded_whole = jpeg_has_multiple_scans(jpeg);
    source->metrics = jfif_metrics(jpeg);
    return image_size_check(source->name, source->width, source->height, self->diag) &&
           take_profile(self);
}

/* Adobe's files store the light that each ink leaves, and others the ink. */
static void cmyk_to_rgba(uint8_t *row, int width, bool is_adobe)
{
    int flip = is_adobe ? 0 : UINT8_MAX;
    for (uint8_t *pixel = row; pixel < row + 4 * width; pixel += 4) {
        for (int i = 0; i < 3; i++)
            pixel[i] = (uint8_t)(((pixel[i] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
        pixel[3] = UINT8_MAX;
    }
}

static bool read_wanted_rows(struct jpeg_source *self)
{
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    if (self->base.next_row == 0)
        jpeg_start_decompress(jpeg);
    for (int i = 0; i < self->wanted_count; i++) {
        JSAMPROW row = self->wanted_rows[i];
        jpeg_read_scanlines(jpeg, &row, 1);
        if (jpeg->out_color_space == JCS_CMYK)
            cmyk_to_rgba(row, (int)jpeg->output_width, jpeg->saw_Adobe_marker);
    }
    if (jpeg->output_scanline == jpeg->output_height)
        jpeg_finish_decompress(jpeg);
    return true;
}

static bool decode(struct decoder *decoder, uint8_t *const *rows, int count, struct diag *diag)
{
    struct jpeg_source *self = (struct jpeg_source *)decoder;
    self->wanted_rows = rows;
    self->wanted_count = count;
    return guarded(self, read_wanted_rows, diag);
}

static bool read_header(struct decoder *decoder, struct diag *diag)
{
    struct jpeg_source *self = (struct jpeg_source *)decoder;
    decoder->decoded_format = PIXEL_RGBA8;
    self->jpeg.client_data = self;
    self->jpeg.err = jpeg_std_error(&self->errors);
    self->errors.error_exit = on_error;
    self->errors.emit_message = on_message;
    self->progress.progress_monitor = on_progress;
    self->bytes = (struct jpeg_source_mgr){
        .init_source = on_start,
        .fill_input_buffer = on_empty,
        .skip_input_data = on_skip,
        .resync_to_restart = jpeg_resync_to_restart,
        .term_source = on_end,
    };
    return guarded(self, read_markers, diag);
}

static void release(struct decoder *decoder)
{
    struct jpeg_source *self = (struct jpeg_source *)decoder;
    jpeg_destroy_decompress(&self->jpeg);
}

bool jpeg_read_document(struct document *document, struct byte_input *input,
                        const struct read_request *request, struct diag *diag)
{
    static const struct decoder_type type = {sizeof(struct jpeg_source), read_header, decode,
                                             release};
    (void)request;
    return decoder_open(document, &type, input, diag);
}
