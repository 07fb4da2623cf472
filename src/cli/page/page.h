/* Self-contained HTML pages, from the templates in cli/page/.
 *
 * A template holds {{name}}s, which slots fill. Nothing here checks the stream: whoever closes it
 * does. */
#pragma once

#include <stdio.h>

#include "codec/formats.h"

/* One of the ways to fill it is set. With none, it is the number. */
struct slot {
    const char *name; /* NULL ends a list */
    const char *text; /* escaped, for an element or a quoted attribute */
    const char *markup;
    const char *image; /* a PNG or a JPEG of `size` bytes, as a data URL */
    size_t size;
    const struct rect *rect; /* four numbers */
    void (*write)(FILE *stream, void *context);
    void *context;
    int number;
};

void page_fill(FILE *stream, const char *template, const struct slot *slots);

/* Whether a file of this format can fill a slot as it is. */
bool page_can_show(const struct format *format);

/* Writes text so that it stays text. */
void page_write_text(FILE *stream, const char *text);

struct page {
    const char *command, *title, *summary; /* text */
    /* These add to what all pages share. The scripts end at NULL, and `actions` may be NULL. */
    const char *style, *actions, *controls, *keys;
    const char *const *scripts;
    bool has_server; /* else it may make no request at all */
    void (*write_content)(FILE *stream, void *context);
    void *context;
};

void page_write(FILE *stream, const struct page *page);
