#include "cli/report/report.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/output.h"
#include "cli/page/page.h"
#include "cli/report/findings.h"

/* The files beside this one, which the Makefile compiles in. */
extern const char report_css[], report_js[], report_controls_html[], report_keys_html[],
    report_entry_html[], report_pane_html[];

enum { MOST_FRAME_BUTTONS = 500 };

struct report {
    struct diff *diff;
    struct pair *pair; /* the one being written */
    struct diag *diag;
};

static void write_place(FILE *stream, const struct changed_frame *place)
{
    struct rect rect = place->rect;
    fprintf(stream, "<button type=\"button\" data-rect=\"%d %d %d %d\">", rect.x, rect.y,
            rect.width, rect.height);
    if (place->name)
        page_write_text(stream, place->name);
    else
        fprintf(stream, "frame %d", place->index);
    fprintf(stream, "<small>%d px</small></button>", place->pixels);
}

static void write_places(FILE *stream, void *context)
{
    const struct pair *pair = context;
    const struct difference *found = &pair->difference;
    if (pair->verdict != VERDICT_CHANGED || pair->is_atlas)
        return;
    write_place(stream, &(struct changed_frame){.pixels = found->pixels, .name = "All changes", .rect = found->box});
    for (int i = 0; i < min_int(pair->frame_count, MOST_FRAME_BUTTONS); i++)
        write_place(stream, &pair->frames[i]);
    if (pair->frame_count > MOST_FRAME_BUTTONS)
        fprintf(stream, "<small>and %d more</small>", pair->frame_count - MOST_FRAME_BUTTONS);
}

static void write_pane(FILE *stream, const char *role, struct diff_file *file, struct diag *diag)
{
    if (!file->width || !diff_file_hold(file, diag))
        return;
    const struct slot slots[] = {
        {"role", .text = role},
        {"width", .number = file->width},
        {"height", .number = file->height},
        {"picture", .image = file->bytes, .size = file->size},
        {0},
    };
    page_fill(stream, report_pane_html, slots);
    diff_file_release(file);
}

static void write_panes(FILE *stream, void *context)
{
    const struct report *report = context;
    if (!pair_differs(report->pair))
        return;
    write_pane(stream, "expected", &report->pair->expected, report->diag);
    write_pane(stream, "actual", &report->pair->actual, report->diag);
    write_pane(stream, "difference", &report->pair->picture, report->diag);
}

static void write_entry(FILE *stream, struct report *report)
{
    struct pair *pair = report->pair;
    char finding[FINDING_BYTES];
    const struct slot slots[] = {
        {"status", .text = diff_verdict_name(pair->verdict)},
        {"name", .text = pair->name},
        {"finding", .text = diff_finding(pair, finding)},
        {"places", .write = write_places, .context = pair},
        {"width", .number = max_int(pair->expected.width, pair->actual.width)},
        {"height", .number = max_int(pair->expected.height, pair->actual.height)},
        {"panes", .write = write_panes, .context = report},
        {0},
    };
    page_fill(stream, report_entry_html, slots);
}

static void write_entries(FILE *stream, void *context)
{
    struct report *report = context;
    for (size_t i = 0; i < report->diff->count; i++) {
        report->pair = &report->diff->pairs[i];
        if (pair_differs(report->pair) || report->pair->verdict == VERDICT_ERROR)
            write_entry(stream, report);
    }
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
        .script = report_js,
        .controls = report_controls_html,
        .keys = report_keys_html,
        .write_content = write_entries,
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
