#include "codec/codec.h"

#include <OpenEXRConfig.h>
#include <gif_lib.h>
#include <isa-l.h>
#include <jconfig.h>
#include <libdeflate.h>
#include <png.h>
#include <webp/decode.h>

#include "codec/stream.h"

#define QUOTED(text) #text
#define QUOTED_VALUE(macro) QUOTED(macro)

static const struct format *find_format(const struct byte_input *input)
{
    const struct format *format = stream_format_ahead(input);
    if (format)
        return format;
    format = format_by_extension(input->name); /* some, such as TGA, start with no signature */
    return format && !format->signatures[0].size ? format : NULL;
}

static bool refuse(const struct byte_input *input, const struct format *format, struct diag *diag)
{
    char names[FORMAT_NAMES_BYTES];
    if (input->end == input->next)
        return diag_fail(diag, "%s: is empty; give a %s image", input->name,
                         format_readable_names(names));
    if (!format)
        return diag_fail(diag, "%s: not a %s image; export it as a PNG", input->name,
                         format_readable_names(names));
    return diag_fail(diag, "%s: is %s; %s", input->name, format->name,
                     format->remedy ? format->remedy : "export it as a PNG");
}

/* Takes over `input`. NULL, from opening it, is a failure. */
static bool read_document(struct document *document, struct byte_input *input,
                          const struct read_request *request, struct diag *diag)
{
    *document = (struct document){0};
    if (input && stream_peek_signature(input, diag)) {
        const struct format *format = find_format(input);
        if (format && format->read)
            return format->read(document, input, request, diag);
        refuse(input, format, diag);
    }
    input_close(input);
    return false;
}

bool codec_open_document(struct document *document, const char *path,
                         const struct read_request *request, struct diag *diag)
{
    return read_document(document, input_open(path, diag), request, diag);
}

bool codec_open_document_bytes(struct document *document, const char *bytes, size_t size,
                               const char *name, const struct read_request *request,
                               struct diag *diag)
{
    return read_document(document, input_open_bytes(bytes, size, name, diag), request, diag);
}

bool codec_stream_has_more(bool *more, struct diag *diag)
{
    struct byte_input *input = input_open("-", diag);
    *more = false;
    return input && stream_seek_image(input, more, diag);
}

static struct row_source *read_picture(struct byte_input *input, struct diag *diag)
{
    struct document document;
    struct row_source *source = NULL;
    if (read_document(&document, input, &(struct read_request){0}, diag)) {
        source = document.maps[MAP_ALBEDO].source;
        document.maps[MAP_ALBEDO].source = NULL;
    }
    document_close(&document);
    return source;
}

struct row_source *codec_open(const char *path, struct diag *diag)
{
    return read_picture(input_open(path, diag), diag);
}

struct row_source *codec_open_bytes(const char *bytes, size_t size, const char *name,
                                    struct diag *diag)
{
    return read_picture(input_open_bytes(bytes, size, name, diag), diag);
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
    return format_written_as(params->format)->create_sink(stream, name, params, diag);
}

void codec_write_versions(FILE *stream)
{
    int webp = WebPGetDecoderVersion();
    fprintf(stream,
            "libpng %s, libjpeg-turbo %s, libdeflate %s, ISA-L %d.%d.%d, "
            "giflib %d.%d.%d, libwebp %d.%d.%d, OpenEXR %s\n",
            png_get_libpng_ver(NULL), QUOTED_VALUE(LIBJPEG_TURBO_VERSION),
            LIBDEFLATE_VERSION_STRING, ISAL_MAJOR_VERSION, ISAL_MINOR_VERSION, ISAL_PATCH_VERSION,
            GIFLIB_MAJOR, GIFLIB_MINOR, GIFLIB_RELEASE, webp >> 16, webp >> 8 & 0xff, webp & 0xff,
            OPENEXR_VERSION_STRING);
}
