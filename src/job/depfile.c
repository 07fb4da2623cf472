#include "job/depfile.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/os/files.h"
#include "base/os/output.h"
#include "base/path.h"

/* Returns the first character that has no escape which both programs know, or 0. To Make, a ~ in
 * front is a home folder, and a ) at the end a member of an archive. */
static char find_unreadable(const char *name)
{
    for (const char *at = name; *at; at++)
        if (iscntrl((unsigned char)*at) || strchr("\"%&'*;<=>?[\\^`|", *at))
            return *at;
    const char *last = name + strlen(name) - 1;
    if (*name == '~')
        return *name;
    return strchr("): ", *last) ? *last : '\0';
}

static bool add_name(struct string_list *list, const char *name, struct diag *diag)
{
    char unreadable = find_unreadable(name);
    if (unreadable)
        return diag_fail(diag,
                         "%s: Make or Ninja would misread the \"%c\" in this name; rename "
                         "it, or leave --depfile out",
                         name, unreadable);
    return string_list_add(list, name, diag);
}

static bool add_targets(struct depfile *depfile, const struct plan *plan, struct diag *diag)
{
    const struct destination *to = plan->destination;
    if (to->is_stream)
        return diag_fail(diag, "--depfile: needs a target; give -o a file or a folder");
    if (to->is_folder || (!to->names_inputs && !to->names_steps))
        return add_name(&depfile->targets, to->given, diag);
    for (size_t i = 0; i < plan->outputs.count; i++)
        if (!add_name(&depfile->targets, plan->outputs.items[i], diag))
            return false;
    for (const struct job *job = plan->jobs; job < plan->jobs + plan->job_count; job++)
        for (size_t i = 0; i < job->outputs.count; i++)
            if (!add_name(&depfile->targets, job->outputs.items[i], diag))
                return false;
    return true;
}

static bool list_written_folders(struct string_list *folders,
                                 const struct overwrite_check *overwrite_check, struct diag *diag)
{
    for (size_t i = 0; i < overwrite_check->write_count; i++) {
        char *folder = path_beside(overwrite_check->writes[i].place, "", diag);
        if (!string_list_take(folders, folder, diag))
            return false;
        path_tidy(folder);
    }
    string_list_sort(folders);
    return true;
}

/* A folder that the run writes to is always newer than the output. */
static bool add_folders(struct depfile *depfile, const struct plan *plan,
                        const struct overwrite_check *overwrite_check, struct diag *diag)
{
    struct string_list searched = {0}, written = {0};
    bool ok = plan_list_searched_folders(plan, &searched, diag) &&
              list_written_folders(&written, overwrite_check, diag);
    for (size_t i = 0; ok && i < searched.count; i++) {
        const char *folder = searched.items[i];
        char *real = identity_real_folder(folder, diag);
        ok = real && (string_list_has(&written, real) ||
                      add_name(&depfile->sources, *folder ? folder : ".", diag));
        free(real);
    }
    string_list_free(&searched);
    string_list_free(&written);
    return ok;
}

bool depfile_make(struct depfile *depfile, const struct plan *plan,
                  const struct overwrite_check *overwrite_check, struct diag *diag)
{
    bool ok = add_targets(depfile, plan, diag) && add_folders(depfile, plan, overwrite_check, diag);
    for (size_t i = 0; ok && i < overwrite_check->read_count; i++)
        if (file_is_lasting(overwrite_check->reads[i]))
            ok = add_name(&depfile->sources, overwrite_check->reads[i], diag);
    string_list_sort_uniquely(&depfile->sources);
    return ok;
}

static void write_name(FILE *stream, const char *before, const char *name, const char *after)
{
    fputs(before, stream);
    for (; *name; name++) {
        if (strchr(" #:$", *name))
            putc(*name == '$' ? '$' : '\\', stream);
        putc(*name, stream);
    }
    fputs(after, stream);
}

/* The empty rule for each source keeps Make going when that file has been deleted. */
static void write_rules(const struct depfile *depfile, FILE *stream)
{
    const struct string_list *targets = &depfile->targets, *sources = &depfile->sources;
    for (size_t i = 0; i < targets->count; i++)
        write_name(stream, i > 0 ? " " : "", targets->items[i], "");
    putc(':', stream);
    for (size_t i = 0; i < sources->count; i++)
        write_name(stream, " \\\n  ", sources->items[i], "");
    putc('\n', stream);
    for (size_t i = 0; i < sources->count; i++)
        write_name(stream, "", sources->items[i], ":\n");
}

bool depfile_write(struct depfile *depfile, const char *path, bool has_failed, struct diag *diag)
{
    /* A source that never exists keeps the target out of date, whatever did get written. */
    if (has_failed && !string_list_add(&depfile->sources, ".celbake-run-failed", diag))
        return false;
    struct output output;
    bool ok = output_open(&output, path, diag);
    if (ok && depfile->targets.count > 0)
        write_rules(depfile, output.stream);
    ok = ok && output_commit(&output, 1, diag);
    output_free(&output);
    return ok;
}

void depfile_free(struct depfile *depfile)
{
    string_list_free(&depfile->targets);
    string_list_free(&depfile->sources);
}
