/* The sink of a format that is written from top to bottom by one thread. A strip is only copied
 * when it is packed, and goes to the format when its turn comes. Each format's struct starts with
 * a serial_sink. */
#pragma once

#include "codec/formats.h"

struct serial_sink;

struct serial_format {
    size_t size;      /* of the format's struct, which starts as zeros */
    const char *name; /* for messages */
    int longest_side;
    bool keeps_alpha, keeps_profile;
    bool takes_rgb; /* three bytes a pixel, if the header promises that all are opaque */

    /* Takes rows that lie end to end. The call that has the last row ends the file. */
    bool (*put)(struct serial_sink *sink, uint8_t *pixels, int first_row, int count,
                struct diag *diag);

    /* Frees what put() made, however far it got. May be NULL. */
    void (*release)(struct serial_sink *sink);
};

struct serial_sink {
    struct row_sink sink;
    const struct serial_format *format;
    FILE *stream;
    const char *name;
    struct encode_params params;
    struct sink_header header;
    size_t row_bytes;
    uint8_t **strips; /* those that are packed, and not yet written */
};

struct row_sink *serial_sink_create(const struct serial_format *format, FILE *stream,
                                    const char *name, const struct encode_params *params,
                                    struct diag *diag);

/* Refuses a picture that the format cannot hold, on behalf of the file `name`. */
bool serial_format_check_size(const struct serial_format *format, const char *name, int width,
                              int height, struct diag *diag);

/* Writes to the file `name`, and checks that. */
bool stream_put(FILE *stream, const char *name, const void *bytes, size_t size, struct diag *diag);
