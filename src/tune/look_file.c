#include "tune/look_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/files.h"
#include "base/os/folder.h"
#include "base/os/output.h"
#include "base/path.h"
#include "job/sync/stamp.h"
#include "tune/file_names.h"

const char *look_file_name(const struct look_file *file)
{
    return file->path ? file->path : "look.json";
}

static bool allow(cJSON *name, void *context, struct diag *diag)
{
    struct look_file *file = context;
    if (string_list_has(&file->known, name->valuestring))
        return true;
    bool ok = string_list_add(&file->known, name->valuestring, diag);
    string_list_sort(&file->known);
    return ok;
}

static bool check_allowed(cJSON *name, void *context, struct diag *diag)
{
    const struct look_file *file = context;
    return string_list_has(&file->known, name->valuestring) ||
           diag_fail(diag,
                     "%.300s: the tuner reads only the files that it was given; name this one with "
                     "-s or -p, or in the saved preset",
                     name->valuestring);
}

static struct preset *load(const struct look_file *file, const char *text, struct diag *diag)
{
    struct preset *preset = preset_new(diag);
    if (preset && preset_load_text(preset, text, look_file_name(file), diag))
        return preset;
    preset_free(preset);
    return NULL;
}

struct preset *look_file_load(const struct look_file *file, const char *text, struct diag *diag)
{
    cJSON *json = json_parse(text, look_file_name(file), diag);
    bool ok = json && file_names_each(json, check_allowed, (void *)file, diag);
    cJSON_Delete(json);
    return ok ? load(file, text, diag) : NULL;
}

static bool parse_state(struct look_file *file, struct look_state *state, const char *text,
                        struct diag *diag)
{
    struct preset *preset = load(file, text, diag);
    state->preset = preset ? json_parse(text, file->path, diag) : NULL;
    preset_free(preset);
    return state->preset && file_names_each(state->preset, allow, file, diag);
}

bool look_file_read(struct look_file *file, struct look_state *state, struct diag *diag)
{
    struct file_status status = file->path ? file_status(file->path) : (struct file_status){0};
    *state = (struct look_state){0};
    if (status.type == FILE_UNKNOWN || (status.type == FILE_REGULAR && status.size == 0))
        return true;
    char *text = status.type == FILE_REGULAR
                     ? file_read_text(file->path, LIMIT_PRESET_BYTES, "a preset", diag)
                     : NULL;
    snprintf(state->stamp, sizeof state->stamp, "%" PRIx64,
             checksum_text(text ? 0 : (uint64_t)status.modified, text));
    bool ok = text ? parse_state(file, state, text, diag)
                   : diag_fail(diag, "%s: is no file to save a preset in", file->path);
    free(text);
    return ok;
}

/* ".." leads out of a folder only once that exists. */
static char *path_from(const char *folder, const char *path, struct diag *diag)
{
    char *parent = path_beside(path, "", diag);
    char *from = parent ? identity_real_folder(folder, diag) : NULL;
    char *real_parent = from ? identity_real_folder(parent, diag) : NULL;
    char *real = real_parent ? path_join(real_parent, path_name(path), diag) : NULL;
    char *way = !real                 ? NULL
                : folder_exists(from) ? path_relative(from, real, diag)
                                      : memory_printf(diag, "%s", real);
    free(parent);
    free(from);
    free(real_parent);
    free(real);
    return way;
}

/* Without a slash or an extension of the right kind, a name would be taken for a word. */
static bool rebase(cJSON *name, void *context, struct diag *diag)
{
    const struct look_file *file = context;
    char *folder = path_beside(look_file_name(file), "", diag);
    char *way = folder && *folder ? path_from(folder, name->valuestring, diag) : NULL;
    char *text = way && !strchr(way, '/') ? memory_printf(diag, "./%s", way) : NULL;
    if (way && !cJSON_SetValuestring(name, text ? text : way))
        memory_fail(diag);
    free(folder);
    free(way);
    free(text);
    return !diag_failed(diag) && allow(name, context, diag);
}

bool look_file_adopt(struct look_file *file, cJSON *json, struct diag *diag)
{
    return file_names_each(json, rebase, file, diag);
}

bool look_file_write(const struct look_file *file, const char *text, struct diag *diag)
{
    struct output output = {0};
    bool ok = output_open(&output, file->path, diag);
    if (ok)
        fputs(text, output.stream);
    ok = ok && output_commit(&output, 1, diag);
    output_free(&output);
    return ok;
}

bool look_write_json(FILE *stream, const cJSON *json, struct diag *diag)
{
    char *text = json ? cJSON_PrintUnformatted(json) : NULL;
    fputs(text ? text : "null", stream);
    bool ok = text || !json || memory_fail(diag);
    free(text);
    return ok;
}
