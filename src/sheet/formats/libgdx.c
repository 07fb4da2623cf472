/* The .atlas files of libGDX and Spine, in the old syntax (xy, size, orig, offset) and the new
 * (bounds, offsets). A rotated frame was turned anticlockwise, its size is given upright, and its
 * offset counts from the bottom left.
 *
 * The text is a series of blocks: a name, then "key: values" lines. Officially a blank line starts
 * a page. Here a block's keys have the first word, so stray blank lines do no harm. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "sheet/contents.h"

/* A line that is not blank, without the spaces around its parts. Empty at the end of the text. */
struct line {
    struct span all, key, value;
    bool has_colon, is_indented, follows_blank;
};

struct block {
    struct line name;
    int end; /* of its last line */
    bool has_page_key, has_frame_key;
};

struct number_list {
    const char *key;
    int count;
    enum meaning meanings[4];
};

static const struct number_list page_size = {"size", 2, {FIELD_PAGE_WIDTH, FIELD_PAGE_HEIGHT}};
static const struct number_list frame_lists[] = {
    {"xy", 2, {FIELD_X, FIELD_Y}},
    {"size", 2, {FIELD_WIDTH, FIELD_HEIGHT}},
    {"bounds", 4, {FIELD_X, FIELD_Y, FIELD_WIDTH, FIELD_HEIGHT}},
    {"orig", 2, {FIELD_FULL_WIDTH, FIELD_FULL_HEIGHT}},
    {"offset", 2, {FIELD_LEFT, FIELD_BOTTOM}},
    {"offsets", 4, {FIELD_LEFT, FIELD_BOTTOM, FIELD_FULL_WIDTH, FIELD_FULL_HEIGHT}},
    {"origin", 2, {FIELD_INSET, FIELD_INSET}},
    {"split", 4, {FIELD_INSET, FIELD_INSET, FIELD_INSET, FIELD_INSET}},
    {"pad", 4, {FIELD_INSET, FIELD_INSET, FIELD_INSET, FIELD_INSET}},
};

static int length_of(struct span span)
{
    return span.end - span.start;
}

static bool is_space(char c)
{
    return c == ' ' || c == '\t';
}

static struct span trimmed(const char *text, int start, int end)
{
    while (start < end && is_space(text[start]))
        start++;
    while (end > start && is_space(text[end - 1]))
        end--;
    return (struct span){start, end};
}

static bool says(const char *text, struct span span, const char *word)
{
    size_t length = length_of(span);
    return strlen(word) == length && strncasecmp(text + span.start, word, length) == 0;
}

static struct line line_after(const char *text, int at)
{
    int start = at + (int)strspn(text + at, " \t\r\n"), breaks = 0;
    for (int i = at; i < start; i++)
        breaks += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    int end = start + (int)strcspn(text + start, "\r\n");
    int colon = start + (int)strcspn(text + start, ":\r\n");
    return (struct line){
        .all = trimmed(text, start, end),
        .key = trimmed(text, start, colon),
        .value = trimmed(text, min_int(colon + 1, end), end),
        /* A colon before a slash ends the drive of a Windows path. */
        .has_colon = colon < end && text[colon + 1] != '\\' && text[colon + 1] != '/',
        .is_indented = start > 0 && is_space(text[start - 1]),
        .follows_blank = breaks > 1,
    };
}

static bool is_page_key(const char *text, struct span key)
{
    return says(text, key, "format") || says(text, key, "filter") || says(text, key, "repeat") ||
           says(text, key, "pma");
}

static bool is_frame_key(const char *text, struct span key)
{
    return says(text, key, "xy") || says(text, key, "bounds") || says(text, key, "orig") ||
           says(text, key, "offsets") || says(text, key, "rotate") || says(text, key, "index");
}

/* A name may hold a colon too, as walk:0 does, where the indented lines below set it off. */
static bool is_property(const char *text, struct line line)
{
    if (!line.has_colon)
        return false;
    if (line.is_indented || is_page_key(text, line.key) || is_frame_key(text, line.key))
        return true;
    struct line next = line_after(text, line.all.end);
    return !next.has_colon || !next.is_indented;
}

static struct block block_at(const char *text, struct line name)
{
    struct block block = {.name = name, .end = name.all.end};
    for (struct line line; is_property(text, line = line_after(text, block.end));) {
        block.end = line.all.end;
        block.has_page_key |= is_page_key(text, line.key);
        block.has_frame_key |= is_frame_key(text, line.key);
    }
    return block;
}

static void take_landmark(struct landmarks *marks, const char *key, int place, double value)
{
    struct insets *insets = strcmp(key, "split") == 0 ? &marks->borders
                            : strcmp(key, "pad") == 0 ? &marks->content
                                                      : NULL;
    if (insets) {
        insets->is_set = true;
        insets->sides[place / 2][place % 2] = (int)lround(value);
    } else if (strcmp(key, "origin") == 0) {
        marks->has_pivot = true;
        marks->pivot[place] = (float)value;
    }
}

static bool read_numbers(struct atlas *atlas, struct draft *draft, struct line line,
                         const struct number_list *list, struct diag *diag)
{
    const char *text = atlas->text;
    for (int i = 0, start = line.value.start; i < list->count; i++) {
        int end = start + (int)strcspn(text + start, ",\r\n");
        if ((text[end] == ',') != (i < list->count - 1))
            return atlas_fail(atlas, start, draft ? draft->name : NULL, diag,
                              "%s needs %d numbers with commas between them", list->key,
                              list->count);
        struct span span = trimmed(text, start, end);
        double value = atlas_parse_number(text + span.start, length_of(span));
        bool is_unset = value == -1 && strcmp(list->key, "pad") == 0;
        if (!is_unset &&
            !atlas_add_number(atlas, draft, list->key, list->meanings[i], span, value, diag))
            return false;
        if (draft)
            take_landmark(&draft->landmarks, list->key, i, value);
        start = end + 1;
    }
    if (strcmp(list->key, "split") == 0)
        atlas_keep_three_slice(atlas);
    return true;
}

static bool read_turn(const struct atlas *atlas, struct draft *draft, struct span value,
                      struct diag *diag)
{
    const char *text = atlas->text;
    if (says(text, value, "true") || says(text, value, "90"))
        draft->turn = TURN_ANTICLOCKWISE;
    else if (says(text, value, "270"))
        draft->turn = TURN_CLOCKWISE;
    else if (says(text, value, "180"))
        draft->turn = TURN_HALF;
    else if (!says(text, value, "false") && !says(text, value, "0"))
        return atlas_fail(atlas, value.start, draft->name, diag,
                          "rotate is \"%.*s\", but must be true, false, 0, 90, 180 or 270",
                          min_int(length_of(value), 40), text + value.start);
    return true;
}

static bool read_frame_property(struct atlas *atlas, struct draft *draft, struct line line,
                                struct diag *diag)
{
    if (says(atlas->text, line.key, "rotate"))
        return read_turn(atlas, draft, line.value, diag);
    if (says(atlas->text, line.key, "duration"))
        draft->milliseconds =
            atlas_parse_number(atlas->text + line.value.start, length_of(line.value));
    for (size_t i = 0; i < COUNT_OF(frame_lists); i++)
        if (says(atlas->text, line.key, frame_lists[i].key))
            return read_numbers(atlas, draft, line, &frame_lists[i], diag);
    return true;
}

/* Steps `line`, which starts as the block's name, through its properties. */
static bool next_property(const char *text, const struct block *block, struct line *line)
{
    *line = line_after(text, line->all.end);
    return line->all.start < block->end;
}

/* The frames of an animation share a name and differ by index: they are called run[0], run[1]. */
static char *frame_name(const char *text, const struct block *block, struct diag *diag)
{
    struct span name = block->name.all;
    for (struct line line = block->name; next_property(text, block, &line);)
        if (says(text, line.key, "index") && !says(text, line.value, "-1"))
            return memory_printf(diag, "%.*s[%.*s]", length_of(name), text + name.start,
                                 length_of(line.value), text + line.value.start);
    return memory_printf(diag, "%.*s", length_of(name), text + name.start);
}

/* Marks the end of a block as the place for a further line, which starts with `start`. */
static bool add_line(struct atlas *atlas, enum meaning meaning, const struct block *block,
                     const char *start, struct diag *diag)
{
    char line[32];
    snprintf(line, sizeof line, "%s%s", atlas->text[block->name.all.end] == '\r' ? "\r\n" : "\n",
             start);
    return atlas_add_text(atlas, meaning, (struct span){block->end, block->end}, line, diag);
}

static bool read_frame(struct atlas *atlas, const struct block *block, struct diag *diag)
{
    if (atlas->page_count == 0)
        return atlas_fail(atlas, block->name.all.start, NULL, diag,
                          "a frame comes before any page; start with the image's name");
    char *name = frame_name(atlas->text, block, diag);
    struct draft draft = {.name = name, .at = block->name.all.start};
    draft.has[FIELD_BOTTOM] = true; /* also where no offset is given */
    bool ok = name != NULL;
    for (struct line line = block->name; ok && next_property(atlas->text, block, &line);)
        ok = read_frame_property(atlas, &draft, line, diag);
    if (ok && atlas->skeleton && !(draft.has[FIELD_LEFT] && draft.has[FIELD_FULL_WIDTH]))
        ok = add_line(atlas, FIELD_MISSING_OFFSETS, block, "offsets:", diag);
    struct entry *entry =
        ok ? atlas_add_entry(atlas, &draft, "\"bounds:\", or \"xy:\" and \"size:\"", diag) : NULL;
    if (entry) /* the origin counts from the bottom too */
        entry->landmarks.pivot[1] = (float)entry->full_height - entry->landmarks.pivot[1];
    free(name);
    atlas->pages[atlas->page_count - 1].span.end = block->end;
    return entry != NULL;
}

/* Its readers go by the order of the lines, and would take a further one for a frame. */
static bool has_old_syntax(const char *text, const struct block *page)
{
    struct block frame = block_at(text, line_after(text, page->end));
    for (struct line line = frame.name; next_property(text, &frame, &line);)
        if (says(text, line.key, "xy"))
            return true;
    return false;
}

static bool read_page(struct atlas *atlas, const struct block *block, struct diag *diag)
{
    const char *text = atlas->text;
    struct span span = block->name.all;
    struct atlas_page *page = atlas_add_page(atlas, (struct span){span.start, block->end}, diag);
    char *image = memory_printf(diag, "%.*s", length_of(span), text + span.start);
    bool ok = page && image && atlas_add_text(atlas, FIELD_PAGE_IMAGE, span, image, diag);
    free(image);
    struct line pma = {0};
    for (struct line line = block->name; ok && next_property(text, block, &line);) {
        if (says(text, line.key, "pma"))
            pma = line;
        else if (says(text, line.key, "size"))
            ok = read_numbers(atlas, NULL, line, &page_size, diag);
    }
    if (!ok || (page->is_premultiplied = says(text, pma.value, "true")))
        return ok;
    if (pma.has_colon)
        return atlas_add_text(atlas, FIELD_NOT_PREMULTIPLIED, pma.value, "true", diag);
    if (has_old_syntax(text, block))
        return atlas_add_text(atlas, FIELD_NOT_PREMULTIPLIED, (struct span){block->end, block->end},
                              "", diag);
    return add_line(atlas, FIELD_NOT_PREMULTIPLIED, block, "pma:true", diag);
}

static bool looks_like_atlas(const char *text)
{
    for (struct line line = line_after(text, 0); length_of(line.all);
         line = line_after(text, line.all.end))
        if (line.has_colon && (is_frame_key(text, line.key) || says(text, line.key, "filter")))
            return true;
    return false;
}

static bool read_libgdx(struct atlas *atlas, struct diag *diag)
{
    const char *text = atlas->text;
    atlas->is_other_file = !looks_like_atlas(text);
    if (atlas->is_other_file || !atlas_find_skeleton(atlas, diag))
        return false;
    struct line line = line_after(text, 0);
    while (is_property(text, line)) /* a header, which says nothing about frames */
        line = line_after(text, line.all.end);
    while (length_of(line.all)) {
        struct block block = block_at(text, line);
        bool is_page = !block.has_frame_key &&
                       (block.has_page_key || line.follows_blank || atlas->page_count == 0);
        if (!(is_page ? read_page : read_frame)(atlas, &block, diag))
            return false;
        line = line_after(text, block.end);
    }
    return true;
}

/* There are no escapes: a name is a line, trimmed, and libGDX takes one with a colon for a key. */
static bool write_image_name(const struct atlas *atlas, const char *name, FILE *stream)
{
    (void)atlas;
    int length = (int)strlen(name);
    fputs(name, stream);
    return !strpbrk(name, ":\r\n") && length_of(trimmed(name, 0, length)) == length;
}

const struct atlas_format libgdx_format = {".atlas", read_libgdx, write_image_name};
