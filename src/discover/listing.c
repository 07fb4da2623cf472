/* Hashed and not sorted, because a run on one sprite pays for the whole of a large folder. */
#include "discover/listing.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* FNV-1a, blind to the bit that tells a letter's case. */
static struct listed **bucket_of(const struct listing *listing, enum name_key which,
                                 const char *key)
{
    uint32_t hash = 2166136261U;
    for (; *key; key++)
        hash = (hash ^ ((unsigned char)*key | 0x20)) * 16777619U;
    return &listing->buckets[which * listing->bucket_count + hash % listing->bucket_count];
}

static void link_entry(struct listing *listing, struct listed *entry, enum name_key which)
{
    char key[KEY_BYTES];
    struct listed **bucket = bucket_of(listing, which, name_key(&entry->name, which, key));
    entry->next[which] = *bucket;
    *bucket = entry;
}

static void index_names(struct listing *listing)
{
    for (size_t i = 0; i < listing->names.count; i++) {
        struct listed *entry = &listing->entries[i];
        *entry = (struct listed){.name = name_parse(listing->names.items[i])};
        if (entry->name.kind == NAME_OTHER)
            continue;
        listing->has_atlas_names |= entry->name.kind == NAME_ATLAS;
        link_entry(listing, entry, KEY_STEM);
        if (entry->name.suffix) {
            link_entry(listing, entry, KEY_BASE);
            listing->short_normal_names += entry->name.suffix->needs_proof;
        }
    }
}

struct listing *listing_new(const char *folder, struct string_list *names, struct diag *diag)
{
    struct listing *listing = memory_zeroed(1, sizeof *listing, diag);
    if (!listing) {
        string_list_free(names);
        return NULL;
    }
    listing->names = *names;
    *names = (struct string_list){0};
    listing->bucket_count = listing->names.count | 1;
    listing->folder = memory_printf(diag, "%s", folder);
    listing->entries = memory_alloc(listing->names.count, sizeof(struct listed), diag);
    listing->buckets = memory_zeroed(KEY_COUNT * listing->bucket_count, sizeof(void *), diag);
    if (!listing->folder || !listing->entries || !listing->buckets) {
        listing_free(listing);
        return NULL;
    }
    index_names(listing);
    return listing;
}

void listing_free(struct listing *listing)
{
    if (!listing)
        return;
    string_list_free(&listing->names);
    free(listing->folder);
    free(listing->entries);
    free(listing->buckets);
    free(listing);
}

struct listed *listing_next(const struct listing *listing, enum name_key which, const char *key,
                            const struct listed *after)
{
    char other[KEY_BYTES];
    struct listed *entry = after ? after->next[which] : *bucket_of(listing, which, key);
    while (entry && strcasecmp(name_key(&entry->name, which, other), key) != 0)
        entry = entry->next[which];
    return entry;
}
