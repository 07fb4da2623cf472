#include "cli/report/report.h"

#include <errno.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/output.h"
#include "cli/page/frames.h"
#include "cli/page/page.h"
#include "cli/page/picture.h"
#include "cli/report/findings.h"
#include "diff/animations.h"

/* The files beside this one, which the Makefile compiles in. */
extern const char report_html[], report_css[], report_js[], report_controls_html[],
    report_keys_html[];

/* A browser that is given much more than this never finishes loading. */
enum { MOST_PICTURE_BYTES = 192 << 20, MOST_FRAME_BUTTONS = 500 };

struct report {
    struct diff *diff;
    struct pair *pair;  /* the one being written */
    struct layout grid; /* of that pair, if it is animated */
    size_t picture_bytes;
    struct diag *diag;
};

static void write_place(FILE *stream, const struct changed_frame *place)
{
    char numbered[32], change[FINDING_BYTES];
    snprintf(numbered, sizeof numbered, "frame %d", place->index);
    const struct slot slots[] = {
        {"name", .text = place->name ? place->name : numbered},
        {"change", .text = diff_frame_finding(place, change)},
        {"rect", .rect = &place->rect},
        {0},
    };
    page_fill(stream,
              "<data data-place=\"{{name}}\" data-change=\"{{change}}\" data-rect=\"{{rect}}\">"
              "</data>",
              slots);
}

static void write_places(FILE *stream, const struct pair *pair)
{
    const struct difference *found = &pair->difference;
    if (pair->verdict != VERDICT_CHANGED)
        return;
    if (found->pixels)
        write_place(stream, &(struct changed_frame){.name = "All changes",
                                                    .pixels = found->pixels,
                                                    .rect = found->box});
    for (int i = 0; i < min_int(pair->frame_count, MOST_FRAME_BUTTONS); i++)
        write_place(stream, &pair->frames[i]);
    if (pair->frame_count > MOST_FRAME_BUTTONS)
        fprintf(stream, "<data data-place=\"and %d more\"></data>",
                pair->frame_count - MOST_FRAME_BUTTONS);
}

static void write_picture(FILE *stream, struct report *report, const char *role,
                          const struct diff_file *picture)
{
    const struct slot slots[] = {
        {"role", .text = role},
        {"rect", .rect = &(struct rect){0, 0, picture->width, picture->height}},
        {"picture", .image = picture->bytes, .size = picture->size},
        {0},
    };
    page_fill(stream,
              "<data data-role=\"{{role}}\" data-rect=\"{{rect}}\" value=\"{{picture}}\"></data>",
              slots);
    report->picture_bytes += picture->size;
}

/* The page plays all panes by the last of these, so that they stay in step. */
static void write_timing(FILE *stream, const struct report *report, const struct document *document)
{
    struct timeline timeline = {0};
    bool ok = true;
    for (int i = 0; ok && i < report->grid.frame_count; i++) {
        struct listed_frame listed = {.frame = report->grid.frames[i],
                                      .index = i,
                                      .milliseconds = animation_duration(document, i)};
        ok = timeline_add_frame(&timeline, listed, report->diag);
    }
    char *sheet = ok ? frames_describe(&report->grid, &timeline, report->diag) : NULL;
    if (sheet)
        page_fill(stream, "<data data-sheet=\"{{sheet}}\"></data>",
                  (const struct slot[]){{"sheet", .text = sheet}, {0}});
    free(sheet);
    timeline_free(&timeline);
}

/* For an animation, and for a format that a browser does not know. */
static void write_as_png(FILE *stream, struct report *report, const char *role,
                         struct diff_file *file)
{
    struct document document = {0};
    struct buffer png = {0};
    struct diag own = {0};
    struct bitmap picture = {0};
    if (diff_file_open(file, &document, &own) &&
        (!report->grid.frames || animation_put_on_grid(&document, &report->grid, &own)) &&
        bitmap_read(&picture, document.maps[MAP_ALBEDO].source, &own) &&
        picture_encode(&png, &picture, report->diff->request->threads, &own)) {
        write_picture(stream, report, role,
                      &(struct diff_file){.width = picture.width,
                                          .height = picture.height,
                                          .bytes = png.bytes,
                                          .size = png.size});
        if (report->grid.frames)
            write_timing(stream, report, &document);
    }
    if (own.error_number == ENOMEM) /* else it is a missing file that cannot be read */
        memory_fail(report->diag);
    free(png.bytes);
    free(picture.pixels);
    document_close(&document);
}

static void write_side(FILE *stream, struct report *report, const char *role,
                       struct diff_file *file)
{
    if (!file->width || !diff_file_hold(file, report->diag))
        return;
    if (!report->grid.frames && page_can_show(format_by_content(file->bytes, file->size)))
        write_picture(stream, report, role, file);
    else
        write_as_png(stream, report, role, file);
    diff_file_release(file);
}

static void write_parts(FILE *stream, void *context)
{
    struct report *report = context;
    struct pair *pair = report->pair;
    if (!pair_differs(pair) || pair->is_atlas)
        return;
    if (report->picture_bytes > MOST_PICTURE_BYTES) {
        diag_note(report->diag, "the report is full, so its last files have no pictures; compare "
                                "fewer at a time");
        fputs("<data data-place=\"The report has no room for more pictures.\"></data>", stream);
        return;
    }
    report->grid = (struct layout){0};
    if (pair_is_animated(pair) && !animations_make_grid(&report->grid, pair, report->diag))
        return;
    write_places(stream, pair);
    write_side(stream, report, "expected", &pair->expected);
    write_side(stream, report, "actual", &pair->actual);
    if (pair->picture.bytes)
        write_picture(stream, report, "difference", &pair->picture);
    free(report->grid.frames);
}

static void write_entries(FILE *stream, void *context)
{
    struct report *report = context;
    for (size_t i = 0; i < report->diff->count; i++) {
        struct pair *pair = report->pair = &report->diff->pairs[i];
        if (!pair_differs(pair) && pair->verdict != VERDICT_ERROR)
            continue;
        char finding[FINDING_BYTES];
        const struct slot slots[] = {
            {"status", .text = diff_verdict_name(pair->verdict)},
            {"name", .text = pair->name},
            {"finding", .text = diff_finding(pair, finding)},
            {"parts", .write = write_parts, .context = report},
            {0},
        };
        page_fill(stream,
                  "<div data-status=\"{{status}}\" data-name=\"{{name}}\" "
                  "data-finding=\"{{finding}}\">{{parts}}</div>\n",
                  slots);
    }
}

static void write_content(FILE *stream, void *report)
{
    page_fill(stream, report_html,
              (const struct slot[]){{"entries", .write = write_entries, .context = report}, {0}});
}

bool diff_report_write(struct diff *diff, struct diag *diag)
{
    const struct diff_request *request = diff->request;
    char summary[FINDING_BYTES];
    char *title = memory_printf(diag, "%s → %s", file_display_name(request->expected),
                                file_display_name(request->actual));
    struct page page = {
        .command = "diff",
        .title = title,
        .summary = diff_summary(diff, summary),
        .style = report_css,
        .scripts = (const char *const[]){report_js, NULL},
        .controls = report_controls_html,
        .keys = report_keys_html,
        .write_content = write_content,
        .context = &(struct report){.diff = diff, .diag = diag},
    };
    struct output output = {0};
    bool ok = title && output_open(&output, request->report, diag);
    if (ok)
        page_write(output.stream, &page);
    ok = ok && !diag_failed(diag) && output_commit(&output, 1, diag);
    output_free(&output);
    free(title);
    return ok;
}
