#include "cli/page/page.h"

#include <assert.h>
#include <string.h>

/* The files beside this one, which the Makefile compiles in. */
extern const char page_html[], page_css[], dom_js[], viewer_js[], sheet_js[], stage_js[],
    player_js[];

bool page_can_show(const struct format *format)
{
    return format == format_written_as(IMAGE_PNG) || format == format_written_as(IMAGE_JPEG);
}

void page_write_text(FILE *stream, const char *text)
{
    for (; *text; text++)
        if (strchr("<>&\"'\r", *text))
            fprintf(stream, "&#%d;", *text);
        else
            putc(*text, stream);
}

static void write_base64(FILE *stream, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t left = size - at;
        int bits =
            bytes[at] << 16 | (left > 1 ? bytes[at + 1] << 8 : 0) | (left > 2 ? bytes[at + 2] : 0);
        for (size_t digit = 0; digit < 4; digit++)
            putc_unlocked(digit <= left ? digits[bits >> (18 - 6 * digit) & 63] : '=', stream);
    }
}

static void write_slot(FILE *stream, const struct slot *slot)
{
    if (slot->text) {
        page_write_text(stream, slot->text);
    } else if (slot->markup) {
        fputs(slot->markup, stream);
    } else if (slot->image) {
        const struct format *format = format_by_content(slot->image, slot->size);
        fprintf(stream, "data:%s;base64,", format ? format->media_type : "");
        write_base64(stream, (const uint8_t *)slot->image, slot->size);
    } else if (slot->rect) {
        const struct rect *rect = slot->rect;
        fprintf(stream, "%d %d %d %d", rect->x, rect->y, rect->width, rect->height);
    } else if (slot->write) {
        slot->write(stream, slot->context);
    } else {
        fprintf(stream, "%d", slot->number);
    }
}

void page_fill(FILE *stream, const char *template, const struct slot *slots)
{
    for (const char *hole; (hole = strstr(template, "{{"));) {
        const char *name = hole + strlen("{{");
        size_t length = strcspn(name, "}");
        const struct slot *slot = slots;
        while (slot->name && (strncmp(slot->name, name, length) != 0 || slot->name[length]))
            slot++;
        assert(slot->name);
        fwrite(template, 1, (size_t)(hole - template), stream);
        write_slot(stream, slot);
        template = name + length + strlen("}}");
    }
    fputs(template, stream);
}

static void write_scripts(FILE *stream, void *context)
{
    const char *const shared[] = {dom_js, viewer_js, sheet_js, stage_js, player_js};
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        fputs(shared[i], stream);
    for (const char *const *script = context; *script; script++)
        fputs(*script, stream);
}

void page_write(FILE *stream, const struct page *page)
{
    const struct slot slots[] = {
        {"command", .text = page->command},
        {"title", .text = page->title},
        {"summary", .text = page->summary},
        {"shared_style", .markup = page_css},
        {"style", .markup = page->style},
        {"connects", .markup = page->has_server ? "'self'" : "'none'"},
        {"actions", .markup = page->actions ? page->actions : ""},
        {"controls", .markup = page->controls},
        {"content", .write = page->write_content, .context = page->context},
        {"keys", .markup = page->keys},
        {"scripts", .write = write_scripts, .context = (void *)page->scripts},
        {0},
    };
    page_fill(stream, page_html, slots);
}
