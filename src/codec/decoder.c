#include "codec/decoder.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/stream.h"
#include "codec/upright.h"
#include "image/bitmap.h"
#include "image/convert.h"

static bool decode(struct decoder *decoder, uint8_t *const *rows, int count, struct diag *diag)
{
    if (decoder->composer.count == 0)
        return decoder->type->decode(decoder, rows, count, diag);
    for (int i = 0; i < count; i++)
        composer_make_row(&decoder->composer, decoder->next_row + i, rows[i]);
    return true;
}

static bool read_strip(struct decoder *decoder, uint8_t *const *rows, int count, struct diag *diag)
{
    const struct row_source *source = &decoder->source;
    enum pixel_format format = decoder->decoded_format;
    if (source->format == format)
        return decode(decoder, rows, count, diag);
    struct row_window *strip = &decoder->unconverted;
    if (!strip->rows && !rows_allocate(strip, source->width, DECODE_ROWS, format, diag))
        return false;
    if (!decode(decoder, strip->rows, count, diag))
        return false;
    for (int i = 0; i < count; i++)
        convert_row(rows[i], source->format, strip->rows[i], format, source->width);
    return true;
}

static bool read_rows(struct row_source *source, uint8_t *const *rows, int count, struct diag *diag)
{
    struct decoder *decoder = (struct decoder *)source;
    for (int done = 0; done < count; done += DECODE_ROWS) {
        int strip_rows = min_int(DECODE_ROWS, count - done);
        if (!read_strip(decoder, rows + done, strip_rows, diag))
            return false;
        decoder->next_row += strip_rows;
    }
    return decoder->next_row < source->height || stream_end_image(decoder->input, diag);
}

static void close_source(struct row_source *source)
{
    struct decoder *decoder = (struct decoder *)source;
    if (decoder->type->release)
        decoder->type->release(decoder);
    composer_free(&decoder->composer);
    window_free(&decoder->unconverted);
    color_tags_free(&decoder->tags);
    input_close(decoder->input);
    free(decoder);
}

bool decoder_open(struct document *document, const struct decoder_type *type,
                  struct byte_input *input, struct diag *diag)
{
    struct decoder *decoder = memory_zeroed(1, type->size, diag);
    if (!decoder) {
        input_close(input);
        return false;
    }
    decoder->type = type;
    decoder->input = input;
    decoder->source = (struct row_source){
        .name = input->name,
        .tags = &decoder->tags,
        .format = PIXEL_RGBA8,
        .read = read_rows,
        .close = close_source,
    };
    struct row_source **albedo = &document->maps[MAP_ALBEDO].source;
    *albedo = &decoder->source;
    if (!type->read_header(decoder, diag))
        return false;
    struct image_metrics *metrics = &decoder->source.metrics;
    const double *dpi = decoder->exif.dpi;
    if (metrics->density[0] == 0 && dpi[0] > 0 && dpi[1] > 0)
        memcpy(metrics->density, dpi, sizeof metrics->density);
    if (decoder->composer.count > 0) {
        decoder->decoded_format = PIXEL_RGBA8;
        decoder->source.is_decoded_whole = true;
        if (!composer_lay_out(&decoder->composer, *albedo, document, diag))
            return false;
    }
    if (decoder->composer.count <= 1)
        *albedo = upright_open(*albedo, decoder->exif.orientation, diag);
    return *albedo != NULL;
}
