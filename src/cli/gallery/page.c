#include <stdlib.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/buffer.h"
#include "base/path.h"
#include "cli/gallery/gallery.h"
#include "cli/page/page.h"

/* The files beside this one, which the Makefile compiles in. */
extern const char gallery_css[], gallery_js[], gallery_controls_html[], gallery_keys_html[],
    gallery_card_html[], gallery_original_html[];

/* After an error in `diag`, nothing more is baked. */
struct writer {
    const struct gallery *gallery;
    struct diag *diag;
};

static bool bake_picture(struct buffer *picture, const struct gallery *gallery,
                         const struct style *style, const struct layout *layout, struct diag *diag)
{
    if (!buffer_open(picture, diag))
        return false;
    opened_bake(&gallery->opened, style, layout, &gallery->run_options, picture->stream,
                "the gallery", diag);
    return buffer_close(picture, diag);
}

/* The input may have been a pipe, so the original is baked too: under settings that change
 * nothing. */
static bool bake_original(struct buffer *picture, const struct gallery *gallery, struct diag *diag)
{
    const struct opened_input *opened = &gallery->opened;
    struct style style = {0};
    struct layout layout = {0};
    struct preset *preset = preset_new(diag);
    bool ok = preset && preset_set(preset, "bands=[{\"level\":1}]", diag) &&
              preset_set(preset, "normal.missing=flat", diag) && style_load(&style, preset, diag) &&
              grid_layout(&layout, &style.settings.grid, "", opened->width, opened->height, diag) &&
              bake_picture(picture, gallery, &style, &layout, diag);
    free(layout.frames);
    style_free(&style);
    preset_free(preset);
    return ok;
}

static void write_original(FILE *stream, const struct writer *writer)
{
    struct buffer picture;
    struct diag own = {0};
    if (diag_failed(writer->diag))
        return;
    if (!bake_original(&picture, writer->gallery, &own)) {
        diag_merge(writer->diag, &own);
        return;
    }
    const struct slot slots[] = {
        {"width", .number = writer->gallery->opened.width},
        {"height", .number = writer->gallery->opened.height},
        {"picture", .image = picture.bytes, .size = picture.size},
        {0},
    };
    page_fill(stream, gallery_original_html, slots);
    free(picture.bytes);
}

/* As readFrame() in gallery.js takes it. */
static void write_frame(FILE *stream, struct frame frame)
{
    static const int quarters[] = {[TURN_CLOCKWISE] = 1, [TURN_ANTICLOCKWISE] = -1};
    fprintf(stream, "[%d,%d,%d,%d,%d,%d,%d,%d,%d,%d,%d]", frame.source.x, frame.source.y,
            frame.source.width, frame.source.height, frame.target.x, frame.target.y,
            quarters[frame.turn], frame.trim_x, frame.trim_y, frame.full_width, frame.full_height);
}

struct playback {
    const struct timeline *timeline;
    const struct layout *layout;
};

/* An atlas may list a rectangle several times, as for a pose that is held. */
static void write_frames(FILE *stream, void *context)
{
    const struct playback *playback = context;
    const struct layout *layout = playback->layout;
    const struct timeline *timeline = playback->timeline;
    int count = timeline->frames ? timeline->frame_count : layout->frame_count;
    for (int i = 0; i < count; i++) {
        fputs(i ? "," : "", stream);
        write_frame(stream,
                    timeline->frames ? timeline_frame_in(timeline, i, layout) : layout->frames[i]);
    }
}

/* Under a -p, every card would have that preset's. */
static const char *description_of(const struct card *card, const struct options *options)
{
    const char *text = options->presets.count == 0 ? preset_description(card->preset) : NULL;
    return text ? text : "";
}

static void write_card(FILE *stream, const struct writer *writer, const struct card *card)
{
    const struct gallery *gallery = writer->gallery;
    struct diag *diag = writer->diag;
    struct layout layout = {0};
    struct buffer picture = {0};
    char *command = diag_failed(diag) ? NULL : gallery_command(gallery, card, diag);
    if (command &&
        opened_lay_out(&gallery->opened, &card->style, &gallery->run_options, &layout, diag) &&
        bake_picture(&picture, gallery, &card->style, &layout, diag)) {
        const struct slot slots[] = {
            {"title", .text = card->title},
            {"description", .text = description_of(card, gallery->options)},
            {"command", .text = command},
            {"width", .number = layout.width},
            {"height", .number = layout.height},
            {"pad", .number = layout.pad},
            {"frames", .write = write_frames,
             .context = &(struct playback){&gallery->opened.document.timeline, &layout}},
            {"picture", .image = picture.bytes, .size = picture.size},
            {0},
        };
        page_fill(stream, gallery_card_html, slots);
    }
    free(picture.bytes);
    free(layout.frames);
    free(command);
}

static void write_heading(FILE *stream, const char *scope, const char *text)
{
    const struct slot slots[] = {{"scope", .text = scope}, {"text", .text = text}, {0}};
    page_fill(stream, "<th scope=\"{{scope}}\"><span>{{text}}</span></th>\n", slots);
}

static void write_table(FILE *stream, const struct writer *writer)
{
    const struct string_list *rows = &writer->gallery->axes[0].choices;
    const struct string_list *columns = &writer->gallery->axes[1].choices;
    const struct card *card = writer->gallery->cards;
    fputs("<div class=\"table\"><table>\n<tr><td></td>\n", stream);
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
    fputs("</tr>\n</table></div>\n", stream);
}

static void write_content(FILE *stream, void *context)
{
    const struct writer *writer = context;
    if (writer->gallery->axis_count == 2) {
        write_table(stream, writer);
    } else {
        fputs("<div class=\"cards\">\n", stream);
        for (size_t i = 0; i < writer->gallery->card_count; i++)
            write_card(stream, writer, &writer->gallery->cards[i]);
        fputs("</div>\n", stream);
    }
    write_original(stream, writer);
}

bool gallery_write_page(const struct gallery *gallery, FILE *stream, struct diag *diag)
{
    char summary[120];
    snprintf(summary, sizeof summary, "%d × %d pixels, in %zu look%s", gallery->opened.width,
             gallery->opened.height, gallery->card_count, gallery->card_count == 1 ? "" : "s");
    struct page page = {
        .command = "gallery",
        .title = path_name(file_display_name(gallery->options->operands.items[0])),
        .summary = summary,
        .style = gallery_css,
        .script = gallery_js,
        .controls = gallery_controls_html,
        .keys = gallery_keys_html,
        .write_content = write_content,
        .context = &(struct writer){gallery, diag},
    };
    page_write(stream, &page);
    return !diag_failed(diag);
}
