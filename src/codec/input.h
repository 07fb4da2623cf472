/* The bytes of an image file, read once from front to back: it may be a pipe, or may shrink. */
#pragma once

#include "base/diag.h"

enum { INPUT_BUFFER_BYTES = 32 << 10 };

struct byte_span {
    int64_t first, end;
};

struct byte_input {
    char *name;         /* for messages */
    int descriptor;     /* -1 for a file in memory */
    const char *memory; /* what is left of that */
    size_t memory_bytes;

    int64_t file_bytes;        /* -1 for anything but a regular file */
    int64_t fetched;           /* how many bytes have been read from the file */
    bool is_stream;            /* standard input, where another image may follow */
    struct byte_span appendix; /* what the last image claims of the bytes after its end */
    size_t next, end;          /* the part of the buffer that is not taken yet */
    uint8_t buffer[INPUT_BUFFER_BYTES];
};

/* Opens `path`, or standard input for "-", which goes on where its last reader stopped. */
struct byte_input *input_open(const char *path, struct diag *diag);

struct byte_input *input_open_bytes(const char *bytes, size_t size, const char *name,
                                    struct diag *diag);

/* Buffers at least `count` bytes, or as many as are left. */
bool input_peek(struct byte_input *input, size_t count, struct diag *diag);

/* The file's end is an error. */
bool input_read(struct byte_input *input, void *bytes, size_t count, struct diag *diag);

/* Passes over `count` bytes, or as many as are left. */
bool input_skip(struct byte_input *input, int64_t count, struct diag *diag);

/* Lets whoever writes to a pipe finish, which our closing it would end by SIGPIPE. A stream
 * is left as it is. */
void input_drain(struct byte_input *input);

/* Nobody need make room for an image that the file is too short to hold. */
bool input_check_size(const struct byte_input *input, int64_t least_bytes, struct diag *diag);

/* These record an error, and return false. */
bool input_fail_truncated(const struct byte_input *input, struct diag *diag);
bool input_fail_corrupt(const struct byte_input *input, const char *format_name, const char *cause,
                        struct diag *diag);

/* Accepts NULL. */
void input_close(struct byte_input *input);

/* How many bytes are taken. */
static inline int64_t input_position(const struct byte_input *input)
{
    return input->fetched - (int64_t)(input->end - input->next);
}

static inline uint32_t load_big_endian(const uint8_t bytes[4])
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}
