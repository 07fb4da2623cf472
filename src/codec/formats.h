/* The format table. Opening, discovery, the choice of output, help and completions all read it. */
#pragma once

#include <stdio.h>

#include "codec/input.h"
#include "image/document.h"
#include "image/reel.h"
#include "image/sink.h"

/* The formats that are written: each one's row in the table, and its word in output.format. */
#define EACH_OUTPUT_FORMAT(X) \
    X(IMAGE_PNG, "png")       \
    X(IMAGE_JPEG, "jpeg")     \
    X(IMAGE_APNG, "apng") X(IMAGE_GIF, "gif") X(IMAGE_WEBP, "webp") X(IMAGE_PAM, "pam")
#define OUTPUT_FORMAT_ROW(row, word) row,

enum image_format { IMAGE_AUTO, EACH_OUTPUT_FORMAT(OUTPUT_FORMAT_ROW) IMAGE_FORMAT_COUNT };

extern const char *const output_format_words[];

enum compression { COMPRESSION_FAST, COMPRESSION_DEFAULT, COMPRESSION_BEST };

struct encode_params {
    enum image_format format;
    enum compression compression; /* of a PNG or a WebP */
    int quality;                  /* of a JPEG or a lossy WebP, 1 to 100 */
    bool lossless;                /* of a WebP */
};

struct signature {
    size_t offset, size;
    const char *bytes;
};

struct format {
    const char *name;          /* "PNG" or, for one that is not read, "a TIFF image" */
    const char *extensions[6]; /* the usual one first; ended by NULL */
    const char *media_type;
    struct signature signatures[2];
    /* Takes over `input`, also when it fails. NULL for a format that is refused by its name. */
    bool (*read)(struct document *document, struct byte_input *input,
                 const struct read_request *request, struct diag *diag);
    const char *remedy; /* for such a format; NULL means to export a PNG */
    /* NULL for a format that is not written. */
    struct row_sink *(*create_sink)(FILE *stream, const char *name,
                                    const struct encode_params *params, struct diag *diag);
    /* Writes every listed frame of a reel, in order; they have one size, and durations. It plays
     * that many times, or for ever with 0. The header's size and has_alpha are not read. NULL for a
     * format that cannot be animated. */
    bool (*write_animation)(FILE *stream, const char *name, const struct reel *reel, int plays,
                            const struct encode_params *params, const struct sink_header *header,
                            struct diag *diag);
};

/* IMAGE_AUTO is PNG. */
const struct format *format_written_as(enum image_format format);

/* IMAGE_AUTO for a format that is not written. */
enum image_format format_output_id(const struct format *format);

/* These return NULL for what is in no row. Letter case does not count in an extension. */
const struct format *format_by_extension(const char *path);
const struct format *format_by_content(const void *bytes, size_t size);

enum { FORMAT_NAMES_BYTES = 128 };

/* Names those that are read, as in "PNG or JPEG", and returns `names`. */
const char *format_readable_names(char names[FORMAT_NAMES_BYTES]);
