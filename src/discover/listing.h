/* The images and atlas files of one folder, indexed by stem and by base name. */
#pragma once

#include "base/string_list.h"
#include "discover/name.h"

struct listed {
    struct name name;
    struct listed *next[KEY_COUNT];
    bool was_read, holds_normals, was_noted;
};

struct listing {
    char *folder; /* "", or ends in a slash */
    bool has_atlas_names;
    size_t short_normal_names; /* how many end as hero_n does */

    struct string_list names;
    struct listed *entries;
    struct listed **buckets; /* KEY_COUNT runs of bucket_count */
    size_t bucket_count;
};

/* Takes over `names`, and leaves that list empty, also when it fails. */
struct listing *listing_new(const char *folder, struct string_list *names, struct diag *diag);

/* Accepts NULL. */
void listing_free(struct listing *listing);

/* The next entry with this key, in any letter case; the first if `after` is NULL. */
struct listed *listing_next(const struct listing *listing, enum name_key which, const char *key,
                            const struct listed *after);
