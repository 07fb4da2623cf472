/* An albedo and its maps share a base name: the stem without the suffix of a role. A match depends
 * on the folder alone, never on which of its files the run names, so a list of files gives the same
 * outputs however it is split between runs. */
#include "discover/map_matching.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "codec/codec.h"
#include "discover/input.h"
#include "guess/holds_normals.h"

enum { SHORT_SUFFIX = 2, HABIT_NAMES = 256 };

static bool has_role(const struct name *name, enum map_role role)
{
    return name->suffix && name->suffix->role == role;
}

static bool is_map_name(const struct name *name)
{
    return name->suffix && !has_role(name, MAP_ALBEDO) && !has_role(name, MAP_ROLE_COUNT);
}

static bool has_key(const struct name *name, enum name_key which, const char *key)
{
    char own[KEY_BYTES];
    return strcmp(name_key(name, which, own), key) == 0;
}

/* Finds the albedo of a base name: an image with that stem, or with that and a suffix such as
 * _diffuse. */
static const struct listed *find_albedo_named(const struct listing *listing, const char *base,
                                              bool same_case)
{
    for (enum name_key which = 0; which < KEY_COUNT; which++)
        for (struct listed *entry = NULL; (entry = listing_next(listing, which, base, entry));)
            if (entry->name.kind == NAME_IMAGE &&
                (which == KEY_STEM || has_role(&entry->name, MAP_ALBEDO)) &&
                (!same_case || has_key(&entry->name, which, base)))
                return entry;
    return NULL;
}

/* Letter case is ignored, except that A_n.png is not the map of a.png where there is an A.png. */
static struct listed *next_with_base(const struct listing *listing, const char *base,
                                     struct listed *entry)
{
    char own[KEY_BYTES];
    do
        entry = listing_next(listing, KEY_BASE, base, entry);
    while (entry && strcmp(name_key(&entry->name, KEY_BASE, own), base) != 0 &&
           find_albedo_named(listing, own, true));
    return entry;
}

static bool has_extension(const struct name *name, const char *extension)
{
    return strcasecmp(name->text + name->stem_length, extension) == 0;
}

/* Normals in world space count, and so does a file that is not read here: baking names what is
 * wrong with those. */
static bool read_normals(const struct listing *listing, struct listed *entry, struct diag *diag)
{
    if (entry->was_read)
        return true;
    enum normal_content content = HOLDS_NORMALS;
    if (entry->name.kind == NAME_IMAGE && !has_extension(&entry->name, ".exr")) {
        struct diag own = {0};
        char *path = path_join(listing->folder, entry->name.text, &own);
        struct row_source *source = path ? codec_open(path, &own) : NULL;
        if (!source || !source_normal_content(source, &content, &own))
            content = HOLDS_NORMALS;
        source_close(source);
        free(path);
        if (own.error_number == ENOMEM)
            return memory_fail(diag);
    }
    entry->was_read = true;
    entry->holds_normals = content != HOLDS_PICTURE;
    return true;
}

static bool has_normal_map(const struct listing *listing, const char *base, bool *answer,
                           struct diag *diag)
{
    for (struct listed *entry = NULL; !*answer && (entry = next_with_base(listing, base, entry));) {
        if (has_role(&entry->name, MAP_NORMAL) && !read_normals(listing, entry, diag))
            return false;
        *answer = entry->holds_normals;
    }
    return true;
}

/* Whether two of walk_n, walk_e, walk_s and walk_w exist, which leaves no doubt about either. */
static bool is_compass(const struct listing *listing, const char *base)
{
    int points = 0;
    for (struct listed *entry = NULL; (entry = next_with_base(listing, base, entry));)
        points += entry->name.suffix->hints_at_compass || entry->name.suffix->needs_proof;
    return points >= 2;
}

/* Looking into each file of a large batch would hold up its start. Where hundreds end in _n, that
 * is how the folder names its maps, and one with no other letter beside it is believed until it is
 * baked: if it holds no normals, an error names it then. */
static bool follows_habit(const struct listing *listing, const char *base)
{
    int letters = 0;
    for (struct listed *entry = NULL; (entry = next_with_base(listing, base, entry));)
        letters += entry->name.suffix->length == 1 && !has_role(&entry->name, MAP_ALBEDO);
    return listing->short_normal_names >= HABIT_NAMES && letters <= 1;
}

static void note_doubt(const struct listing *listing, struct listed *entry, const char *base,
                       bool is_map, struct diag *diag)
{
    const char *text = entry->name.text, *role = map_role_names[entry->name.suffix->role];
    if (entry->was_noted || (!is_map && is_compass(listing, base)))
        return;
    entry->was_noted = true;
    if (is_map)
        diag_note(diag, "%s is taken as a map, for %s; if it is a sprite, rename it", text, role);
    else if (has_role(&entry->name, MAP_NORMAL))
        diag_note(diag, "%s holds no normals, so it is taken as a sprite; -n makes it a map", text);
    else
        diag_note(diag,
                  "%s has no normal map beside it, so it is taken as a sprite; --map %s=FILE "
                  "makes it a map",
                  text, role);
}

/* Whether a file that is named like a map of `base` is one. A short suffix is often something else:
 * a compass point, a letter of an alphabet, a piece of a game. */
static bool confirm_map(const struct listing *listing, struct listed *entry, const char *base,
                        bool has_normals, bool *is_map, struct diag *diag)
{
    const struct suffix *suffix = entry->name.suffix;
    *is_map = true;
    if (suffix->needs_proof ? follows_habit(listing, base) : suffix->length > SHORT_SUFFIX)
        return true;
    if (suffix->needs_proof) {
        if (!read_normals(listing, entry, diag))
            return false;
        has_normals = *is_map = entry->holds_normals;
    } else if (!has_normal_map(listing, base, &has_normals, diag)) {
        return false;
    } else {
        *is_map = has_normals || suffix->length > 1;
    }
    if (!has_normals)
        note_doubt(listing, entry, base, *is_map, diag);
    return true;
}

/* Of two files for one role, the one that ranks higher is taken. */
static int rank_of(const struct name *name)
{
    bool is_usual =
        has_extension(name, ".png") || has_extension(name, ".jpg") || has_extension(name, ".jpeg");
    return 4 * (name->kind == NAME_IMAGE) + 2 * is_usual + (name->green_sign > 0);
}

struct map_search {
    const struct listing *listing;
    const struct name *albedo;
    enum map_role role;
    bool has_normals;
    const struct listed *found, *rival; /* of equal rank */
};

static bool refuse_two(const struct map_search *search, struct diag *diag)
{
    const char *a = search->found->name.text, *b = search->rival->name.text;
    const char *role = map_role_names[search->role];
    return diag_fail(diag, "%s%s: both %s and %s could be its %s map; choose with --map %s=FILE",
                     search->listing->folder, search->albedo->text, strcmp(a, b) < 0 ? a : b,
                     strcmp(a, b) < 0 ? b : a, role, role);
}

static bool search_base(struct map_search *search, const char *base, struct diag *diag)
{
    for (struct listed *entry = NULL; (entry = next_with_base(search->listing, base, entry));) {
        bool is_map;
        if (!has_role(&entry->name, search->role))
            continue;
        if (!confirm_map(search->listing, entry, base, search->has_normals, &is_map, diag))
            return false;
        int lead = search->found ? rank_of(&entry->name) - rank_of(&search->found->name) : 1;
        if (!is_map || lead < 0)
            continue;
        search->rival = lead == 0 ? search->found : NULL;
        search->found = entry;
    }
    return true;
}

/* Whether a name such as tower_base.png is a base name itself. It is if it has maps of its own
 * (tower_base_n.png), and tower.png exists to take tower_n.png. */
static bool is_base_name(const struct listing *listing, const char *stem, const char *base)
{
    bool has_maps = false, has_rival = false;
    for (struct listed *entry = NULL; (entry = next_with_base(listing, stem, entry));)
        has_maps |= is_map_name(&entry->name);
    for (struct listed *entry = NULL; (entry = listing_next(listing, KEY_STEM, base, entry));)
        has_rival |= entry->name.kind == NAME_IMAGE;
    return has_maps && has_rival;
}

bool match_map(const struct listing *listing, const struct name *albedo, enum map_role role,
               bool has_normals, const struct listed **map, struct diag *diag)
{
    struct map_search search = {listing, albedo, role, .has_normals = has_normals};
    char stem[KEY_BYTES], base[KEY_BYTES];
    bool ok = search_base(&search, name_key(albedo, KEY_STEM, stem), diag);
    if (ok && has_role(albedo, MAP_ALBEDO) &&
        !is_base_name(listing, stem, name_key(albedo, KEY_BASE, base)))
        ok = search_base(&search, base, diag);
    /* A map that cannot be read is better refused by name than passed over. */
    *map = search.found;
    return ok &&
           (!search.rival || search.found->name.kind != NAME_IMAGE || refuse_two(&search, diag));
}

static struct listed *entry_of(const struct listing *listing, const struct name *name)
{
    char stem[KEY_BYTES];
    struct listed *entry = NULL;
    name_key(name, KEY_STEM, stem);
    do
        entry = listing_next(listing, KEY_STEM, stem, entry);
    while (entry && strcmp(entry->name.text, name->text) != 0);
    return entry;
}

bool match_albedo(const struct listing *listing, const struct name *map, bool checks_normals,
                  const struct listed **albedo, struct diag *diag)
{
    char base[KEY_BYTES];
    *albedo = NULL;
    struct listed *entry = is_map_name(map) ? entry_of(listing, map) : NULL;
    const struct listed *head =
        entry ? find_albedo_named(listing, name_key(map, KEY_BASE, base), false) : NULL;
    if (!head)
        return true;
    /* A map has no maps: its image is never baked, and this file would be lost with it. */
    const struct listed *above;
    if (!match_albedo(listing, &head->name, checks_normals, &above, diag))
        return false;
    bool is_map = !above;
    if (is_map && !confirm_map(listing, entry, base, false, &is_map, diag))
        return false;
    if (is_map && checks_normals && has_role(map, MAP_NORMAL)) {
        if (!read_normals(listing, entry, diag))
            return false;
        is_map = entry->holds_normals;
    }
    *albedo = is_map ? head : NULL;
    return true;
}
