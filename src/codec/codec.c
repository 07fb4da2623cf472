#include "codec/codec.h"

#include <gif_lib.h>
#include <isa-l.h>
#include <jconfig.h>
#include <libdeflate.h>
#include <png.h>
#include <string.h>
#include <webp/decode.h>

#define QUOTED(text) #text
#define QUOTED_VALUE(macro) QUOTED(macro)

enum { SIGNATURE_BYTES = 64 };

static const struct format *format_ahead(const struct byte_input *input)
{
    return format_by_content(input->buffer + input->next, input->end - input->next);
}

/* Stops as soon as it can tell: in a stream, the bytes after a tiny image may be long in coming. */
static bool peek_signature(struct byte_input *input, struct diag *diag)
{
    for (size_t count = 1; count <= SIGNATURE_BYTES; count = input->end - input->next + 1) {
        if (!input_peek(input, count, diag))
            return false;
        const struct format *format = format_ahead(input);
        if (input->end - input->next < count || (format && format->read))
            break;
    }
    return true;
}

static const struct format *find_format(const struct byte_input *input)
{
    const struct format *format = format_ahead(input);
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
    if (input && peek_signature(input, diag)) {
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

/* Cameras pad their frames, and a script's `echo` leaves a newline. */
static bool is_padding(uint8_t byte)
{
    return byte == 0 || byte == 0xff || byte == ' ' || byte == '\n' || byte == '\r';
}

/* Such as the video of a motion photo. It is read to its end, so that whoever writes it can finish.
 * An image within it is no frame, but is not passed over in silence. */
static bool skip_junk(struct byte_input *input, struct diag *diag)
{
    static const char png[] = "\x89PNG\r\n", jpeg[] = "\xff\xd8\xff\xe0\0\x10";
    const size_t size = sizeof png - 1;
    while (input_peek(input, size, diag)) {
        const uint8_t *bytes = input->buffer + input->next;
        if (input->end - input->next < size)
            return input_skip(input, (int64_t)size, diag);
        if (memcmp(bytes, png, size) == 0 || memcmp(bytes, jpeg, size) == 0)
            diag_note(diag, "ends in other data; an image within that is not baked");
        input->next++;
    }
    return false;
}

bool codec_stream_has_more(bool *more, struct diag *diag)
{
    struct byte_input *input = input_open("-", diag);
    *more = false;
    while (input && peek_signature(input, diag)) {
        const struct format *format = format_ahead(input);
        struct byte_span appendix = input->appendix;
        int64_t position = input_position(input);
        if (input->next == input->end)
            return true;
        if (format && position == appendix.first && position < appendix.end) {
            if (!input_skip(input, appendix.end - position, diag))
                return false;
        } else if (format && format->read) {
            return *more = true;
        } else if (position < appendix.first || is_padding(input->buffer[input->next])) {
            input->next++;
        } else {
            return skip_junk(input, diag);
        }
    }
    return false;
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
            "giflib %d.%d.%d, libwebp %d.%d.%d\n",
            png_get_libpng_ver(NULL), QUOTED_VALUE(LIBJPEG_TURBO_VERSION),
            LIBDEFLATE_VERSION_STRING, ISAL_MAJOR_VERSION, ISAL_MINOR_VERSION, ISAL_PATCH_VERSION,
            GIFLIB_MAJOR, GIFLIB_MINOR, GIFLIB_RELEASE, webp >> 16, webp >> 8 & 0xff, webp & 0xff);
}
