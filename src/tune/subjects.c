#include "tune/subjects.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/os/files.h"
#include "base/os/folder.h"
#include "base/path.h"
#include "discover/finder.h"
#include "job/sync/stamp.h"

struct gathering {
    struct subjects *subjects;
    struct preview model;
    struct finder *finder;
    int found; /* also those that there is no room for */
};

static bool add_subject(struct gathering *gathering, const char *path, int page, struct diag *diag)
{
    struct subjects *subjects = gathering->subjects;
    if (++gathering->found > MOST_SUBJECTS)
        return true;
    if (!string_list_add(&subjects->paths, path, diag))
        return false;
    struct preview *preview = &subjects->items[subjects->count].preview;
    *preview = gathering->model;
    preview->path = subjects->paths.items[subjects->count++];
    preview->page = page;
    return true;
}

/* An atlas that cannot be read is one subject, which shows why. */
static bool add_file(struct gathering *gathering, const char *path, struct diag *diag)
{
    const struct atlas_file *file =
        atlas_has_extension(path) ? finder_read_atlas(gathering->finder, path, &(struct diag){0})
                                  : NULL;
    if (!file || file->page_count < 2)
        return add_subject(gathering, path, 0, diag);
    for (int page = 1; page <= file->page_count; page++)
        if (!add_subject(gathering, path, page, diag))
            return false;
    return true;
}

static bool add_folder(struct gathering *gathering, const char *folder, struct diag *diag)
{
    const struct input_choices *choices = &gathering->model.asked;
    struct string_list names = {0};
    int before = gathering->found;
    bool ok = folder_find(folder, NULL, input_has_image_extension, &names, diag);
    for (size_t i = 0; ok && i < names.count && gathering->found <= MOST_SUBJECTS; i++) {
        const char *albedo = NULL;
        char *path = path_join(folder, names.items[i], diag);
        ok = path &&
             (choices->no_discover ||
              finder_find_albedo(gathering->finder, path, choices, &albedo, diag)) &&
             (albedo || add_subject(gathering, path, 0, diag));
        free(path);
    }
    string_list_free(&names);
    return ok && (gathering->found > before || diag_fail(diag, "%s: has no image in it", folder));
}

static bool check_lasting(const char *path, struct diag *diag)
{
    struct identity identity;
    return !input_choice_is_file(path) || file_is_lasting(path) ||
           (identity_of(path, &identity, diag) &&
            diag_fail(diag, "%s: cannot be watched or read again; give the tuner a file",
                      file_display_name(path)));
}

static bool check_choices(const struct input_choices *choices, int input_count, struct diag *diag)
{
    for (int role = 0; role < MAP_ROLE_COUNT; role++) {
        if (!check_lasting(choices->maps[role], diag))
            return false;
        if (input_count > 1 && input_choice_is_file(choices->maps[role]))
            return diag_fail(diag, "%s: can be the map of only one input; give one",
                             choices->maps[role]);
    }
    return check_lasting(choices->atlas, diag);
}

bool subjects_gather(struct subjects *subjects, const struct options *options, struct diag *diag)
{
    struct gathering gathering = {subjects, .finder = finder_new(diag)};
    bool ok = gathering.finder && preview_init(&gathering.model, NULL, options, diag);
    for (int i = 0; ok && i < options->operands.count && gathering.found <= MOST_SUBJECTS; i++) {
        const char *path = options->operands.items[i];
        ok = folder_exists(path) ? add_folder(&gathering, path, diag)
                                 : check_lasting(path, diag) && add_file(&gathering, path, diag);
    }
    finder_free(gathering.finder);
    if (gathering.found > MOST_SUBJECTS)
        diag_note(diag, "only the first %d inputs are shown; name those to tune on", MOST_SUBJECTS);
    return ok && check_choices(&gathering.model.asked, subjects->count, diag);
}

/* Accepts NULL. */
static uint64_t stamp_of_file(const char *path)
{
    struct file_status status = path ? file_status(path) : (struct file_status){0};
    const int64_t facts[] = {status.size, status.modified, status.changed,
                             (int64_t)status.identity.inode};
    return checksum_bytes(checksum_text(0, path), facts, sizeof facts);
}

/* Of the names beside a file that could be its maps or its atlas, in any order. */
static uint64_t stamp_of_neighbours(const char *path, const char *ignored_name)
{
    struct diag unheard = {0};
    struct string_list names = {0};
    uint64_t sum = 0;
    char *folder = path_beside(path, "", &unheard);
    if (folder)
        folder_list(folder, &names, &unheard);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if ((input_has_image_extension(name) || atlas_has_extension(name)) &&
            strcmp(name, ignored_name) != 0)
            sum += checksum_text(0, name);
    }
    string_list_free(&names);
    free(folder);
    return sum;
}

static uint64_t stamp_of_input(const struct preview *preview)
{
    uint64_t sum = stamp_of_file(preview->input.atlas_path);
    for (int role = 0; role < MAP_ROLE_COUNT; role++)
        sum += stamp_of_file(preview->input.maps[role]);
    return sum;
}

static uint64_t stamp_of_look_files(const struct subjects *subjects)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < subjects->look_files.count; i++)
        sum += stamp_of_file(subjects->look_files.items[i]);
    return sum;
}

/* A file that joins those that are watched is no change. */
static bool watch_look_file(struct subjects *subjects, const char *path, struct diag *diag)
{
    if (string_list_has(&subjects->look_files, path))
        return true;
    if (!string_list_add(&subjects->look_files, path, diag))
        return false;
    string_list_sort(&subjects->look_files);
    subjects->look_stamp += stamp_of_file(path);
    return true;
}

static bool watch_look(struct subjects *subjects, const struct styles *styles,
                       const struct style *style, struct diag *diag)
{
    const struct preset *preset = styles->request.preset;
    const char *paths[STYLE_MAX_FILES];
    bool ok = true;
    for (int i = 0; ok && preset_file(preset, i); i++)
        ok = watch_look_file(subjects, preset_file(preset, i), diag);
    for (int i = 0, count = style_files(style, paths); ok && i < count; i++)
        ok = watch_look_file(subjects, paths[i], diag);
    return ok;
}

bool subjects_prepare(struct subjects *subjects, struct subject *subject, struct shot *shot,
                      const struct styles *styles, struct diag *diag)
{
    struct preview *preview = &subject->preview;
    bool was_open = preview->finder != NULL;
    preview_expect(preview, styles);
    if (!preview->finder) {
        subject->neighbours_stamp = stamp_of_neighbours(preview->path, subjects->ignored_name);
        if (!preview_find(preview, diag))
            return false;
        uint64_t stamp = stamp_of_input(preview);
        /* After a failure it was closed, and nothing was watching its files. */
        subjects->revision += !was_open && subject->stamp && subject->stamp != stamp;
        subject->stamp = stamp;
    }
    return shot_prepare(shot, preview, styles, diag) &&
           watch_look(subjects, styles, &shot->style, diag);
}

void subjects_notice_changes(struct subjects *subjects)
{
    uint64_t look_stamp = stamp_of_look_files(subjects);
    subjects->revision += look_stamp != subjects->look_stamp;
    subjects->look_stamp = look_stamp;
    for (struct subject *one = subjects->items; one < subjects->items + subjects->count; one++) {
        struct preview *preview = &one->preview;
        if (!preview->finder ||
            (one->stamp == stamp_of_input(preview) &&
             one->neighbours_stamp == stamp_of_neighbours(preview->path, subjects->ignored_name)))
            continue;
        preview_close(preview);
        one->stamp = 0;
        subjects->revision++;
    }
}

void subjects_free(struct subjects *subjects)
{
    for (int i = 0; i < subjects->count; i++) {
        preview_close(&subjects->items[i].preview);
        free(subjects->items[i].kept.pixels);
    }
    string_list_free(&subjects->paths);
    string_list_free(&subjects->look_files);
}
