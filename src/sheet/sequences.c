#include "sheet/sequences.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"

enum { MOST_DIGITS = 9 };

struct numbered_name name_split_number(const char *name)
{
    const char *end = path_extension(name);
    if (*end && !isalpha((unsigned char)end[strlen(end) - 1]))
        end += strlen(end); /* walk.001 ends in a number, not in an extension */
    end -= end > name && (end[-1] == ']' || end[-1] == ')');
    const char *start = end;
    while (start > name && isdigit((unsigned char)start[-1]))
        start--;
    if (start == end || end - start > MOST_DIGITS)
        return (struct numbered_name){(int)strlen(name), -1};
    int number = (int)strtol(start, NULL, 10);
    if (start > name && start[-1] == '[')
        return (struct numbered_name){(int)(start - 1 - name), number};
    while (start > name && strchr(" _-.(/#:", start[-1]))
        start--;
    return (struct numbered_name){(int)(start - name), number};
}

struct member {
    struct listed_frame listed;
    struct numbered_name name;
    int position; /* in the timeline as it was */
    int leader;   /* the earliest position in its sequence */
    int length;   /* of its sequence, or 0 if it is in none */
};

static bool is_numbered(const struct member *member)
{
    return member->name.number >= 0 && member->name.stem_length > 0;
}

/* One frame in libGDX's manner, walk[0], is meant as an animation. */
static bool has_index(const struct member *member)
{
    return is_numbered(member) && member->listed.frame.name[member->name.stem_length] == '[';
}

/* Each frame without a number is a stem of its own. */
static int compare_stems(const void *first, const void *second)
{
    const struct member *a = first, *b = second;
    if (is_numbered(a) != is_numbered(b))
        return is_numbered(a) - is_numbered(b);
    if (!is_numbered(a))
        return a->position - b->position;
    if (a->name.stem_length != b->name.stem_length)
        return a->name.stem_length - b->name.stem_length;
    return memcmp(a->listed.frame.name, b->listed.frame.name, a->name.stem_length);
}

static int compare_places(const void *first, const void *second)
{
    const struct member *a = first, *b = second;
    if (a->leader != b->leader)
        return a->leader - b->leader;
    return a->name.number != b->name.number ? a->name.number - b->name.number
                                            : a->position - b->position;
}

static void find_sequences(struct member *members, int count)
{
    qsort(members, count, sizeof *members, compare_stems);
    for (int first = 0, end = 0; first < count; first = end) {
        int leader = count;
        for (; end < count && compare_stems(&members[first], &members[end]) == 0; end++)
            leader = min_int(leader, members[end].position);
        bool is_sequence = end - first > 1 || has_index(&members[first]);
        for (int i = first; i < end; i++) {
            members[i].leader = is_sequence ? leader : members[i].position;
            members[i].length = is_sequence ? end - first : 0;
        }
    }
    qsort(members, count, sizeof *members, compare_places);
}

static bool add_tag(struct timeline *timeline, const struct member *member, int first,
                    struct diag *diag)
{
    char *stem = memory_printf(diag, "%.*s", member->name.stem_length, member->listed.frame.name);
    struct tag tag = {.name = stem, .first = first, .last = first + member->length - 1};
    bool ok = stem && timeline_add_tag(timeline, tag, diag);
    free(stem);
    return ok;
}

bool timeline_tag_sequences(struct timeline *timeline, struct diag *diag)
{
    int count = timeline->frame_count;
    if (count == 0)
        return true;
    struct member *members = memory_alloc(count, sizeof *members, diag);
    if (!members)
        return false;
    for (int i = 0; i < count; i++) {
        const char *name = timeline->frames[i].frame.name;
        members[i] = (struct member){timeline->frames[i], name_split_number(name ? name : ""),
                                     .position = i};
    }
    find_sequences(members, count);
    for (int i = 0; i < count; i++)
        timeline->frames[i] = members[i].listed;
    bool ok = true;
    for (int i = 0; ok && i < count; i += max_int(members[i].length, 1))
        ok = members[i].length == 0 || add_tag(timeline, &members[i], i, diag);
    free(members);
    return ok;
}
