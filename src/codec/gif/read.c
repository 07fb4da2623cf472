/* GIF through giflib, which gives each frame's indices as they are stored. */
#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/byte_buffer.h"
#include "codec/decoder.h"
#include "codec/gif/gif.h"
#include "image/rgba8.h"

/* A code of 12 bits stands for at most 4,096 pixels. */
enum { LZW_MAX_RATIO = 4096 * 8 / 12 };

struct gif_source {
    struct decoder base;
    GifFileType *gif;
    struct diag *diag;
    GraphicsControlBlock control; /* for the next frame */
    bool has_clear_index;         /* in any frame */
    struct palette palette;       /* of the last frame */
};

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int on_read(GifFileType *gif, GifByteType *bytes, int count)
{
    struct gif_source *self = gif->UserData;
    return input_read(self->base.input, bytes, (size_t)count, self->diag) ? count : 0;
}

static bool fail(const struct gif_source *self, int error)
{
    if (error == D_GIF_ERR_NOT_ENOUGH_MEM)
        return memory_fail(self->diag);
    const char *cause = GifErrorString(error);
    return input_fail_corrupt(self->base.input, "GIF", cause ? cause : "invalid data", self->diag);
}

static bool checked(const struct gif_source *self, int result)
{
    return result == GIF_OK || fail(self, self->gif->Error);
}

/* A block starts with its size. The loop count says how often the frames come again. */
static bool read_extension(struct gif_source *self)
{
    int kind;
    GifByteType *block;
    if (!checked(self, DGifGetExtension(self->gif, &kind, &block)))
        return false;
    if (block && kind == GRAPHICS_EXT_FUNC_CODE && block[0] >= 4)
        DGifExtensionToGCB(4, block + 1, &self->control);
    bool is_loop =
        block && kind == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
        (memcmp(block + 1, "NETSCAPE2.0", 11) == 0 || memcmp(block + 1, "ANIMEXTS1.0", 11) == 0);
    while (block) {
        if (!checked(self, DGifGetExtensionNext(self->gif, &block)))
            return false;
        if (is_loop && block && block[0] >= 3 && block[1] == 1) {
            int repeats = (int)load_little_endian(block + 2, 2);
            self->base.composer.plays = repeats == 0 ? 0 : repeats + 1;
        }
    }
    return true;
}

/* An index past the table's end is opaque black. */
static void take_colors(struct gif_source *self, const ColorMapObject *map,
                        uint32_t pixels[LIMIT_PALETTE_COLORS])
{
    struct palette *palette = &self->palette;
    *palette = (struct palette){.count = map->ColorCount};
    memcpy(palette->colors, map->Colors, (size_t)map->ColorCount * sizeof *map->Colors);
    for (int i = 0; i < LIMIT_PALETTE_COLORS; i++) {
        palette->is_clear[i] = i == self->control.TransparentColor;
        pixels[i] = palette->is_clear[i] ? 0 : pixel_of_bytes(palette->colors[i]);
    }
}

/* The indices are read into the start of their own row, and so are widened from its end. */
static bool read_pixels(struct gif_source *self, const struct bitmap *bitmap,
                        const uint32_t *colors)
{
    static const struct {
        int first, step;
    } passes[] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}};
    bool is_interlaced = self->gif->Image.Interlace;
    for (size_t pass = is_interlaced; pass < (is_interlaced ? COUNT_OF(passes) : 1); pass++) {
        for (int y = passes[pass].first; y < bitmap->height; y += passes[pass].step) {
            uint8_t *row = bitmap_at(bitmap, 0, y);
            if (!checked(self, DGifGetLine(self->gif, row, bitmap->width)))
                return false;
            for (int x = bitmap->width - 1; x >= 0; x--)
                memcpy(row + 4 * x, &colors[row[x]], sizeof *colors);
        }
    }
    return true;
}

static bool read_frame(struct gif_source *self)
{
    struct composer *composer = &self->base.composer;
    const GifImageDesc *image = &self->gif->Image;
    if (!checked(self, DGifGetImageHeader(self->gif)))
        return false;
    const ColorMapObject *map = image->ColorMap ? image->ColorMap : self->gif->SColorMap;
    if (!map || image->Width == 0 || image->Height == 0)
        return fail(self, map ? D_GIF_ERR_IMAGE_DEFECT : D_GIF_ERR_NO_COLOR_MAP);
    if (composer->count == 0) { /* viewers make the canvas fit the first frame */
        composer->width = max_int(self->gif->SWidth, image->Left + image->Width);
        composer->height = max_int(self->gif->SHeight, image->Top + image->Height);
    }
    int mode = self->control.DisposalMode;
    struct subframe described = {
        .bitmap = {.width = image->Width, .height = image->Height},
        .x = image->Left,
        .y = image->Top,
        .blends = self->control.TransparentColor != NO_TRANSPARENT_COLOR,
        /* An early draft of the format had 4 for "previous". */
        .disposal = mode == DISPOSE_BACKGROUND              ? DISPOSAL_BACKGROUND
                    : mode == DISPOSE_PREVIOUS || mode == 4 ? DISPOSAL_PREVIOUS
                                                            : DISPOSAL_KEEP,
        .milliseconds = 10 * self->control.DelayTime,
    };
    uint32_t colors[LIMIT_PALETTE_COLORS];
    take_colors(self, map, colors);
    self->has_clear_index |= described.blends;
    self->control = no_control;
    const char *name = self->base.source.name;
    if (!image_size_check(name, image->Width, image->Height, self->diag) ||
        !input_check_size(self->base.input, image->Width * image->Height / LZW_MAX_RATIO,
                          self->diag))
        return false;
    struct subframe *frame = composer_add(composer, described, name, self->diag);
    return frame && read_pixels(self, &frame->bitmap, colors);
}

static bool read_records(struct gif_source *self)
{
    struct byte_input *input = self->base.input;
    for (GifRecordType type = UNDEFINED_RECORD_TYPE; type != TERMINATE_RECORD_TYPE;) {
        if (!input_peek(input, 1, self->diag))
            return false;
        if (input->next < input->end && input->buffer[input->next] == 0) {
            input->next++; /* some encoders end a frame twice */
            continue;
        }
        if (!checked(self, DGifGetRecordType(self->gif, &type)) ||
            (type == EXTENSION_RECORD_TYPE && !read_extension(self)) ||
            (type == IMAGE_DESC_RECORD_TYPE && !read_frame(self)))
            return false;
    }
    return self->base.composer.count > 0 || fail(self, D_GIF_ERR_NO_IMAG_DSCR);
}

static bool read_header(struct decoder *decoder, struct diag *diag)
{
    struct gif_source *self = (struct gif_source *)decoder;
    int error = 0;
    self->diag = diag;
    self->control = no_control;
    decoder->composer.plays = 1;
    self->gif = DGifOpen(self, on_read, &error);
    if (!self->gif) /* a screen descriptor that could be read fails only for lack of memory */
        return fail(self, error == D_GIF_ERR_NO_SCRN_DSCR ? D_GIF_ERR_NOT_ENOUGH_MEM : error);
    if (!read_records(self))
        return false;
    if (decoder->composer.count == 1)
        decoder->source.palette = &self->palette;

    /* A file that knows transparency means that by "background", whatever colour it names. */
    const ColorMapObject *map = self->gif->SColorMap;
    int background = self->gif->SBackGroundColor;
    if (!self->has_clear_index && map && background < map->ColorCount)
        decoder->composer.background = pixel_of_bytes((const uint8_t *)&map->Colors[background]);
    return true;
}

static void release(struct decoder *decoder)
{
    DGifCloseFile(((struct gif_source *)decoder)->gif, NULL);
}

bool gif_read_document(struct document *document, struct byte_input *input,
                       const struct read_request *request, struct diag *diag)
{
    static const struct decoder_type type = {sizeof(struct gif_source), read_header, NULL, release};
    (void)request;
    return decoder_open(document, &type, input, diag);
}
