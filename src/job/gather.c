/* From one input, a file or a folder, to its jobs. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/files.h"
#include "base/os/folder.h"
#include "base/path.h"
#include "discover/finder.h"
#include "job/plan.h"

static struct job *add_job(struct plan *plan, const char *name, struct diag *diag)
{
    if (!memory_reserve(&plan->jobs, &plan->job_capacity, plan->job_count + 1, sizeof *plan->jobs,
                        diag))
        return NULL;
    struct job *job = &plan->jobs[plan->job_count++];
    *job = (struct job){.name = memory_printf(diag, "%s", name)};
    return job->name ? job : NULL;
}

/* A bad input becomes a job that has failed, so that it is reported in its turn. */
static bool add_failure(struct plan *plan, const char *name, const struct diag *cause,
                        struct diag *diag)
{
    struct job *job = add_job(plan, name, diag);
    if (job)
        job_record(job, cause);
    return job != NULL;
}

/* NULL with no error if `folder` is not below `base` once both are resolved. */
static char *resolve_below(const char *base, const char *folder,
                           char *(*resolve)(const char *path, struct diag *diag), struct diag *diag)
{
    char *top = resolve(base, diag), *whole = resolve(folder, diag);
    const char *rest = top && whole ? path_below(top, whole) : NULL;
    char *below = rest ? path_join(rest, "", diag) : NULL;
    free(top);
    free(whole);
    return below;
}

/* Links are followed only if need be: one below the base may lead out of it. */
static char *below_base(const char *base, const char *path, struct diag *diag)
{
    char *folder = path_beside(path, "", diag);
    char *below = folder ? resolve_below(base, folder, file_absolute_path, diag) : NULL;
    if (folder && !below && !diag_failed(diag))
        below = resolve_below(base, folder, identity_real_folder, diag);
    if (!below)
        diag_fail(diag, "%s: is not below %s, which --base names", path, base);
    free(folder);
    return below;
}

static bool find_pages(const struct plan *plan, struct job *job, const struct styles *styles,
                       struct diag *diag)
{
    const struct atlas_file *file = NULL;
    job->is_whole_atlas = atlas_has_extension(job->name);
    if (job->is_whole_atlas && !(file = finder_read_atlas(plan->finder, job->name, diag)))
        return false;
    int count = file ? file->page_count : 1;
    job->pages = memory_zeroed(count, sizeof *job->pages, diag);
    for (int page = 0; job->pages && page < count; page++) {
        struct input *input = &job->pages[page].input;
        job->pages[page].styles = styles;
        if (file ? !finder_find_page(plan->finder, file, page, &styles->choices, input, diag)
                 : !finder_find(plan->finder, job->name, &styles->choices, input, diag))
            return false;
    }
    job->page_count = job->pages ? count : 0;
    return job->pages != NULL;
}

static bool skip(struct plan *plan, const char *path, const char *why, const char *other,
                 struct diag *diag)
{
    return string_list_take(&plan->skipped,
                            memory_printf(diag, "%s: skipped, as %s%s", path, why, other), diag);
}

/* `below` is NULL for a file that was named. */
static bool add_file(struct plan *plan, const char *path, const char *below, struct diag *diag)
{
    struct diag own = {0};
    const char *albedo = NULL;
    const struct styles *styles =
        styles_find(&plan->styles, &plan->request, plan->choices, path, &own);
    if (!styles)
        return add_failure(plan, path, &own, diag);
    bool takes_several = plan->destination->names_inputs || destination_collects(plan->destination);
    if (takes_several && !plan->choices->no_discover &&
        !finder_find_albedo(plan->finder, path, &styles->choices, &albedo, &own))
        return add_failure(plan, path, &own, diag);
    if (albedo) {
        diag_merge(diag, &own);
        return skip(plan, path, "a map of ", albedo, diag);
    }
    struct job *job = add_job(plan, path, diag);
    if (!job)
        return false;
    job->is_from_folder = below != NULL;
    below = below ? below : "";
    job->below = plan->base ? below_base(plan->base, path, &own) : memory_printf(&own, "%s", below);
    if (job->below)
        find_pages(plan, job, styles, &own);
    job_record(job, &own);
    return true;
}

struct walk {
    struct plan *plan;
    const char *root;
    size_t image_count, foreign_count;
    const char *foreign_name;
    bool holds_outputs; /* so that what was baked must not be baked again */
    size_t baked_count;
};

static bool is_export_format(const char *name)
{
    enum image_format format = format_output_id(format_by_extension(name));
    return format == IMAGE_PNG || format == IMAGE_JPEG;
}

/* A PNG or a JPEG of the same stem is an export of a file in another format, and stands for it. */
static const char *find_export(const struct listing *listing, const char *name)
{
    struct name parsed = name_parse(name);
    char stem[KEY_BYTES];
    name_key(&parsed, KEY_STEM, stem);
    for (struct listed *entry = NULL;
         !is_export_format(name) && (entry = listing_next(listing, KEY_STEM, stem, entry));)
        if (entry->name.kind == NAME_IMAGE && is_export_format(entry->name.text))
            return entry->name.text;
    return NULL;
}

static bool add_image(struct walk *walk, const struct listing *listing, const char *path,
                      const char *below, struct diag *diag)
{
    const char *export = find_export(listing, path_name(path));
    if (export)
        return skip(walk->plan, path, "it has the stem of ", export, diag);
    if (!walk->holds_outputs || !codec_file_is_ours(path))
        return add_file(walk->plan, path, below, diag);
    walk->baked_count++;
    return skip(walk->plan, path, "an image that celbake wrote", "", diag);
}

static bool add_listed(struct walk *walk, const struct listing *listing, const char *name,
                       const char *below, struct diag *diag)
{
    enum name_kind kind = name_parse(name).kind;
    if (kind == NAME_FOREIGN_IMAGE && walk->foreign_count++ == 0)
        walk->foreign_name = name;
    if (kind != NAME_IMAGE)
        return true;
    walk->image_count++;
    char *path = path_join(listing->folder, name, diag);
    bool ok = path && add_image(walk, listing, path, below, diag);
    free(path);
    return ok;
}

static bool visit_folder(void *context, const char *below, struct string_list *names,
                         struct diag *diag)
{
    struct walk *walk = context;
    char *folder = path_join(walk->root, below, diag);
    if (!string_list_take(&walk->plan->folders, folder, diag))
        return false;
    const struct listing *listing = finder_adopt(walk->plan->finder, folder, names, diag);
    for (size_t i = 0; listing && i < listing->names.count; i++)
        if (!add_listed(walk, listing, listing->names.items[i], below, diag))
            return false;
    return listing != NULL;
}

static bool add_folder(struct plan *plan, const char *path, struct diag *diag)
{
    const char *output_folder = plan->destination->folder;
    if (!plan->destination->names_inputs && !destination_collects(plan->destination))
        return diag_fail(diag, "%s: is a folder; give -o a folder too, with a / at its end", path);
    struct diag own = {0};
    char names[FORMAT_NAMES_BYTES];
    struct walk walk = {.plan = plan, .root = path};
    char *real_output = identity_real_folder(output_folder, diag);
    const char *real =
        real_output ? string_list_take(&plan->input_folders, identity_real_folder(path, diag), diag)
                    : NULL;
    walk.holds_outputs = real && path_below(real, real_output);
    free(real_output);
    if (!real)
        return false;
    folder_walk(path,
                plan->destination->names_inputs ? (*output_folder ? output_folder : ".") : NULL,
                visit_folder, &walk, &own);
    if (walk.image_count == 0)
        diag_fail(&own, "%s: has no image in it (%s)", path, format_readable_names(names));
    else if (walk.foreign_count > 0)
        diag_note(diag, "%s: skipped images in formats that are not read: %zu, starting with %s",
                  path, walk.foreign_count, walk.foreign_name);
    if (walk.baked_count > 0)
        diag_note(diag, "%s: skipped images that celbake wrote: %zu", path, walk.baked_count);
    if (own.error_number == ENOMEM)
        return memory_fail(diag);
    if (diag_failed(&own))
        return add_failure(plan, path, &own, diag);
    diag_merge(diag, &own);
    return true;
}

static bool is_apple_double(const char *path)
{
    static const char magic[] = "\0\5\26\7";
    char start[sizeof magic];
    return file_read_start(path, start, sizeof start) == sizeof magic - 1 &&
           memcmp(start, magic, sizeof magic) == 0;
}

bool plan_gather(struct plan *plan, const char *input, struct diag *diag)
{

    if (path_is_dash(input)) {
        if (plan->destination->names_inputs)
            return diag_fail(diag, "standard input: has no name for its output; give -o a file");
        return add_file(plan, input, NULL, diag);
    }
    if (strncmp(path_name(input), "._", 2) == 0 && is_apple_double(input))
        return skip(plan, input, "the metadata that macOS keeps beside a file", "", diag);
    enum file_type type = file_status(input).type;
    if (type != FILE_UNKNOWN)
        return type == FILE_FOLDER ? add_folder(plan, input, diag)
                                   : add_file(plan, input, NULL, diag);
    struct diag own = {0};
    diag_fail_errno(&own, "%s: cannot open", input);
    return add_failure(plan, input, &own, diag);
}
