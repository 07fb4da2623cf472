#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "cli/gallery/gallery.h"
#include "cli/page/frames.h"
#include "cli/page/page.h"
#include "cli/page/picture.h"

/* The files beside this one, which the Makefile compiles in. */
extern const char gallery_css[], gallery_js[], gallery_controls_html[], gallery_keys_html[],
    gallery_card_html[];

/* Pictures that would together be past the first are reduced, but for a detail of each. */
enum { MOST_PAGE_PIXELS = 1 << 25, OVERVIEW_SIDE = 640, DETAIL_SIDE = 768 };

/* After an error in `diag`, nothing more is baked. */
struct writer {
    struct gallery *gallery;
    struct shot *shot;            /* the one being written */
    struct string_list originals; /* the sheet of each that is in the page */
    struct diag *diag;
};

static bool is_reduced(const struct gallery *gallery)
{
    const struct opened_input *opened = &gallery->preview.opened;
    size_t pixels = (size_t)opened->width * (size_t)opened->height;
    return pixels > (size_t)4 * DETAIL_SIDE * DETAIL_SIDE &&
           pixels * gallery->card_count > MOST_PAGE_PIXELS;
}

/* The middle of a picture, or of a sheet the frames that start at the first, so that they play. */
static struct rect detail_of(const struct layout *layout, const struct bitmap *picture)
{
    struct rect whole = {0, 0, picture->width, picture->height}, first = layout->frames->target;
    if (layout->frame_count == 1)
        return rect_intersect(whole, (struct rect){(whole.width - DETAIL_SIDE) / 2,
                                                   (whole.height - DETAIL_SIDE) / 2, DETAIL_SIDE,
                                                   DETAIL_SIDE});
    int height = clamp_int(first.height, DETAIL_SIDE / 8, DETAIL_SIDE);
    return rect_intersect(
        whole, (struct rect){first.x, first.y, DETAIL_SIDE * DETAIL_SIDE / height, height});
}

static void write_image(FILE *stream, const struct buffer *file, struct rect rect)
{
    const struct slot slots[] = {
        {"rect", .rect = &rect}, {"picture", .image = file->bytes, .size = file->size}, {0}};
    page_fill(stream, "<img alt=\"\" data-rect=\"{{rect}}\" src=\"{{picture}}\">", slots);
}

static void write_excerpt(FILE *stream, const struct writer *writer, const struct bitmap *picture,
                          struct excerpt excerpt)
{
    int threads = writer->gallery->preview.run_options.threads;
    struct bitmap cut = {0};
    struct buffer png = {0};
    if (picture_cut(&cut, picture, excerpt, threads, writer->diag) &&
        picture_encode(&png, &cut, threads, writer->diag))
        write_image(stream, &png, excerpt.rect);
    free(png.bytes);
    free(cut.pixels);
}

static void write_pictures(FILE *stream, void *context)
{
    const struct writer *writer = context;
    const struct preview *preview = &writer->gallery->preview;
    const struct shot *shot = writer->shot;
    struct buffer file = {0};
    struct bitmap picture = {0};
    bool reduces = is_reduced(writer->gallery);
    /* In their file, interlocking frames do not lie where the layout has them. */
    if (!reduces && !preview->opened.interlock.owners &&
        page_can_show(format_written_as(shot->style.settings.encode.format))) {
        if (shot_bake_file(&file, shot, writer->diag))
            write_image(stream, &file, shot_rect(shot));
    } else if (sheet_bake_bitmap(&shot->sheet, &picture, writer->diag)) {
        write_excerpt(stream, writer, &picture,
                      excerpt_of_whole(picture.width, picture.height,
                                       reduces ? OVERVIEW_SIDE : LIMIT_IMAGE_SIDE));
        if (reduces)
            write_excerpt(stream, writer, &picture,
                          (struct excerpt){detail_of(&shot->sheet.layout, &picture), 1});
    }
    free(file.bytes);
    free(picture.pixels);
}

/* Under a -p, every card would have that preset's. */
static const char *description_of(const struct card *card, const struct options *options)
{
    const char *text = options->presets.count == 0 ? preset_description(card->preset) : NULL;
    return text ? text : "";
}

/* Cards whose frames lie alike share an original. It is the count if there is none yet. */
static size_t find_original(const struct string_list *originals, const char *sheet)
{
    size_t index = 0;
    while (index < originals->count && strcmp(originals->items[index], sheet) != 0)
        index++;
    return index;
}

static void write_original(FILE *stream, struct writer *writer, const char *sheet)
{
    if (diag_failed(writer->diag) || !string_list_add(&writer->originals, sheet, writer->diag) ||
        !shot_make_original(writer->shot, writer->diag))
        return;
    fputs("<div class=\"original\" hidden>", stream);
    write_pictures(stream, writer);
    fputs("</div>\n", stream);
}

static void write_card(FILE *stream, struct writer *writer, const struct card *card)
{
    struct gallery *gallery = writer->gallery;
    struct diag *diag = writer->diag;
    struct shot shot = {0};
    char *sheet = !diag_failed(diag) && shot_prepare(&shot, &gallery->preview, card->styles, diag)
                      ? frames_describe(&shot.sheet.layout, &shot.sheet.timeline, diag)
                      : NULL;
    char *command = sheet ? gallery_command(gallery, card, diag) : NULL;
    if (command) {
        size_t original = find_original(&writer->originals, sheet);
        const struct slot slots[] = {
            {"title", .text = card->title},
            {"description", .text = description_of(card, gallery->options)},
            {"what", .text = gallery_has_files(gallery) ? "command" : "options"},
            {"command", .text = command},
            {"sheet", .text = sheet},
            {"original", .number = (int)original},
            {"pictures", .write = write_pictures, .context = writer},
            {0},
        };
        writer->shot = &shot;
        page_fill(stream, gallery_card_html, slots);
        if (original == writer->originals.count)
            write_original(stream, writer, sheet);
        writer->shot = NULL;
    }
    shot_free(&shot);
    free(sheet);
    free(command);
}

static void write_heading(FILE *stream, const char *scope, const char *text)
{
    const struct slot slots[] = {{"scope", .text = scope}, {"text", .text = text}, {0}};
    page_fill(stream, "<th scope=\"{{scope}}\"><span>{{text}}</span></th>\n", slots);
}

static void write_table(FILE *stream, struct writer *writer)
{
    const struct string_list *rows = &writer->gallery->axes[0].choices;
    const struct string_list *columns = &writer->gallery->axes[1].choices;
    const struct card *card = writer->gallery->cards;
    fputs("<main><table>\n<tr><td></td>\n", stream);
    for (size_t column = 0; column < columns->count; column++)
        write_heading(stream, "col", columns->items[column]);
    for (size_t row = 0; row < rows->count; row++) {
        fputs("</tr>\n<tr>", stream);
        write_heading(stream, "row", rows->items[row]);
        for (size_t column = 0; column < columns->count; column++) {
            fputs("<td>", stream);
            write_card(stream, writer, card++);
            fputs("</td>\n", stream);
        }
    }
    fputs("</tr>\n</table></main>\n", stream);
}

static void write_content(FILE *stream, void *context)
{
    struct writer *writer = context;
    if (writer->gallery->axis_count == 2) {
        write_table(stream, writer);
        return;
    }
    fputs("<main><div class=\"cards\">\n", stream);
    for (size_t i = 0; i < writer->gallery->card_count; i++)
        write_card(stream, writer, &writer->gallery->cards[i]);
    fputs("</div></main>\n", stream);
}

bool gallery_write_page(struct gallery *gallery, FILE *stream, struct diag *diag)
{
    const struct opened_input *opened = &gallery->preview.opened;
    struct writer writer = {.gallery = gallery, .diag = diag};
    char summary[160];
    snprintf(summary, sizeof summary, "%d × %d pixels, in %zu look%s%s", opened->width,
             opened->height, gallery->card_count, gallery->card_count == 1 ? "" : "s",
             is_reduced(gallery) ? "; reduced, but for the part in the dashed line" : "");
    struct page page = {
        .command = "gallery",
        .title = path_name(file_display_name(gallery->options->operands.items[0])),
        .summary = summary,
        .style = gallery_css,
        .scripts = (const char *const[]){gallery_js, NULL},
        .controls = gallery_controls_html,
        .keys = gallery_keys_html,
        .write_content = write_content,
        .context = &writer,
    };
    page_write(stream, &page);
    string_list_free(&writer.originals);
    return !diag_failed(diag);
}
