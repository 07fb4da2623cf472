/* Self-contained HTML pages, from the templates in cli/page/.
 *
 * A template holds {{name}}s, which slots fill. Nothing here checks the stream: whoever closes it
 * does. */
#pragma once

#include <stdio.h>

#include "base/common.h"

/* One of the ways to fill it is set. With none, it is the number. */
struct slot {
    const char *name; /* NULL ends a list */
    const char *text; /* escaped, for an element or a quoted attribute */
    const char *markup;
    const char *image; /* a PNG or a JPEG of `size` bytes, as a data URL */
    size_t size;
    void (*write)(FILE *stream, void *context);
    void *context;
    int number;
};

void page_fill(FILE *stream, const char *template, const struct slot *slots);

/* Writes text so that it stays text. */
void page_write_text(FILE *stream, const char *text);

struct page {
    const char *command, *title, *summary;        /* text */
    const char *style, *script, *controls, *keys; /* added to what all pages share */
    void (*write_content)(FILE *stream, void *context);
    void *context;
};

void page_write(FILE *stream, const struct page *page);
