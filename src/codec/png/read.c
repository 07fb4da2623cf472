/* libpng reads the chunks before the pixel data. The common layouts then take the fast path of
 * png_rows.c; interlaced files, samples of under 8 bits and colour keys stay with libpng.
 *
 * Its errors come back by longjmp, to guarded() alone, which has no locals to lose. */
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/decoder.h"
#include "codec/png/apng_read.h"
#include "codec/png/png.h"
#include "codec/png/rows.h"
#include "image/bitmap.h"

enum { DEFLATE_MAX_RATIO = 1032, LAYOUT_BYTES = 1024 };

struct png_source {
    struct decoder base;

    png_structp png;
    png_infop info;
    struct diag *diag;    /* of the call that is running */
    uint32_t chunk_bytes; /* of the chunk that libpng is in */
    bool lost_memory, lost_transparency;
    uint8_t *const *wanted_rows;
    int wanted_count;
    struct row_window interlaced;

    struct apng_header animation;
    bool is_in_layout; /* in what that keeps a copy of */
    struct palette palette;
    struct png_layout layout;
    bool is_common;
    struct png_rows *fast_path;
};

static void on_error(png_structp png, const char *message)
{
    struct png_source *self = png_get_error_ptr(png);
    input_fail_corrupt(self->base.input, "PNG", message, self->diag);
    png_longjmp(png, 1);
}

/* libpng only warns of a wrong checksum after the last row, and of a tRNS chunk that it drops. */
static void on_warning(png_structp png, const char *message)
{
    struct png_source *self = png_get_error_ptr(png);
    bool is_surplus = strstr(message, "Too much") || strstr(message, "Extra compressed");
    if (strncmp(message, "IDAT", 4) == 0 && !is_surplus && !strstr(message, "too large"))
        on_error(png, message);
    if (strncmp(message, "tRNS", 4) == 0)
        self->lost_transparency = true;
}

static bool is_layout_chunk(const uint8_t *type)
{
    return memcmp(type, "IHDR", 4) == 0 || memcmp(type, "PLTE", 4) == 0 ||
           memcmp(type, "tRNS", 4) == 0;
}

static void on_read(png_structp png, png_bytep bytes, size_t count)
{
    struct png_source *self = png_get_io_ptr(png);
    if (!input_read(self->base.input, bytes, count, self->diag))
        png_longjmp(png, 1);
    if (png_get_io_state(png) & PNG_IO_CHUNK_HDR) {
        self->chunk_bytes = load_big_endian(bytes);
        self->is_in_layout =
            is_layout_chunk(bytes + 4) && self->animation.layout.size < LAYOUT_BYTES;
    }
    if (self->is_in_layout && !byte_buffer_add(&self->animation.layout, bytes, count, self->diag))
        png_longjmp(png, 1);
}

/* Short of memory, libpng would drop a colour chunk and go on. */
static void *on_allocate(png_structp png, png_alloc_size_t size)
{
    struct png_source *self = png_get_mem_ptr(png);
    void *memory = memory_alloc(size, 1, self->diag);
    self->lost_memory |= !memory;
    return memory;
}

static bool guarded(struct png_source *self, void (*work)(struct png_source *), struct diag *diag)
{
    self->diag = diag;
    if (setjmp(png_jmpbuf(self->png)))
        return false;
    work(self);
    return !self->lost_memory;
}

static void read_chunks(struct png_source *self)
{
    /* Kept as they stand: libpng would make one up from another, and reconcile them. */
    static const png_byte kept[] = "acTL\0fcTL\0cICP\0sRGB\0gAMA\0cHRM\0pHYs\0grAb\0eXIf";
    png_structp png = self->png;
    png_set_read_fn(png, self, on_read);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);     /* ours have better messages */
    png_set_option(png, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON); /* as on the fast path */
    png_set_option(png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "iCCP", 1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, kept, sizeof kept / 5);
    png_read_info(png, self->info);
}

static void take_density(struct image_metrics *metrics, const uint8_t data[PHYS_BYTES])
{
    uint32_t x = load_big_endian(data), y = load_big_endian(data + 4);
    bool is_ratio = data[8] == PNG_RESOLUTION_UNKNOWN;
    if (x == 0 || y == 0 || (x | y) > PNG_UINT_31_MAX || data[8] > PNG_RESOLUTION_METER ||
        (is_ratio && x == y))
        return;
    metrics->is_ratio = is_ratio;
    metrics->density[0] = is_ratio ? x : png_dpi_of(x);
    metrics->density[1] = is_ratio ? y : png_dpi_of(y);
}

static void take_chunk(struct png_source *self, const char *type, const uint8_t *data, size_t size)
{
    struct decoder *decoder = &self->base;
    struct image_metrics *metrics = &decoder->source.metrics;
    if (strcmp(type, "pHYs") == 0 && size == PHYS_BYTES) {
        take_density(metrics, data);
    } else if (strcmp(type, "grAb") == 0 && size == GRAB_BYTES) {
        metrics->has_offset = true;
        metrics->offset[0] = (int32_t)load_big_endian(data);
        metrics->offset[1] = (int32_t)load_big_endian(data + 4);
    } else if (strcmp(type, "acTL") == 0 && size == ACTL_BYTES) {
        self->animation.frame_count = load_big_endian(data);
        decoder->composer.plays = (int)(load_big_endian(data + 4) & PNG_UINT_31_MAX);
    } else if (strcmp(type, "fcTL") == 0 && size == FCTL_BYTES) {
        self->animation.has_first_frame = true;
        memcpy(self->animation.first_control, data, size);
    } else if (strcmp(type, "eXIf") == 0 && size > 0) {
        exif_read(&decoder->exif, data, size);
    } else {
        color_tags_add_chunk(&decoder->tags, type, data, size);
    }
}

static bool take_chunks(struct png_source *self, struct diag *diag)
{
    png_unknown_chunkp chunks;
    int count = png_get_unknown_chunks(self->png, self->info, &chunks);
    for (int i = 0; i < count; i++)
        take_chunk(self, (const char *)chunks[i].name, chunks[i].data, chunks[i].size);
    png_charp name;
    png_bytep profile;
    png_uint_32 size;
    int method;
    return !png_get_iCCP(self->png, self->info, &name, &method, &profile, &size) ||
           color_tags_add_profile(&self->base.tags, profile, size, diag);
}

static bool has_transparency_chunk(const struct png_source *self)
{
    return png_get_valid(self->png, self->info, PNG_INFO_tRNS);
}

static bool describe(struct png_source *self, struct diag *diag)
{
    struct row_source *source = &self->base.source;
    png_uint_32 width, height;
    int depth, color_type;
    png_get_IHDR(self->png, self->info, &width, &height, &depth, &color_type, NULL, NULL, NULL);
    if (!image_size_check(source->name, width, height, diag))
        return false;
    source->width = (int)width;
    source->height = (int)height;
    source->is_deep = depth > 8;
    source->has_alpha = (color_type & PNG_COLOR_MASK_ALPHA) || has_transparency_chunk(self);
    if (self->lost_transparency && !source->has_alpha)
        return input_fail_corrupt(self->base.input, "PNG", "tRNS: invalid", diag);

    int64_t pixel_data = (int64_t)png_get_rowbytes(self->png, self->info) * height;
    return input_check_size(self->base.input, pixel_data / DEFLATE_MAX_RATIO, diag);
}

/* An index past the palette's end is opaque black, as it is to libpng. */
static void take_palette(struct png_source *self)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int color_count = 0, alpha_count = 0;
    png_get_PLTE(self->png, self->info, &colors, &color_count);
    png_get_tRNS(self->png, self->info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < (int)COUNT_OF(self->layout.palette); i++) {
        if (i < color_count)
            memcpy(self->layout.palette[i], &colors[i], 3);
        self->layout.palette[i][3] = i < alpha_count ? alphas[i] : UINT8_MAX;
        memcpy(self->palette.colors[i], self->layout.palette[i], 3);
        self->palette.is_clear[i] = self->layout.palette[i][3] == 0;
    }
    self->palette.count = color_count;
    self->base.source.palette = &self->palette;
}

/* Fills in the layout, and says whether the fast path can decode it. */
static bool take_layout(struct png_source *self)
{
    struct png_layout *layout = &self->layout;
    layout->width = self->base.source.width;
    layout->height = self->base.source.height;
    layout->channels = png_get_channels(self->png, self->info);
    layout->sample_bytes = png_get_bit_depth(self->png, self->info) / 8;
    layout->is_indexed = png_get_color_type(self->png, self->info) == PNG_COLOR_TYPE_PALETTE;
    if (layout->is_indexed)
        take_palette(self);
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && layout->sample_bytes > 0 &&
           png_get_interlace_type(self->png, self->info) == PNG_INTERLACE_NONE &&
           (layout->is_indexed || !has_transparency_chunk(self));
}

/* No row of an interlaced image is whole before the last pass, so all of them are held. */
static void start_libpng(struct png_source *self)
{
    int width = self->base.source.width, height = self->base.source.height;
    png_set_expand(self->png);
    png_set_gray_to_rgb(self->png);
    png_set_add_alpha(self->png, UINT16_MAX, PNG_FILLER_AFTER);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(self->png);
    int passes = png_set_interlace_handling(self->png);
    png_read_update_info(self->png, self->info);
    if (passes == 1)
        return;
    if (!rows_allocate(&self->interlaced, width, height, self->base.decoded_format, self->diag))
        png_longjmp(self->png, 1);
    png_read_image(self->png, self->interlaced.rows);
}

static void read_wanted_rows(struct png_source *self)
{
    if (self->base.next_row == 0)
        start_libpng(self);
    size_t row_bytes = png_get_rowbytes(self->png, self->info);
    for (int i = 0; i < self->wanted_count; i++) {
        if (self->interlaced.rows)
            memcpy(self->wanted_rows[i], self->interlaced.rows[self->base.next_row + i], row_bytes);
        else
            png_read_row(self->png, self->wanted_rows[i], NULL);
    }
}

static bool decode_rows(struct decoder *decoder, uint8_t *const *rows, int count, struct diag *diag)
{
    struct png_source *self = (struct png_source *)decoder;
    if (!self->is_common) {
        self->wanted_rows = rows;
        self->wanted_count = count;
        return guarded(self, read_wanted_rows, diag);
    }
    if (!self->fast_path)
        self->fast_path = png_rows_new(&self->layout, decoder->input, self->chunk_bytes, diag);
    return self->fast_path && png_rows_read(self->fast_path, rows, count, diag);
}

/* The chunks after the pixel data say nothing that we need, so a missing IEND does no harm. */
static bool skip_to_end(struct byte_input *input, struct diag *diag)
{
    struct png_chunk_head head;
    do {
        if (!png_chunk_read_head(input, &head, diag) ||
            (*head.type && !input_skip(input, (int64_t)head.size + CHUNK_TAIL_BYTES, diag)))
            return false;
    } while (*head.type && strcmp(head.type, "IEND") != 0);
    return true;
}

static bool decode(struct decoder *decoder, uint8_t *const *rows, int count, struct diag *diag)
{
    bool is_followed = decoder->input->is_stream || decoder->input->file_bytes < 0;
    bool is_last = decoder->next_row + count == decoder->source.height;
    return decode_rows(decoder, rows, count, diag) &&
           (!is_last || !is_followed || skip_to_end(decoder->input, diag));
}

static bool read_header(struct decoder *decoder, struct diag *diag)
{
    struct png_source *self = (struct png_source *)decoder;
    self->diag = diag;
    self->is_in_layout = true; /* the signature */
    self->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, self, on_error, on_warning, self,
                                         on_allocate, NULL);
    self->info = png_create_info_struct(self->png);
    if (!self->info)
        return memory_fail(diag);
    if (!guarded(self, read_chunks, diag) || !describe(self, diag) || !take_chunks(self, diag))
        return false;
    self->is_common = take_layout(self);
    decoder->source.is_decoded_whole =
        png_get_interlace_type(self->png, self->info) != PNG_INTERLACE_NONE;
    if (self->animation.frame_count > 0)
        return apng_read_frames(decoder, &self->animation, self->chunk_bytes, diag);
    if (self->is_common)
        decoder->decoded_format = png_rows_format(&self->layout);
    else
        decoder->decoded_format = decoder->source.is_deep ? PIXEL_RGBA16 : PIXEL_RGBA8;
    return true;
}

static void release(struct decoder *decoder)
{
    struct png_source *self = (struct png_source *)decoder;
    png_rows_free(self->fast_path);
    free(self->animation.layout.data);
    window_free(&self->interlaced);
    png_destroy_read_struct(&self->png, &self->info, NULL);
}

bool png_read_document(struct document *document, struct byte_input *input,
                       const struct read_request *request, struct diag *diag)
{
    static const struct decoder_type type = {sizeof(struct png_source), read_header, decode,
                                             release};
    (void)request;
    return decoder_open(document, &type, input, diag);
}
