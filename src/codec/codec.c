#include "codec/codec.h"

#include <isa-l.h>
#include <jconfig.h>
#include <libdeflate.h>
#include <png.h>
#include <string.h>
#include <strings.h>

#include "base/path.h"
#include "codec/decoder.h"
#include "codec/encoders.h"

#define MAGIC(at, text) .offset = (at), .magic = (text), .size = sizeof(text) - 1
#define QUOTED(text) #text
#define QUOTED_VALUE(macro) QUOTED(macro)

enum { SIGNATURE_BYTES = 64 };

/* The first match counts. A format that has no decoder is refused by its name. */
static const struct signature {
    size_t offset, size;
    const char *magic;
    const struct decoder_type *decoder;
    const char *name, *remedy;
} signatures[] = {
    {MAGIC(0, "\x89PNG\r\n\x1a\n\0\0\0\4CgBI"), .name = "a PNG that Xcode has rewritten (CgBI)",
     .remedy = "use the original PNG"},
    {MAGIC(0, "\x89PNG\r\n\x1a\n"), .decoder = &png_decoder},
    {MAGIC(0, "\xff\xd8\xff"), .decoder = &jpeg_decoder},
    {MAGIC(1, "PNG"), .name = "a corrupt PNG, as a transfer in text mode leaves one",
     .remedy = "copy it again as binary"},
    {MAGIC(0, "version https://git-lfs"), .name = "a Git LFS pointer, not the image itself",
     .remedy = "run git lfs pull"},
    {MAGIC(0, "v/1\x01"), .name = "an OpenEXR image", .remedy = "export it as a 16-bit PNG"},
    {MAGIC(0, "#?RADIANCE"), .name = "a Radiance HDR image", .remedy = "export it as a 16-bit PNG"},
    {MAGIC(0, "GIF8"), .name = "a GIF", .remedy = "export it as a PNG, or a PNG sprite sheet"},
    {MAGIC(8, "WEBP"), .name = "a WebP image"},
    {MAGIC(0, "II*\0"), .name = "a TIFF image"},
    {MAGIC(0, "MM\0*"), .name = "a TIFF image"},
    {MAGIC(0, "8BPS"), .name = "a Photoshop document (PSD)"},
    {MAGIC(0, "gimp xcf"), .name = "a GIMP document (XCF)"},
    {MAGIC(4, "\xe0\xa5"), .name = "an Aseprite document",
     .remedy = "export it as a PNG sprite sheet"},
    {MAGIC(0, "BM"), .name = "a BMP image"},
    {MAGIC(0, "DDS "), .name = "a DDS texture"},
    {MAGIC(1, "KTX "), .name = "a KTX texture"},
    {MAGIC(0, "qoif"), .name = "a QOI image"},
    {MAGIC(4, "ftypavi"), .name = "an AVIF image"},
    {MAGIC(4, "ftyphei"), .name = "a HEIC image"},
    {MAGIC(4, "JXL "), .name = "a JPEG XL image"},
    {MAGIC(0, "\xff\x0a"), .name = "a JPEG XL image"},
    {MAGIC(4, "jP  "), .name = "a JPEG 2000 image"},
    {MAGIC(0, "<svg"), .name = "an SVG drawing"},
    {MAGIC(0, "{"), .name = "JSON, not an image",
     .remedy = "if it is an atlas, give its image as the input, and this with --atlas"},
    {MAGIC(0, "%PDF"), .name = "a PDF document"},
    {MAGIC(0, "PK\3\4"), .name = "a ZIP archive, or a Krita or OpenRaster document"},
};

static const struct signature *find_signature(const struct byte_input *input)
{
    static const struct signature targa = {.name = "a TGA image"}; /* starts with no signature */

    for (const struct signature *s = signatures; s < signatures + COUNT_OF(signatures); s++)
        if (s->offset + s->size <= input->end &&
            memcmp(input->buffer + s->offset, s->magic, s->size) == 0)
            return s;
    return strcasecmp(path_extension(input->name), ".tga") == 0 ? &targa : NULL;
}

static void refuse(const struct byte_input *input, const struct signature *signature,
                   struct diag *diag)
{
    if (input->end == 0)
        diag_fail(diag, "%s: is empty; give a PNG or JPEG image", input->name);
    else if (!signature)
        diag_fail(diag, "%s: not a PNG or JPEG image; export it as a PNG", input->name);
    else
        diag_fail(diag, "%s: is %s; %s", input->name, signature->name,
                  signature->remedy ? signature->remedy : "export it as a PNG");
}

static struct row_source *open_by_content(struct byte_input *input, struct diag *diag)
{
    if (input_peek(input, SIGNATURE_BYTES, diag)) {
        const struct signature *signature = find_signature(input);
        if (signature && signature->decoder)
            return decoder_open(signature->decoder, input, diag);
        refuse(input, signature, diag);
    }
    input_close(input);
    return NULL;
}

struct row_source *codec_open(const char *path, struct diag *diag)
{
    struct byte_input *input = input_open(path, diag);
    return input ? open_by_content(input, diag) : NULL;
}

struct row_source *codec_open_bytes(const char *bytes, size_t size, const char *name,
                                    struct diag *diag)
{
    struct byte_input *input = input_open_bytes(bytes, size, name, diag);
    return input ? open_by_content(input, diag) : NULL;
}

bool codec_read_bitmap(const char *path, struct bitmap *picture, struct diag *diag)
{
    struct row_source *source = codec_open(path, diag);
    bool ok = source && bitmap_read(picture, source, diag);
    source_close(source);
    return ok;
}

struct row_sink *codec_create(FILE *stream, const char *name, const struct encode_params *params,
                              struct diag *diag)
{
    if (params->format == IMAGE_JPEG)
        return jpeg_sink_create(stream, name, params->quality, diag);
    return png_sink_create(stream, name, params->compression, diag);
}

void codec_write_versions(FILE *stream)
{
    fprintf(stream, "libpng %s, libjpeg-turbo %s, libdeflate %s, ISA-L %d.%d.%d\n",
            png_get_libpng_ver(NULL), QUOTED_VALUE(LIBJPEG_TURBO_VERSION),
            LIBDEFLATE_VERSION_STRING, ISAL_MAJOR_VERSION, ISAL_MINOR_VERSION, ISAL_PATCH_VERSION);
}
