/* libwebp compresses each frame, which is the part that changed, as a file of its own. The RIFF
 * container around them is written here, so that the frames need not wait for one another. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>

#include "base/memory.h"
#include "codec/animation/clip.h"
#include "codec/color_tags.h"
#include "codec/mark.h"
#include "codec/webp/webp.h"

enum { FORM_BYTES = 4, VP8X_BYTES = 10, ANIM_BYTES = 6, ANMF_BYTES = 16 };
enum { HAS_ANIMATION = 0x02, HAS_EXIF = 0x08, HAS_ALPHA = 0x10, HAS_PROFILE = 0x20 };
enum { FRAME_REPLACES = 0x02, LONGEST_DURATION = (1 << 24) - 1 };

static const struct serial_format webp;

static bool add_head(struct byte_buffer *out, const char *type, size_t size, struct diag *diag)
{
    uint8_t head[RIFF_HEAD_BYTES];
    memcpy(head, type, 4);
    store_little_endian(head + 4, 4, (int64_t)size);
    return byte_buffer_add(out, head, sizeof head, diag);
}

/* A chunk is padded to an even size. */
static bool add_chunk(struct byte_buffer *out, const char *type, const void *data, size_t size,
                      struct diag *diag)
{
    return add_head(out, type, size, diag) && byte_buffer_add(out, data, size, diag) &&
           byte_buffer_add(out, "", size % 2, diag);
}

static bool configure(WebPConfig *config, const struct encode_params *params)
{
    static const int lossless_levels[] = {
        [COMPRESSION_FAST] = 0, [COMPRESSION_DEFAULT] = 2, [COMPRESSION_BEST] = 6};
    static const int lossy_methods[] = {
        [COMPRESSION_FAST] = 1, [COMPRESSION_DEFAULT] = 4, [COMPRESSION_BEST] = 6};
    if (!WebPConfigInit(config))
        return false;
    config->exact = true; /* else the colours under clear pixels, and so output.bleed, are lost */
    if (params->lossless)
        return WebPConfigLosslessPreset(config, lossless_levels[params->compression]);
    config->quality = (float)params->quality;
    config->method = lossy_methods[params->compression];
    config->use_sharp_yuv = true; /* colour is at half the size, which would smear lines */
    return true;
}

static bool compress(const struct clip *clip, int number, struct rect part, WebPMemoryWriter *file,
                     struct diag *diag)
{
    WebPConfig config;
    WebPPicture picture;
    if (!configure(&config, clip->params) || !WebPPictureInit(&picture))
        return diag_fail(diag, "libwebp is not the version that celbake was built for");
    picture.use_argb = true;
    picture.width = part.width;
    picture.height = part.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = file;
    int width = clip->header.width;
    const uint32_t *first = clip->frames[number].pixels + (size_t)part.y * width + part.x;
    errno = 0; /* after some failed allocations, libwebp 1.2 goes on and writes a corrupt file */
    bool ok = WebPPictureImportRGBA(&picture, (const uint8_t *)first, width * (int)sizeof *first) &&
              WebPEncode(&config, &picture) && errno != ENOMEM;
    WebPEncodingError error = picture.error_code;
    WebPPictureFree(&picture);
    if (error == VP8_ENC_ERROR_PARTITION0_OVERFLOW || error == VP8_ENC_ERROR_PARTITION_OVERFLOW)
        return diag_fail(
            diag,
            "%s: is too large for a lossy WebP; lower output.quality, or turn output.lossless on",
            clip->name);
    return ok || memory_fail(diag);
}

static bool add_frame_head(struct clip_frame *frame, struct rect part, size_t size,
                           struct diag *diag)
{
    uint8_t data[ANMF_BYTES] = {[ANMF_BYTES - 1] = FRAME_REPLACES};
    int fields[] = {part.x / 2, part.y / 2, part.width - 1, part.height - 1,
                    min_int(frame->milliseconds, LONGEST_DURATION)};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        store_little_endian(data + 3 * i, 3, fields[i]);
    return add_head(&frame->encoded, "ANMF", sizeof data + size, diag) &&
           byte_buffer_add(&frame->encoded, data, sizeof data, diag);
}

static bool encode_frame(void *context, int number, int worker, struct diag *diag)
{
    (void)worker;
    const struct clip *clip = context;
    struct clip_frame *frame = &clip->frames[number];
    struct rect part = clip_changed_part(clip, number);
    int dx = part.x % 2, dy = part.y % 2; /* a frame's corner is stored halved */
    part = (struct rect){part.x - dx, part.y - dy, part.width + dx, part.height + dy};
    WebPMemoryWriter file;
    WebPMemoryWriterInit(&file);
    bool ok = compress(clip, number, part, &file, diag);
    if (ok) {
        size_t start = RIFF_HEAD_BYTES + FORM_BYTES;
        if (memcmp(file.mem + start, "VP8X", 4) == 0)
            start += RIFF_HEAD_BYTES + VP8X_BYTES;
        ok = (clip->count == 1 || add_frame_head(frame, part, file.size - start, diag)) &&
             byte_buffer_add(&frame->encoded, file.mem + start, file.size - start, diag);
    }
    WebPMemoryWriterClear(&file);
    return ok;
}

/* All that comes before the frames. The file's size is not set yet. */
static bool add_preamble(struct byte_buffer *out, const struct clip *clip, struct diag *diag)
{
    const struct sink_header *header = &clip->header;
    const struct color_tags *tags = header->tags;
    bool has_profile = tags && tags->profile, is_animated = clip->count > 1;
    uint8_t canvas[VP8X_BYTES] = {HAS_EXIF | (header->has_alpha ? HAS_ALPHA : 0) |
                                  (has_profile ? HAS_PROFILE : 0) |
                                  (is_animated ? HAS_ANIMATION : 0)};
    uint8_t animation[ANIM_BYTES] = {0};
    store_little_endian(canvas + 4, 3, header->width - 1);
    store_little_endian(canvas + 7, 3, header->height - 1);
    store_little_endian(animation + 4, 2, min_int(clip->plays, UINT16_MAX));
    return add_head(out, "RIFF", 0, diag) && byte_buffer_add(out, "WEBP", FORM_BYTES, diag) &&
           add_chunk(out, "VP8X", canvas, sizeof canvas, diag) &&
           (!has_profile || add_chunk(out, "ICCP", tags->profile, tags->profile_size, diag)) &&
           (!is_animated || add_chunk(out, "ANIM", animation, sizeof animation, diag));
}

static bool put_file(const struct clip *clip, const struct byte_buffer *preamble, struct diag *diag)
{
    size_t size = preamble->size - RIFF_HEAD_BYTES;
    for (int i = 0; i < clip->count; i++)
        size += clip->frames[i].encoded.size;
    store_little_endian(preamble->data + 4, 4, (int64_t)size);
    bool ok = clip_put(clip, preamble->data, preamble->size, diag);
    for (int i = 0; ok && i < clip->count; i++)
        ok = clip_put(clip, clip->frames[i].encoded.data, clip->frames[i].encoded.size, diag);
    return ok;
}

static bool write_clip(struct clip *clip, struct diag *diag)
{
    struct byte_buffer preamble = {0}, *last = &clip->frames[clip->count - 1].encoded;
    bool ok = serial_format_check_size(&webp, clip->name, clip->header.width, clip->header.height,
                                       diag) &&
              clip_each_frame(clip, encode_frame, clip, diag) &&
              add_chunk(last, "EXIF", MARK_EXIF, sizeof MARK_EXIF - 1, diag) &&
              add_preamble(&preamble, clip, diag) && put_file(clip, &preamble, diag);
    free(preamble.data);
    return ok;
}

static bool put(struct serial_sink *sink, uint8_t *pixels, int first_row, int count,
                struct diag *diag)
{
    return clip_sink_put(sink, pixels, first_row, count, write_clip, diag);
}

static const struct serial_format webp = {
    .size = sizeof(struct clip_sink),
    .name = "WebP",
    .longest_side = WEBP_MAX_DIMENSION,
    .keeps_alpha = true,
    .keeps_profile = true,
    .put = put,
    .release = clip_sink_release,
};

struct row_sink *webp_sink_create(FILE *stream, const char *name,
                                  const struct encode_params *params, struct diag *diag)
{
    return serial_sink_create(&webp, stream, name, params, diag);
}

bool webp_write_animation(FILE *stream, const char *name, const struct reel *reel, int plays,
                          const struct encode_params *params, const struct sink_header *header,
                          struct diag *diag)
{
    color_tags_note_loss(header->tags, webp.name, true, diag);
    struct clip clip = {stream, name, params, *header, .plays = plays};
    return clip_write_reel(clip, reel, write_clip, diag);
}
