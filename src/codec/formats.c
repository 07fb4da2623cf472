#include "codec/formats.h"

#include <string.h>
#include <strings.h>

#include "base/path.h"
#include "codec/aseprite/aseprite.h"
#include "codec/exr/exr.h"
#include "codec/gif/gif.h"
#include "codec/jpeg/jpeg.h"
#include "codec/netpbm/netpbm.h"
#include "codec/png/png.h"
#include "codec/webp/webp.h"

// clang-format off
#define MAGIC(at, text) {.offset = (at), .size = sizeof(text) - 1, .bytes = (text)}
// clang-format on
#define OUTPUT_FORMAT_WORD(row, word) word,

const char *const output_format_words[] = {"auto", EACH_OUTPUT_FORMAT(OUTPUT_FORMAT_WORD) NULL};

/* Those that are written come first, by their number. Row 0 is empty. */
static const struct format formats[] = {
    [IMAGE_PNG] = {"PNG",
                   {".png"},
                   "image/png",
                   {MAGIC(0, "\x89PNG\r\n\x1a\n")},
                   png_read_document,
                   .create_sink = png_sink_create},
    [IMAGE_JPEG] = {"JPEG",
                    {".jpg", ".jpeg"},
                    "image/jpeg",
                    {MAGIC(0, "\xff\xd8\xff")},
                    jpeg_read_document,
                    .create_sink = jpeg_sink_create},
    [IMAGE_APNG] = {"APNG",
                    {".apng"},
                    "image/apng",
                    {MAGIC(0, "\x89PNG\r\n\x1a\n")},
                    png_read_document,
                    .create_sink = png_sink_create,
                    .write_animation = apng_write_animation},
    [IMAGE_GIF] = {"GIF",
                   {".gif"},
                   "image/gif",
                   {MAGIC(0, "GIF8")},
                   gif_read_document,
                   .create_sink = gif_sink_create,
                   .write_animation = gif_write_animation},
    [IMAGE_WEBP] = {"WebP",
                    {".webp"},
                    "image/webp",
                    {MAGIC(8, "WEBP")},
                    webp_read_document,
                    .create_sink = webp_sink_create,
                    .write_animation = webp_write_animation},
    [IMAGE_PAM] = {"PAM",
                   {".pam"},
                   "image/x-portable-arbitrarymap",
                   {MAGIC(0, "P7\n")},
                   netpbm_read_document,
                   .create_sink = pam_sink_create},
    /* Its first bytes are its size, which may read as another signature. Of equals the first wins.
     */
    {"Aseprite", .extensions = {".aseprite", ".ase"}, .signatures = {MAGIC(4, "\xe0\xa5")},
     .read = aseprite_read_document},
    {"PPM",
     {".ppm", ".pnm"},
     "image/x-portable-pixmap",
     {MAGIC(0, "P6"), MAGIC(0, "P3")},
     .read = netpbm_read_document},
    {"PGM",
     {".pgm"},
     "image/x-portable-graymap",
     {MAGIC(0, "P5"), MAGIC(0, "P2")},
     .read = netpbm_read_document},
    {"a PNG that Xcode has rewritten (CgBI)",
     .signatures = {MAGIC(0, "\x89PNG\r\n\x1a\n\0\0\0\4CgBI")}, .remedy = "use the original PNG"},
    {"a corrupt PNG, as a transfer in text mode leaves one", .signatures = {MAGIC(1, "PNG")},
     .remedy = "copy it again as binary"},
    {"a Git LFS pointer, not the image itself", .signatures = {MAGIC(0, "version https://git-lfs")},
     .remedy = "run git lfs pull"},
    {"OpenEXR", {".exr"}, "image/x-exr", {MAGIC(0, "v/1\x01")}, .read = exr_read_document},
    {"a Radiance HDR image", .extensions = {".hdr"}, .signatures = {MAGIC(0, "#?RADIANCE")},
     .remedy = "export it as a 16-bit PNG"},
    {"a TIFF image", .extensions = {".tif", ".tiff"},
     .signatures = {MAGIC(0, "II*\0"), MAGIC(0, "MM\0*")}},
    {"a Photoshop document (PSD)", .extensions = {".psd"}, .signatures = {MAGIC(0, "8BPS")}},
    {"a GIMP document (XCF)", .signatures = {MAGIC(0, "gimp xcf")}},
    {"a BMP image", .extensions = {".bmp"}, .signatures = {MAGIC(0, "BM")}},
    {"a DDS texture", .extensions = {".dds"}, .signatures = {MAGIC(0, "DDS ")}},
    {"a KTX texture", .extensions = {".ktx", ".ktx2"}, .signatures = {MAGIC(1, "KTX ")}},
    {"a QOI image", .extensions = {".qoi"}, .signatures = {MAGIC(0, "qoif")}},
    {"an AVIF image", .extensions = {".avif"}, .signatures = {MAGIC(4, "ftypavi")}},
    {"a HEIC image", .extensions = {".heic"}, .signatures = {MAGIC(4, "ftyphei")}},
    {"a JPEG XL image", .extensions = {".jxl"},
     .signatures = {MAGIC(4, "JXL "), MAGIC(0, "\xff\x0a")}},
    {"a JPEG 2000 image", .signatures = {MAGIC(4, "jP  ")}},
    {"an SVG drawing", .extensions = {".svg"}, .signatures = {MAGIC(0, "<svg")}},
    {"JSON, not an image", .signatures = {MAGIC(0, "{")},
     .remedy = "if it is an atlas, give its image as the input, and this with --atlas"},
    {"a PDF document", .signatures = {MAGIC(0, "%PDF")}},
    {"a ZIP archive, or a Krita or OpenRaster document", .signatures = {MAGIC(0, "PK\3\4")}},
    {"a TGA image", .extensions = {".tga"}},
    {"a PBM image", .extensions = {".pbm"}, .signatures = {MAGIC(0, "P4\n"), MAGIC(0, "P1\n")}},
    {"an icon file", .extensions = {".ico"}},
    {"a PCX image", .extensions = {".pcx"}},
};

static const struct format *const formats_end = formats + COUNT_OF(formats);

const struct format *format_written_as(enum image_format format)
{
    return &formats[format == IMAGE_AUTO ? IMAGE_PNG : format];
}

enum image_format format_output_id(const struct format *format)
{
    return format->create_sink ? (enum image_format)(format - formats) : IMAGE_AUTO;
}

const struct format *format_by_extension(const char *path)
{
    const char *extension = path_extension(path);
    for (const struct format *format = formats; format < formats_end; format++)
        for (const char *const *own = format->extensions; *own; own++)
            if (strcasecmp(extension, *own) == 0)
                return format;
    return NULL;
}

static bool matches(const struct signature *signature, const char *bytes, size_t size)
{
    return signature->offset + signature->size <= size &&
           memcmp(bytes + signature->offset, signature->bytes, signature->size) == 0;
}

/* The longest signature wins, so a row may single out a variant of another. */
const struct format *format_by_content(const void *bytes, size_t size)
{
    const struct format *best = NULL;
    size_t best_size = 0;
    for (const struct format *format = formats; format < formats_end; format++) {
        for (size_t i = 0; i < COUNT_OF(format->signatures); i++) {
            const struct signature *signature = &format->signatures[i];
            if (signature->size > best_size && matches(signature, bytes, size)) {
                best = format;
                best_size = signature->size;
            }
        }
    }
    return best;
}

const char *format_readable_names(char names[FORMAT_NAMES_BYTES])
{
    int left = 0, length = 0;
    for (const struct format *format = formats; format < formats_end; format++)
        left += format->read != NULL;
    for (const struct format *format = formats; format < formats_end; format++) {
        if (!format->read)
            continue;
        left--;
        length +=
            snprintf(names + length, (size_t)(FORMAT_NAMES_BYTES - length), "%s%s", format->name,
                     left > 1    ? ", "
                     : left == 1 ? " or "
                                 : "");
    }
    return names;
}
