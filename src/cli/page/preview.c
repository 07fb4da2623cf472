#include "cli/page/preview.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/files.h"
#include "cli/setup.h"
#include "discover/finder.h"

bool preview_init(struct preview *preview, const char *path, const struct options *options,
                  struct diag *diag)
{
    *preview = (struct preview){.path = path};
    bool ok = setup_run_options(&preview->run_options, options, diag) &&
              setup_choices(&preview->asked, options, diag) &&
              setup_art_kind(&preview->art, options, diag);
    preview->asked.request.threads = preview->run_options.threads;
    return ok;
}

struct styles *preview_load_styles(const struct preview *preview, const struct preset *preset,
                                   struct diag *diag)
{
    struct styles *styles = NULL;
    struct look_request request = {.preset = preset, .steps = 1, .art = preview->art};
    styles_find(&styles, &request, &preview->asked, preview->path, diag);
    return styles;
}

static bool is_same_camera(const struct camera_params *a, const struct camera_params *b)
{
    bool is = a->rotation.is_set == b->rotation.is_set && a->has_fov == b->has_fov &&
              (!a->has_fov || a->fov == b->fov);
    for (int axis = 0; a->rotation.is_set && axis < 3; axis++)
        is &= a->rotation.degrees[axis] == b->rotation.degrees[axis];
    return is;
}

/* Of the choices, these are the ones that settings decide. */
static bool opens_the_same(const struct input_choices *a, const struct input_choices *b)
{
    return memcmp(a->uses, b->uses, sizeof a->uses) == 0 &&
           a->tells_art_kind == b->tells_art_kind && a->has_grid == b->has_grid &&
           is_same_camera(&a->request.camera, &b->request.camera);
}

void preview_expect(struct preview *preview, const struct styles *styles)
{
    struct input_choices choices = styles->choices;
    for (int has_normal = 0; has_normal < 2; has_normal++)
        for (int role = 0; role < MAP_ROLE_COUNT; role++)
            choices.uses[has_normal][role] |= preview->choices.uses[has_normal][role];
    choices.tells_art_kind |= preview->choices.tells_art_kind;
    if (!opens_the_same(&choices, &preview->choices) && file_is_lasting(preview->path))
        preview_close(preview);
    preview->choices = choices;
}

static bool find_input(struct preview *preview, struct diag *diag)
{
    struct finder *finder = preview->finder;
    if (!preview->page)
        return finder_find(finder, preview->path, &preview->choices, &preview->input, diag);
    const struct atlas_file *file = finder_read_atlas(finder, preview->path, diag);
    if (file && preview->page > file->page_count)
        return diag_fail(diag, "%s: has no page %d any more", preview->path, preview->page);
    return file && finder_find_page(finder, file, preview->page - 1, &preview->choices,
                                    &preview->input, diag);
}

bool preview_find(struct preview *preview, struct diag *diag)
{
    if (preview->finder || ((preview->finder = finder_new(diag)) && find_input(preview, diag)))
        return true;
    preview_close(preview);
    return false;
}

bool preview_open(struct preview *preview, struct diag *diag)
{
    return preview_find(preview, diag) &&
           (preview->opened.art ||
            input_open_for_baking(&preview->opened, &preview->input, OPEN_FOR_PREVIEWS, diag));
}

void preview_close(struct preview *preview)
{
    art_close(preview->draft_art);
    free(preview->draft_layout.frames);
    opened_close(&preview->opened);
    finder_free(preview->finder);
    preview->draft_art = NULL;
    preview->draft_layout = (struct layout){0};
    preview->finder = NULL;
}

bool shot_prepare(struct shot *shot, struct preview *preview, const struct styles *styles,
                  struct diag *diag)
{
    struct opened_input *opened = &preview->opened;
    enum art_kind kind;
    preview_expect(preview, styles);
    if (!preview_open(preview, diag) || !opened_art_kind(opened, styles, &kind, diag))
        return false;
    int index = styles->count > 1 ? (int)kind : 0;
    shot->style = styles->by_kind[index];
    shot->preset = styles->presets[index];
    return sheet_lay_out(&shot->sheet, opened, &shot->style, &preview->run_options, diag);
}

bool shot_make_original(struct shot *shot, struct diag *diag)
{
    struct preset *plain = preset_new(diag);
    struct settings *settings = &shot->sheet.in_pixels;
    const struct look styled = settings->look;
    bool ok = plain && preset_set(plain, "bands=[{\"level\": 1}]", diag) &&
              preset_set(plain, "lights=[]", diag);
    if (ok) {
        preset_resolve(plain, settings);
        shot->style.settings.encode = settings->encode;
        settings->look.frames = styled.frames;
        settings->look.albedo.key = styled.albedo.key;
        settings->look.antialias = styled.antialias;
        settings->look.output.zoom = styled.output.zoom;
        settings->look.ignored_maps = ALL_MAPS & ~map_bit(MAP_ALBEDO);
    }
    preset_free(plain);
    return ok;
}

bool shot_bake_file(struct buffer *file, const struct shot *shot, struct diag *diag)
{
    if (!buffer_open(file, diag))
        return false;
    sheet_bake(&shot->sheet, file->stream, "the page", diag);
    return buffer_close(file, diag);
}

void shot_free(struct shot *shot)
{
    sheet_free(&shot->sheet);
}
