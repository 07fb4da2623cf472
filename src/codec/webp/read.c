/* WebP through libwebp, which needs the whole file. A still image is an animation of one frame.
 *
 * The library takes some failed allocations for bad data, and only errno tells. */
#include <errno.h>
#include <stdlib.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include "base/memory.h"
#include "codec/byte_buffer.h"
#include "codec/decoder.h"
#include "codec/webp/webp.h"

static bool fail(const struct decoder *decoder, const char *cause, struct diag *diag)
{
    return input_fail_corrupt(decoder->input, "WebP", cause, diag);
}

static bool decode_pixels(const struct decoder *decoder, WebPData data, const struct bitmap *bitmap,
                          struct diag *diag)
{
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return diag_fail(diag, "libwebp is not the version that celbake was built for");
    int stride = bitmap->width * (int)sizeof *bitmap->pixels;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = true;
    config.output.u.RGBA =
        (WebPRGBABuffer){*bitmap->pixels, stride, (size_t)stride * bitmap->height};
    errno = 0;
    VP8StatusCode status = WebPDecode(data.bytes, data.size, &config);
    if (status != VP8_STATUS_OK && errno == ENOMEM)
        return memory_fail(diag);
    return status == VP8_STATUS_OK || fail(decoder, "invalid compressed data", diag);
}

static bool read_frame(struct decoder *decoder, const WebPIterator *at, struct diag *diag)
{
    struct subframe described = {
        .bitmap = {.width = at->width, .height = at->height},
        .x = at->x_offset,
        .y = at->y_offset,
        .blends = at->frame_num > 1 && at->has_alpha && at->blend_method == WEBP_MUX_BLEND,
        .disposal =
            at->dispose_method == WEBP_MUX_DISPOSE_BACKGROUND ? DISPOSAL_BACKGROUND : DISPOSAL_KEEP,
        .milliseconds = at->duration,
    };
    struct subframe *frame =
        composer_add(&decoder->composer, described, decoder->source.name, diag);
    return frame && decode_pixels(decoder, at->fragment, &frame->bitmap, diag);
}

/* The background colour that the file names is only a hint, which viewers pass over. */
static bool read_frames(struct decoder *decoder, const WebPDemuxer *demuxer, struct diag *diag)
{
    struct composer *composer = &decoder->composer;
    composer->width = (int)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH);
    composer->height = (int)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT);
    composer->plays = (int)WebPDemuxGetI(demuxer, WEBP_FF_LOOP_COUNT);
    WebPIterator at;
    if (!WebPDemuxGetFrame(demuxer, 1, &at))
        return fail(decoder, "it has no frame", diag);
    bool ok = frames_size_check(decoder->source.name, composer->width, composer->height,
                                at.num_frames, diag);
    do
        ok = ok && read_frame(decoder, &at, diag);
    while (ok && WebPDemuxNextFrame(&at));
    WebPDemuxReleaseIterator(&at);
    return ok;
}

static bool read_profile(struct decoder *decoder, const WebPDemuxer *demuxer, struct diag *diag)
{
    WebPChunkIterator at;
    bool ok = !WebPDemuxGetChunk(demuxer, "ICCP", 1, &at) ||
              color_tags_add_profile(&decoder->tags, at.chunk.bytes, at.chunk.size, diag);
    WebPDemuxReleaseChunkIterator(&at);
    return ok;
}

static void read_exif(struct decoder *decoder, const WebPDemuxer *demuxer)
{
    WebPChunkIterator at;
    if (WebPDemuxGetChunk(demuxer, "EXIF", 1, &at))
        exif_read(&decoder->exif, at.chunk.bytes, at.chunk.size);
    WebPDemuxReleaseChunkIterator(&at);
}

static bool read_chunks(struct decoder *decoder, const struct byte_buffer *file, struct diag *diag)
{
    errno = 0;
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){file->data, file->size});
    if (!demuxer)
        return errno == ENOMEM ? memory_fail(diag) : fail(decoder, "invalid chunks", diag);
    read_exif(decoder, demuxer);
    bool ok = read_frames(decoder, demuxer, diag) && read_profile(decoder, demuxer, diag);
    WebPDemuxDelete(demuxer);
    return ok;
}

static bool read_header(struct decoder *decoder, struct diag *diag)
{
    struct byte_buffer file = {0};
    bool ok = byte_buffer_read(&file, decoder->input, RIFF_HEAD_BYTES, diag) &&
              byte_buffer_read(&file, decoder->input, load_little_endian(file.data + 4, 4), diag) &&
              read_chunks(decoder, &file, diag);
    free(file.data);
    return ok;
}

bool webp_read_document(struct document *document, struct byte_input *input,
                        const struct read_request *request, struct diag *diag)
{
    static const struct decoder_type type = {sizeof(struct decoder), read_header, NULL, NULL};
    (void)request;
    return decoder_open(document, &type, input, diag);
}
