#include "render/surface/normal_convention.h"

#include "guess/holds_normals.h"
#include "guess/normal_axes.h"
#include "render/survey/scan.h"

static bool check_holds_normals(const struct bake *bake, struct diag *diag)
{
    struct scan scan = {bake, map_bit(MAP_NORMAL), .ignores_frames = true, .diag = diag};
    struct normal_tally tally = {0};
    bool is_in_doubt = true;
    for (struct frame_rows rows; is_in_doubt && scan_next(&scan, &rows);)
        for (int y = rows.first; is_in_doubt && y < rows.end; y++)
            is_in_doubt = normal_tally_add(&tally, frame_row(&rows, rows.normal, y),
                                           rows.frame->source.width);
    if (!scan_end(&scan))
        return false;
    enum normal_content content = normal_tally_content(&tally);
    const char *name = bake->art->maps[MAP_NORMAL].source->name;
    if (content == HOLDS_WORLD_NORMALS)
        return diag_fail(diag,
                         "%s: holds normals in world space, which do not face the viewer; export "
                         "them in view space or as an EXR with depth, or give -n none",
                         name);
    return content == HOLDS_NORMALS ||
           diag_fail(diag,
                     "%s: is named like the normal map of %s, but does not hold normals; name the "
                     "right map with -n, or give -n none",
                     name, art_albedo(bake->art)->name);
}

static bool has_rotated_frames(const struct layout *layout)
{
    for (int i = 0; i < layout->frame_count; i++)
        if (layout->frames[i].turn == TURN_CLOCKWISE ||
            layout->frames[i].turn == TURN_ANTICLOCKWISE)
            return true;
    return false;
}

/* By the setting or, failing that, by the map's name. */
static enum leaning stated_green(const struct bake *bake)
{
    enum normal_green setting = bake->look->normal.green;
    int named = bake->art->maps[MAP_NORMAL].green_sign;
    if (setting != GREEN_AUTO)
        return setting == GREEN_UP ? LEANS_TO_DEFAULT : LEANS_TO_OTHER;
    return named == 0 ? LEANS_NOWHERE : named > 0 ? LEANS_TO_DEFAULT : LEANS_TO_OTHER;
}

static bool is_left_upright(const struct bake *bake, const struct axes_tally *tally)
{
    enum normal_space stated = bake->look->normal.space;
    return stated == SPACE_AUTO ? axes_space(tally, stated_green(bake)) == LEANS_TO_OTHER
                                : stated == SPACE_SPRITE;
}

static bool measure_axes(const struct bake *bake, bool asks_space, struct axes_tally *tally,
                         struct diag *diag)
{
    bool asks_green = stated_green(bake) == LEANS_NOWHERE, is_in_doubt = asks_green || asks_space;
    map_set albedo = art_albedo(bake->art)->has_alpha ? map_bit(MAP_ALBEDO) : 0;
    struct scan scan = {bake, map_bit(MAP_NORMAL) | albedo, .diag = diag};
    for (struct frame_rows rows; is_in_doubt && scan_next(&scan, &rows);) {
        axes_tally_add(tally, &rows);
        is_in_doubt = (asks_space && !axes_space_is_decided(tally)) ||
                      (asks_green && !axes_green_is_decided(tally, is_left_upright(bake, tally)));
    }
    return scan_end(&scan);
}

static void report_space(const struct bake *bake, const struct axes_tally *tally, struct diag *diag)
{
    enum normal_space stated = bake->look->normal.space;
    enum leaning seen = axes_space(tally, stated_green(bake));
    if (stated == SPACE_AUTO)
        guess_record(bake->guesses, GUESS_SPACE, seen == LEANS_TO_OTHER);
    if (stated == SPACE_AUTO && seen == LEANS_TO_OTHER)
        diag_note(diag, "the normals of its rotated frames were not turned with them, and are read "
                        "so; state normal.space=sprite to silence this");
    else if (stated != SPACE_AUTO && seen != LEANS_NOWHERE &&
             (seen == LEANS_TO_OTHER) != (stated == SPACE_SPRITE))
        diag_note(diag, "the normals of its rotated frames fit normal.space=%s; try that",
                  seen == LEANS_TO_OTHER ? "sprite" : "sheet");
}

bool normal_convention_find(const struct bake *bake, struct normal_convention *found,
                            struct diag *diag)
{
    const struct map_source *map = &bake->art->maps[MAP_NORMAL];
    *found = (struct normal_convention){.green_is_down = bake->look->normal.green == GREEN_DOWN};
    if (map->source->scene && map->source->scene->camera.has_rotation)
        return true; /* we brought them into view space ourselves */
    if (map->was_discovered) {
        if (!check_holds_normals(bake, diag))
            return false;
        guess_record(bake->guesses, GUESS_NORMALS, true);
    }
    bool asks_space = has_rotated_frames(bake->layout);
    struct axes_tally tally = {.is_mirrored = bake->look->normal.red == RED_LEFT};
    if (!measure_axes(bake, asks_space, &tally, diag))
        return false;
    if (asks_space)
        report_space(bake, &tally, diag);
    found->is_left_upright = is_left_upright(bake, &tally);

    enum leaning green = stated_green(bake);
    if (green == LEANS_NOWHERE &&
        (green = axes_green(&tally, found->is_left_upright)) == LEANS_TO_OTHER)
        diag_note(diag, "green points down in its normal map, and is read so; state normal.green "
                        "to overrule or silence this");
    found->green_is_down = green == LEANS_TO_OTHER;
    if (bake->look->normal.green == GREEN_AUTO)
        guess_record(bake->guesses, GUESS_GREEN, found->green_is_down);
    return true;
}
