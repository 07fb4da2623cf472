/* A SpriteFrames resource of Godot 4. Each frame is an AtlasTexture, whose margin gives back what
 * was trimmed. An animation only plays forwards, once or for ever, so other ways are written out. A
 * page's path is relative, which Godot takes from the resource's folder, wherever in a project that
 * is. Strings have the escapes of JSON. */
#include <math.h>

#include "base/json.h"
#include "sheet/export/listing.h"

static void write_textures(const struct export_listing *listing, FILE *stream)
{
    const struct exported_atlas *atlas = listing->atlas;
    for (int page = 0; page < atlas->page_count; page++) {
        fputs("[ext_resource type=\"Texture2D\" path=", stream);
        json_write_string(stream, listing->options->page_names[page]);
        fprintf(stream, " id=\"%d\"]\n", page + 1);
    }
    for (int frame = 0; frame < listing->timeline->frame_count; frame++) {
        const struct placement *at = &atlas->placements[frame];
        const char *name = listing->timeline->frames[frame].frame.name;
        fprintf(stream, "\n[sub_resource type=\"AtlasTexture\" id=\"AtlasTexture_%d\"]\n", frame);
        if (name) {
            fputs("resource_name = ", stream);
            json_write_string(stream, name);
            fputc('\n', stream);
        }
        fprintf(stream, "atlas = ExtResource(\"%d\")\nregion = Rect2(%d, %d, %d, %d)\n",
                at->page + 1, at->rect.x, at->rect.y, at->rect.width, at->rect.height);
        if (placement_is_trimmed(at))
            fprintf(stream, "margin = Rect2(%d, %d, %d, %d)\n", at->left, at->top,
                    at->full_width - at->rect.width, at->full_height - at->rect.height);
    }
}

/* Godot takes a number without a point for an integer. */
static void write_real(FILE *stream, const char *key, double value)
{
    double rounded = round(value * 1e6) / 1e6;
    fprintf(stream, rounded == floor(rounded) ? "\"%s\": %.1f" : "\"%s\": %.12g", key, rounded);
}

/* A frame lasts its duration over the speed, in seconds. The shortest gets a duration of 1. */
static void write_animation(const struct export_listing *listing, const struct tag *tag,
                            bool is_first, FILE *stream)
{
    double shortest = HUGE_VAL;
    for (int frame = tag->first; frame <= tag->last; frame++)
        shortest = fmin(shortest, export_listing_milliseconds(listing, frame));
    fputs(is_first ? "{\n\"frames\": [" : ", {\n\"frames\": [", stream);
    for (int step = 0; step < animation_length(tag); step++) {
        int frame = animation_frame(tag, step);
        fputs(step ? ", {\n" : "{\n", stream);
        write_real(stream, "duration", export_listing_milliseconds(listing, frame) / shortest);
        fprintf(stream, ",\n\"texture\": SubResource(\"AtlasTexture_%d\")\n}", frame);
    }
    fprintf(stream, "],\n\"loop\": %s,\n\"name\": &", tag->plays ? "false" : "true");
    json_write_string(stream, tag->name);
    fputs(",\n", stream);
    write_real(stream, "speed", 1000 / shortest);
    fputs("\n}", stream);
}

static bool write_godot(struct export_listing *listing, FILE *stream, struct diag *diag)
{
    const struct timeline *timeline = listing->timeline;
    fprintf(stream, "[gd_resource type=\"SpriteFrames\" load_steps=%d format=3]\n\n",
            listing->atlas->page_count + timeline->frame_count + 1);
    write_textures(listing, stream);
    fputs("\n[resource]\nanimations = [", stream);
    int written = 0;
    for (int i = 0; i < listing->animation_count; i++)
        write_animation(listing, &listing->animations[i], written++ == 0, stream);
    /* A frame can be shown only through an animation, so a still is one of its own. */
    for (int frame = 0; frame < timeline->frame_count; frame++) {
        if (!listing->is_still[frame])
            continue;
        const char *name =
            name_set_claim(&listing->animation_names, timeline->frames[frame].frame.name, diag);
        if (!name)
            return false;
        write_animation(listing, &(struct tag){name, .first = frame, .last = frame}, written++ == 0,
                        stream);
    }
    fputs("]\n", stream);
    return true;
}

const struct export_format godot_export = {
    .extension = ".tres",
    .description = "a SpriteFrames of Godot 4",
    .has_pages = true,
    .page_side = SAFE_TEXTURE_SIDE,
    .forbidden = "",
    .untagged = "default",
    .write = write_godot,
};
