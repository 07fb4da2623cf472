#include "job/style.h"

#include <stdlib.h>

#include "render/halftone/threshold_map.h"

static bool read_pattern(const char *path, struct threshold_map **map, struct diag *diag)
{
    struct bitmap image = {0};
    *map = codec_read_bitmap(path, &image, diag) ? thresholds_of_image(&image, diag) : NULL;
    free(image.pixels);
    return *map != NULL;
}

bool style_load(struct style *style, const struct preset *preset, struct diag *diag)
{
    const struct look *look = &style->settings.look;
    struct look_files *files = &style->files;
    *files = (struct look_files){0};
    preset_resolve(preset, &style->settings);
    if (look->shading.ramp && !codec_read_bitmap(look->shading.ramp, &files->ramp, diag))
        return false;
    for (int i = 0; i < look->screen_count; i++) {
        const char *path = look->screens[i].pattern.path;
        if (path && !read_pattern(path, &files->patterns[i], diag))
            return false;
    }
    const char *palette = look->palette.colors.path;
    return !palette || codec_read_palette(palette, &files->palette, diag);
}

void style_free(struct style *style)
{
    free(style->files.ramp.pixels);
    for (int i = 0; i < LIMIT_LIST_ENTRIES; i++)
        free(style->files.patterns[i]);
}

int style_files(const struct style *style, const char *paths[STYLE_MAX_FILES])
{
    const struct look *look = &style->settings.look;
    int count = 0;
    if (look->shading.ramp)
        paths[count++] = look->shading.ramp;
    for (int i = 0; i < look->screen_count; i++)
        if (look->screens[i].pattern.path)
            paths[count++] = look->screens[i].pattern.path;
    if (look->palette.colors.path)
        paths[count++] = look->palette.colors.path;
    return count;
}
