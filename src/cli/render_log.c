#include "cli/render_log.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "cli/message.h"

static const struct string_list *outputs_of(const struct render_log *log, const struct job *job)
{
    return log->plan->collects && !job->failed ? &log->plan->outputs : &job->outputs;
}

/* Whether an output is an image of this page, or belongs to them all. */
static bool output_is_for(const struct job *job, size_t index, int page)
{
    if (job->cuts_frames || index >= job->planned_outputs)
        return true;
    int place = (int)(index % job_outputs_per_step(job));
    return place == page || place == job->page_count;
}

/* A map that is a layer lies in the image's own file. */
static const char *map_file(const struct job_page *page, enum map_role role)
{
    const char *const *maps = page->input.maps;
    return !maps[role] && map_set_has(page->maps, role) ? maps[MAP_ALBEDO] : maps[role];
}

static void print_member(const char *before, const char *name, const char *text)
{
    printf("%s\"%s\":", before, name);
    json_write_string(stdout, text);
}

static void print_json_files(const struct job *job, const struct string_list *outputs, int page,
                             const struct job_page *own)
{
    const struct input *input = &own->input;
    const char *comma = "";
    print_member("{", "input", input->maps[MAP_ALBEDO] ? input->maps[MAP_ALBEDO] : job->name);
    size_t first = job->cuts_frames ? 0 : (size_t)page;
    print_member(",", "output", first < outputs->count ? outputs->items[first] : NULL);
    printf(",\"outputs\":[");
    for (size_t i = 0; i < outputs->count; i++) {
        if (output_is_for(job, i, page)) {
            fputs(comma, stdout);
            json_write_string(stdout, outputs->items[i]);
            comma = ",";
        }
    }
    printf("],\"maps\":{");
    comma = "";
    for (enum map_role role = MAP_NORMAL; role < MAP_ROLE_COUNT; role++) {
        if (map_file(own, role)) {
            print_member(comma, map_role_names[role], map_file(own, role));
            comma = ",";
        }
    }
    print_member("},", "atlas", input->atlas_path);
}

static void print_json_guesses(const struct guesses *guesses)
{
    const char *comma = "";
    printf(",\"guesses\":{");
    for (enum guess_name name = 0; name < GUESS_COUNT; name++) {
        char buffer[GUESS_WORD_BYTES];
        const char *word = guess_word(guesses, name, buffer);
        if (word) {
            print_member(comma, guess_names[name], word);
            comma = ",";
        }
    }
    putchar('}');
}

static void print_json(const struct job *job, const struct string_list *outputs, int index,
                       const struct diag *diag)
{
    const struct job_page *page =
        index < job->page_count ? &job->pages[index] : &(struct job_page){0};
    print_json_files(job, outputs, index, page);
    if (job->failed)
        printf(",\"width\":null,\"height\":null,\"frames\":null,\"scale\":null,\"z_index\":null");
    else
        printf(",\"width\":%d,\"height\":%d,\"frames\":%d,\"scale\":%.6g,\"z_index\":%d",
               page->width, page->height, page->frame_count, (double)page->fake_depth.scale,
               page->fake_depth.z_index);
    print_json_guesses(&page->guesses);
    printf(",\"notes\":[");
    for (int i = 0; i < diag->note_count; i++) {
        fputs(i > 0 ? "," : "", stdout);
        json_write_string(stdout, diag->notes[i]);
    }
    print_member("],", "error", job->failed ? diag->error : NULL);
    puts("}");
}

static void print_field(FILE *stream, const char *label, const char *path)
{
    if (!path)
        return;
    fprintf(stream, "  %-10s", label);
    message_write_text(stream, path);
    putc('\n', stream);
}

static void print_page(FILE *stream, const struct job *job, const struct string_list *outputs,
                       int index)
{
    const struct job_page *page = &job->pages[index];
    message_write_text(stream, file_display_name(page->input.maps[MAP_ALBEDO]));
    putc('\n', stream);
    for (enum map_role role = MAP_NORMAL; role < MAP_ROLE_COUNT; role++)
        print_field(stream, map_role_names[role], map_file(page, role));
    print_field(stream, "atlas", page->input.atlas_path);
    fprintf(stream, "  %-10s%d, on %dx%d\n", "frames", page->frame_count, page->width,
            page->height);
    for (enum guess_name name = 0; name < GUESS_COUNT; name++) {
        char buffer[GUESS_WORD_BYTES];
        const char *word = guess_word(&page->guesses, name, buffer);
        if (word)
            fprintf(stream, "  %-10s%s: %s\n", "guess", guess_names[name], word);
    }
    for (size_t i = 0; i < outputs->count; i++)
        if (output_is_for(job, i, index))
            print_field(stream, "output", outputs->items[i]);
}

/* Where files are listed in words, or NULL. */
static FILE *listing_stream(const struct options *options)
{
    if (options->dry_run && !options->json)
        return stdout;
    return options->verbose ? stderr : NULL;
}

enum { SHOWN_REPEATS = 3 };

/* A note that most files of a folder get would bury the others, so it is soon only counted. */
static bool is_shown(struct render_log *log, const char *text)
{
    struct repeated_note *note = log->notes;
    while (note < log->notes + COUNTED_NOTES && note->count && strcmp(note->text, text) != 0)
        note++;
    if (note == log->notes + COUNTED_NOTES)
        return true;
    memcpy(note->text, text, sizeof note->text);
    return ++note->count <= SHOWN_REPEATS;
}

static void drop_repeats(struct render_log *log, struct diag *diag)
{
    int kept = 0;
    for (int i = 0; i < diag->note_count; i++)
        if (is_shown(log, diag->notes[i]))
            memmove(diag->notes[kept++], diag->notes[i], DIAG_NOTE_BYTES);
    diag->note_count = kept;
}

static void on_job(void *context, const struct job *job)
{
    struct render_log *log = context;
    FILE *listing = job->failed ? NULL : listing_stream(log->options);
    if (!job->diag && !job->failed && !listing && !log->options->json)
        return;
    struct diag diag = job->diag ? *job->diag : (struct diag){0};
    if (job->failed)
        memory_fail(&diag); /* if there is no other cause */
    progress_hide(&log->progress);
    for (int page = 0; listing && page < job->page_count; page++)
        print_page(listing, job, outputs_of(log, job), page);
    for (int page = 0; log->options->json && page < max_int(job->page_count, 1); page++)
        print_json(job, outputs_of(log, job), page, &diag);
    if ((fflush(stdout) != 0 || ferror(stdout)) && !job->failed && !log->write_error)
        log->write_error = errno;
    if (job->failed)
        diag.note_count = 0; /* they are about a picture that was not made */
    if (!listing)
        drop_repeats(log, &diag);
    message_report(&diag, file_display_name(job->name));
}

static void on_progress(void *context, size_t done, size_t count)
{
    struct render_log *log = context;
    log->image_count = done;
    progress_update(&log->progress, done, count);
}

struct batch_watcher render_log_start(struct render_log *log, const struct options *options,
                                      const struct plan *plan)
{
    FILE *listing = listing_stream(options);
    for (size_t i = 0; listing && i < plan->skipped.count; i++) {
        message_write_text(listing, plan->skipped.items[i]);
        putc('\n', listing);
    }
    *log = (struct render_log){.options = options, .plan = plan};
    bool is_batch =
        plan->destination->names_inputs || plan->job_count > 1 || plan->request.steps > 1;
    progress_start(&log->progress, is_batch && !options->quiet);
    return (struct batch_watcher){on_job, on_progress, log};
}

static void print_times(const struct render_log *log, const struct node_times *times)
{
    fprintf(stderr, "%zu %s in %.1f ms; the stages, summed over the threads:\n", log->image_count,
            log->image_count == 1 ? "image" : "images", 1e3 * progress_seconds(&log->progress));
    for (int i = 0; i < times->count; i++)
        fprintf(stderr, "  %-17s%9.1f ms\n", times->nodes[i].name, 1e3 * times->nodes[i].seconds);
}

bool render_log_end(struct render_log *log, const struct node_times *times, struct diag *diag)
{
    progress_hide(&log->progress);
    for (int i = 0; i < COUNTED_NOTES && !log->options->quiet; i++)
        if (log->notes[i].count > SHOWN_REPEATS)
            message_print("and %zu more, which -v lists: %s", log->notes[i].count - SHOWN_REPEATS,
                          log->notes[i].text);
    if (times)
        print_times(log, times);
    errno = log->write_error;
    return errno == 0 || diag_fail_errno(diag, "standard output: cannot write");
}
