#include "codec/stream.h"

#include <string.h>

enum { SIGNATURE_BYTES = 64 };

const struct format *stream_format_ahead(const struct byte_input *input)
{
    return format_by_content(input->buffer + input->next, input->end - input->next);
}

/* It stops as soon as it can tell: the bytes after a tiny image may be long in coming. */
bool stream_peek_signature(struct byte_input *input, struct diag *diag)
{
    for (size_t count = 1; count <= SIGNATURE_BYTES; count = input->end - input->next + 1) {
        if (!input_peek(input, count, diag))
            return false;
        const struct format *format = stream_format_ahead(input);
        if (input->end - input->next < count || (format && format->read))
            break;
    }
    return true;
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

bool stream_seek_image(struct byte_input *input, bool *more, struct diag *diag)
{
    *more = false;
    while (stream_peek_signature(input, diag)) {
        const struct format *format = stream_format_ahead(input);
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

bool stream_end_image(struct byte_input *input, struct diag *diag)
{
    if (input->file_bytes >= 0 || input->is_stream)
        return true;
    bool more, ok = stream_seek_image(input, &more, diag);
    if (more)
        diag_note(diag, "holds further images, which are not baked; give it as standard input, -");
    input_drain(input);
    return ok;
}
