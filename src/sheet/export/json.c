/* Aseprite's JSON hash, with PixiJS's "animations" beside it. A frame without a name is called by
 * its number, which is how Phaser's createFromAseprite() looks frames up. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "sheet/export/listing.h"
#include "sheet/formats/json.h"

/* As keys, these would break the engines' own tables. */
static const char *const reserved_names[] = {"__BASE", "__proto__", "hasOwnProperty"};

static bool name_frames(struct export_listing *listing, const char **names, struct diag *diag)
{
    for (size_t i = 0; i < COUNT_OF(reserved_names); i++)
        if (!name_set_claim(&listing->frame_names, reserved_names[i], diag))
            return false;
    for (int i = 0; i < listing->timeline->frame_count; i++) {
        char number[16];
        snprintf(number, sizeof number, "%d", i);
        const char *name = listing->timeline->frames[i].frame.name;
        if (!(names[i] = name_set_claim(&listing->frame_names, name ? name : number, diag)))
            return false;
    }
    return true;
}

static void write_rect(FILE *stream, const char *key, struct rect rect)
{
    fprintf(stream, "\"%s\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}", key, rect.x, rect.y,
            rect.width, rect.height);
}

static void start_item(FILE *stream, int number)
{
    fputs(number ? ",\n    " : "\n    ", stream);
}

/* PixiJS reads "anchor" and "borders"; Phaser "scale9Borders"; most others "pivot". */
static void write_landmarks(const struct landmarks *marks, const struct placement *at, FILE *stream)
{
    static const char *const pivot_keys[] = {"pivot", "anchor"};
    for (size_t i = 0; marks->has_pivot && i < COUNT_OF(pivot_keys); i++)
        fprintf(stream, ", \"%s\": {\"x\": %.6g, \"y\": %.6g}", pivot_keys[i],
                (double)marks->pivot[0] / at->full_width,
                (double)marks->pivot[1] / at->full_height);
    if (!marks->borders.is_set)
        return;
    const int *x = marks->borders.sides[0], *y = marks->borders.sides[1];
    fprintf(stream, ", \"borders\": {\"left\": %d, \"top\": %d, \"right\": %d, \"bottom\": %d}, ",
            x[0], y[0], x[1], y[1]);
    write_rect(
        stream, "scale9Borders",
        (struct rect){x[0], y[0], at->full_width - x[0] - x[1], at->full_height - y[0] - y[1]});
}

static void write_frame(const struct export_listing *listing, int frame, FILE *stream)
{
    const struct placement *at = &listing->atlas->placements[frame];
    fputs(": {", stream);
    write_rect(stream, "frame", at->rect);
    fprintf(stream, ", \"rotated\": false, \"trimmed\": %s, ",
            placement_is_trimmed(at) ? "true" : "false");
    write_rect(stream, "spriteSourceSize",
               (struct rect){at->left, at->top, at->rect.width, at->rect.height});
    fprintf(stream, ", \"sourceSize\": {\"w\": %d, \"h\": %d}, \"duration\": %.0f", at->full_width,
            at->full_height, fmax(export_listing_milliseconds(listing, frame), 1));
    write_landmarks(&listing->timeline->frames[frame].landmarks, at, stream);
    fputc('}', stream);
}

/* Where there are tags, the frames between them are no animation. */
static int count_animations(const struct export_listing *listing)
{
    return listing->timeline->tag_count ? listing->timeline->tag_count : listing->animation_count;
}

static void write_animations(const struct export_listing *listing, const char **names, FILE *stream)
{
    for (int i = 0; i < count_animations(listing); i++) {
        struct tag loop = listing->animations[i];
        loop.plays = 0; /* the game says how often */
        start_item(stream, i);
        json_write_string(stream, loop.name);
        for (int step = 0; step < animation_length(&loop); step++) {
            fputs(step ? ", " : ": [", stream);
            json_write_string(stream, names[animation_frame(&loop, step)]);
        }
        fputc(']', stream);
    }
}

static void write_tags(const struct export_listing *listing, FILE *stream)
{
    for (int i = 0; i < count_animations(listing); i++) {
        const struct tag *tag = &listing->animations[i];
        start_item(stream, i);
        fputs("  {\"name\": ", stream);
        json_write_string(stream, tag->name);
        fprintf(stream, ", \"from\": %d, \"to\": %d, \"direction\": \"%s\"", tag->first, tag->last,
                json_direction_names[tag->direction]);
        if (tag->plays)
            fprintf(stream, ", \"repeat\": \"%d\"", tag->plays);
        fputc('}', stream);
    }
}

static void write_slice_key(const struct slice_key *key, int pad, FILE *stream)
{
    fprintf(stream, "{\"frame\": %d, ", key->frame);
    write_rect(stream, "bounds", rect_move(key->bounds, pad, pad));
    if (key->has_center) {
        fputs(", ", stream);
        write_rect(stream, "center", key->center);
    }
    if (key->has_pivot)
        fprintf(stream, ", \"pivot\": {\"x\": %d, \"y\": %d}", key->pivot_x, key->pivot_y);
    fputc('}', stream);
}

/* Two slices may have one name; the second then starts over in time. */
static bool goes_on(const struct slice_key *before, const struct slice_key *key)
{
    return strcmp(before->name, key->name) == 0 && key->frame > before->frame;
}

static void write_slices(const struct export_listing *listing, FILE *stream)
{
    const struct slice_key *keys = listing->timeline->slices;
    for (int first = 0, end = 0; first < listing->timeline->slice_count; first = end) {
        start_item(stream, first);
        fputs("  {\"name\": ", stream);
        json_write_string(stream, keys[first].name);
        do {
            fputs(end > first ? ", " : ", \"keys\": [", stream);
            write_slice_key(&keys[end++], listing->atlas->pad, stream);
        } while (end < listing->timeline->slice_count && goes_on(&keys[end - 1], &keys[end]));
        fputs("]}", stream);
    }
}

static void write_meta(const struct export_listing *listing, FILE *stream)
{
    const struct bitmap *page = &listing->atlas->pages[0];
    fputs("    \"app\": \"celbake\",\n    \"image\": ", stream);
    json_write_string(stream, listing->options->page_names[0]);
    fprintf(stream,
            ",\n    \"format\": \"RGBA8888\",\n    \"size\": {\"w\": %d, \"h\": %d},\n"
            "    \"scale\": \"1\",\n",
            page->width, page->height);
    if (listing->options->is_premultiplied)
        fputs("    \"premultipliedAlpha\": true,\n", stream);
    fputs("    \"frameTags\": [", stream);
    write_tags(listing, stream);
    fputs("\n    ],\n    \"slices\": [", stream);
    write_slices(listing, stream);
    fputs("\n    ]\n", stream);
}

static bool write_json(struct export_listing *listing, FILE *stream, struct diag *diag)
{
    const char **names = memory_alloc(listing->timeline->frame_count, sizeof *names, diag);
    bool ok = names && name_frames(listing, names, diag);
    if (ok) {
        fputs("{\n  \"frames\": {", stream);
        for (int i = 0; i < listing->timeline->frame_count; i++) {
            start_item(stream, i);
            json_write_string(stream, names[i]);
            write_frame(listing, i, stream);
        }
        fputs("\n  },\n  \"animations\": {", stream);
        write_animations(listing, names, stream);
        fputs("\n  },\n  \"meta\": {\n", stream);
        write_meta(listing, stream);
        fputs("  }\n}\n", stream);
    }
    free(names);
    return ok;
}

const struct export_format json_export = {
    .extension = ".json",
    .description = "Aseprite's JSON hash, for Phaser and PixiJS",
    .page_side = LARGEST_TEXTURE_SIDE,
    .forbidden = "",
    .holds = HOLDS_PIVOTS | HOLDS_BORDERS | HOLDS_SLICES,
    .write = write_json,
};
