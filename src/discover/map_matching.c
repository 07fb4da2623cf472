/* An albedo and its maps share a base name: the stem without the suffix of a role. A match depends
 * on the folder alone, never on which of its files the run names, so a list of files gives the same
 * outputs however it is split between runs. */
#include "discover/map_matching.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "codec/codec.h"
#include "discover/input.h"
#include "guess/holds_normals.h"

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

static bool read_normals(const struct listing *listing, struct listed *entry, struct diag *diag)
{
    if (entry->was_read)
        return true;
    char *path = path_join(listing->folder, entry->name.text, diag);
    struct row_source *source = path ? codec_open(path, diag) : NULL;
    entry->was_read = source && source_holds_normals(source, &entry->holds_normals, diag);
    source_close(source);
    free(path);
    return entry->was_read;
}

/* Whether one-letter suffixes are compass directions, as in walk_n and walk_e, and so mark no maps.
 */
static bool letters_are_compass(const struct listing *listing, const char *base, bool *answer,
                                struct diag *diag)
{
    *answer = false;
    for (struct listed *entry = NULL; (entry = next_with_base(listing, base, entry));)
        *answer |= entry->name.suffix->hints_at_compass;
    for (struct listed *entry = NULL; *answer && (entry = next_with_base(listing, base, entry));) {
        if (!has_role(&entry->name, MAP_NORMAL) || entry->name.kind != NAME_IMAGE)
            continue;
        if (!read_normals(listing, entry, diag))
            return false;
        *answer = !entry->holds_normals;
    }
    return true;
}

struct map_search {
    const struct listing *listing;
    const struct name *albedo;
    enum map_role role;
    bool has_normals;
    const struct listed *found, *foreign;
};

static bool refuse_two(const struct map_search *search, const struct listed *other,
                       struct diag *diag)
{
    const char *a = search->found->name.text, *b = other->name.text;
    const char *role = map_role_names[search->role];
    return diag_fail(diag, "%s%s: both %s and %s could be its %s map; choose with --map %s=FILE",
                     search->listing->folder, search->albedo->text, strcmp(a, b) < 0 ? a : b,
                     strcmp(a, b) < 0 ? b : a, role, role);
}

static bool search_base(struct map_search *search, const char *base, struct diag *diag)
{
    for (struct listed *entry = NULL; (entry = next_with_base(search->listing, base, entry));) {
        bool is_sprite = false;
        if (!has_role(&entry->name, search->role))
            continue;
        if (entry->name.suffix->length == 1 && !search->has_normals &&
            !letters_are_compass(search->listing, base, &is_sprite, diag))
            return false;
        if (is_sprite)
            continue;
        if (entry->name.kind == NAME_FOREIGN_IMAGE)
            search->foreign = entry;
        else if (search->found)
            return refuse_two(search, entry, diag);
        else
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
    *map = search.found ? search.found : search.foreign;
    return ok;
}

static bool lacks_normals(const struct listing *listing, const struct name *map, bool *answer,
                          struct diag *diag)
{
    char stem[KEY_BYTES];
    name_key(map, KEY_STEM, stem);
    for (struct listed *entry = NULL; (entry = listing_next(listing, KEY_STEM, stem, entry));) {
        if (entry->name.kind != NAME_IMAGE || strcmp(entry->name.text, map->text) != 0)
            continue;
        if (!read_normals(listing, entry, diag))
            return false;
        *answer = !entry->holds_normals;
    }
    return true;
}

bool match_albedo(const struct listing *listing, const struct name *map, bool checks_normals,
                  const struct listed **albedo, struct diag *diag)
{
    char base[KEY_BYTES];
    bool is_sprite = false;
    *albedo = NULL;
    if (!is_map_name(map) || map->kind == NAME_OTHER)
        return true;
    const struct listed *head = find_albedo_named(listing, name_key(map, KEY_BASE, base), false);
    if (head && map->suffix->length == 1 && !letters_are_compass(listing, base, &is_sprite, diag))
        return false;
    if (head && !is_sprite && checks_normals && has_role(map, MAP_NORMAL) &&
        !lacks_normals(listing, map, &is_sprite, diag))
        return false;
    *albedo = is_sprite ? NULL : head;
    return true;
}
