/* The JSON of Aseprite and TexturePacker: "frames" as a hash or an array beside "meta", or several
 * such pages in "textures". A rotated frame was turned clockwise, and its size is given upright. */
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "sheet/formats/json.h"

/* cJSON does not say where a value stood. The text is valid by now, so a walk beside the tree finds
 * out, and leaves each value's offset in its `valueint`, for which there is no other use. */

static int skip_separators(const char *text, int at)
{
    while (text[at] && ((unsigned char)text[at] <= ' ' || text[at] == ',' || text[at] == ':'))
        at++;
    return at;
}

static int skip_string(const char *text, int at)
{
    for (at++; text[at] != '"'; at++)
        at += text[at] == '\\';
    return at + 1;
}

/* Marks `value`, which starts at `at`, and all within it. Returns where it ends. */
static int mark_offsets(cJSON *value, const char *text, int at)
{
    value->valueint = at;
    if (cJSON_IsString(value))
        return skip_string(text, at);
    if (!cJSON_IsObject(value) && !cJSON_IsArray(value))
        return at + (int)strspn(text + at, "0123456789+-.Eaeflnrstu");
    at = skip_separators(text, at + 1);
    for (cJSON *child = value->child; child; child = child->next) {
        if (cJSON_IsObject(value))
            at = skip_separators(text, skip_string(text, at));
        at = skip_separators(text, mark_offsets(child, text, at));
    }
    return at + 1;
}

static struct span span_of(const struct atlas *atlas, cJSON *value)
{
    return (struct span){value->valueint, mark_offsets(value, atlas->text, value->valueint)};
}

cJSON *json_member(const cJSON *object, const char *key)
{
    cJSON *found = NULL;
    for (cJSON *child = cJSON_IsObject(object) ? object->child : NULL; child; child = child->next)
        if (strcasecmp(child->string, key) == 0)
            found = child;
    return cJSON_IsNull(found) ? NULL : found;
}

/* The members of `object` that are numbers of the atlas. */
struct group {
    const char *object;
    const char *keys[4];
    enum meaning meanings[4];
};

static const struct group frame_groups[] = {
    {"frame", {"x", "y", "w", "h"}, {FIELD_X, FIELD_Y, FIELD_WIDTH, FIELD_HEIGHT}},
    {"spriteSourceSize",
     {"x", "y", "w", "h"},
     {FIELD_LEFT, FIELD_TOP, FIELD_ART_WIDTH, FIELD_ART_HEIGHT}},
    {"sourceSize", {"w", "h"}, {FIELD_FULL_WIDTH, FIELD_FULL_HEIGHT}},
    {"pivot", {"x", "y"}, {FIELD_SHARE_OF_WIDTH, FIELD_SHARE_OF_HEIGHT}},
    {"anchor", {"x", "y"}, {FIELD_SHARE_OF_WIDTH, FIELD_SHARE_OF_HEIGHT}},
    {"scale9Borders", {"x", "y"}, {FIELD_INSET, FIELD_INSET}},
    {"borders",
     {"left", "top", "right", "bottom"},
     {FIELD_INSET, FIELD_INSET, FIELD_INSET, FIELD_INSET}},
};
static const struct group page_size = {"size", {"w", "h"}, {FIELD_PAGE_WIDTH, FIELD_PAGE_HEIGHT}};
static const struct group slice_bounds = {"bounds", {"x", "y"}, {FIELD_INSET, FIELD_INSET}};

static bool read_group(struct atlas *atlas, struct draft *draft, const cJSON *parent,
                       const struct group *group, struct diag *diag)
{
    const cJSON *object = json_member(parent, group->object);
    if (object && !cJSON_IsObject(object))
        return atlas_fail(atlas, object->valueint, draft ? draft->name : NULL, diag,
                          "%s must be an object with \"%s\" and \"%s\"", group->object,
                          group->keys[0], group->keys[1]);
    for (size_t i = 0; object && i < COUNT_OF(group->keys) && group->keys[i]; i++) {
        cJSON *number = json_member(object, group->keys[i]);
        char key[32];
        stpcpy(stpcpy(stpcpy(key, group->object), "."), group->keys[i]);
        if (number && !atlas_add_number(atlas, draft, key, group->meanings[i],
                                        span_of(atlas, number), cJSON_GetNumberValue(number), diag))
            return false;
    }
    return true;
}

static bool read_frame(struct atlas *atlas, const cJSON *frame, int index, struct diag *diag)
{
    char number[16];
    snprintf(number, sizeof number, "%d", index);
    const char *name =
        frame->string ? frame->string : cJSON_GetStringValue(json_member(frame, "filename"));
    const cJSON *rotated = json_member(frame, "rotated");
    struct draft draft = {.name = name ? name : number,
                          .at = frame->valueint,
                          .turn = cJSON_IsTrue(rotated) ? TURN_CLOCKWISE : TURN_NONE,
                          .milliseconds = cJSON_GetNumberValue(json_member(frame, "duration")),
                          .ignores_trim = cJSON_IsFalse(json_member(frame, "trimmed"))};
    if (rotated && !cJSON_IsBool(rotated))
        return atlas_fail(atlas, rotated->valueint, draft.name, diag,
                          "rotated must be true or false");
    for (size_t i = 0; i < COUNT_OF(frame_groups); i++)
        if (!read_group(atlas, &draft, frame, &frame_groups[i], diag))
            return false;
    if (!atlas_add_entry(atlas, &draft, "\"frame\" with \"x\", \"y\", \"w\" and \"h\"", diag))
        return false;
    if (!atlas->mesh_owner && (json_member(frame, "vertices") || json_member(frame, "verticesUV")))
        atlas->mesh_owner = atlas->entries[atlas->entry_count - 1].name;
    return true;
}

/* Aseprite's slices lie in the untrimmed frame. Their centres and pivots count from the slice. */
static bool read_slices(struct atlas *atlas, const cJSON *slices, struct diag *diag)
{
    const cJSON *slice, *key;
    cJSON_ArrayForEach (slice, slices) {
        const cJSON *keys = json_member(slice, "keys");
        cJSON_ArrayForEach (key, keys)
            if (!read_group(atlas, NULL, key, &slice_bounds, diag))
                return false;
    }
    return true;
}

static bool says_premultiplied(const cJSON *meta)
{
    return cJSON_IsTrue(json_member(meta, "premultipliedAlpha")) ||
           cJSON_IsTrue(json_member(meta, "premultiplyAlpha")) ||
           cJSON_IsTrue(json_member(meta, "pma"));
}

static bool read_page(struct atlas *atlas, cJSON *object, const cJSON *meta, bool is_premultiplied,
                      struct diag *diag)
{
    struct atlas_page *page = atlas_add_page(atlas, span_of(atlas, object), diag);
    if (!page)
        return false;
    page->is_premultiplied = is_premultiplied || says_premultiplied(meta);
    cJSON *normal_map =
        json_member(meta, json_member(meta, "normalMap") ? "normalMap" : "normal_map");
    if (normal_map && !atlas_add_normal_map(atlas, span_of(atlas, normal_map), diag))
        return false;
    cJSON *image = json_member(meta, "image"), *frames = json_member(object, "frames"), *frame;
    if (image && !cJSON_IsString(image))
        return atlas_fail(atlas, image->valueint, NULL, diag, "image must be a file's name");
    if (image && !atlas_add_image(atlas, span_of(atlas, image), image->valuestring, diag))
        return false;
    if (!cJSON_IsArray(frames) && !cJSON_IsObject(frames))
        return atlas_fail(atlas, (frames ? frames : object)->valueint, NULL, diag,
                          "a page needs \"frames\", as an array or an object");
    cJSON_ArrayForEach (frame, frames)
        if (!read_frame(atlas, frame, page->entry_count, diag))
            return false;
    return read_group(atlas, NULL, meta, &page_size, diag) &&
           read_slices(atlas, json_member(meta, "slices"), diag);
}

static bool any_has(const cJSON *list, const char *key)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        if (json_member(item, key))
            return true;
    return false;
}

static bool read_pages(struct atlas *atlas, cJSON *root, struct diag *diag)
{
    cJSON *textures = json_member(root, "textures"), *frames = json_member(root, "frames"),
          *texture;
    const cJSON *meta = json_member(root, "meta");
    /* A preset has "frames" too, and a glTF scene has "textures". */
    bool has_pages = cJSON_IsArray(textures) && any_has(textures, "frames");
    atlas->is_other_file = !has_pages && !any_has(frames, "frame") && !(frames && meta);
    if (atlas->is_other_file)
        return false;
    mark_offsets(root, atlas->text, skip_separators(atlas->text, 0));
    if (!has_pages)
        return read_page(atlas, root, meta, false, diag) && json_read_tags(atlas, root, diag);
    bool is_premultiplied = says_premultiplied(meta);
    cJSON_ArrayForEach (texture, textures)
        if (!read_page(atlas, texture, texture, is_premultiplied, diag))
            return false;
    return true;
}

static bool read_json(struct atlas *atlas, struct diag *diag)
{
    cJSON *root = json_parse(atlas->text, file_display_name(atlas->path), diag);
    if (!root) {
        atlas->is_other_file = !strcasestr(atlas->text, "\"frame\"");
        return false;
    }
    bool is_read = read_pages(atlas, root, diag);
    cJSON_Delete(root);
    return is_read;
}

static bool write_image_name(const struct atlas *atlas, const char *name, FILE *stream)
{
    (void)atlas;
    json_write_string(stream, name);
    return true;
}

const struct atlas_format json_format = {".json", read_json, write_image_name};
