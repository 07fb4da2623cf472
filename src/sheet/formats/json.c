/* The JSON of Aseprite and TexturePacker: "frames" as a hash or an array beside "meta", or several
 * such pages in "textures". A rotated frame was turned clockwise, and its size is given upright.
 *
 * Adobe Animate's spritemap has "ATLAS" in place of "frames": the parts of one figure, whose sizes
 * are given as they lie on the page. */
#include <math.h>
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

struct span json_span(const struct atlas *atlas, cJSON *value)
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
};
static const struct group pivot = {
    "pivot", {"x", "y"}, {FIELD_SHARE_OF_WIDTH, FIELD_SHARE_OF_HEIGHT}};
static const struct group anchor = {
    "anchor", {"x", "y"}, {FIELD_SHARE_OF_WIDTH, FIELD_SHARE_OF_HEIGHT}};
static const struct group sprite = {
    "SPRITE", {"x", "y", "w", "h"}, {FIELD_X, FIELD_Y, FIELD_LYING_WIDTH, FIELD_LYING_HEIGHT}};
static const struct group pixi_borders = {"borders",
                                          {"left", "right", "top", "bottom"},
                                          {FIELD_INSET, FIELD_INSET, FIELD_INSET, FIELD_INSET}};
static const struct group phaser_center = {
    "scale9Borders", {"x", "w", "y", "h"}, {FIELD_INSET, FIELD_LENGTH, FIELD_INSET, FIELD_LENGTH}};
static const struct group page_size = {"size", {"w", "h"}, {FIELD_PAGE_WIDTH, FIELD_PAGE_HEIGHT}};
static const struct group slice_groups[] = {
    {"bounds", {"x", "y", "w", "h"}, {FIELD_INSET, FIELD_INSET, FIELD_LENGTH, FIELD_LENGTH}},
    {"center", {"x", "y", "w", "h"}, {FIELD_LENGTH, FIELD_LENGTH, FIELD_LENGTH, FIELD_LENGTH}},
    {"pivot", {"x", "y"}, {FIELD_LENGTH, FIELD_LENGTH}},
};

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
        if (number &&
            !atlas_add_number(atlas, draft, key, group->meanings[i], json_span(atlas, number),
                              cJSON_GetNumberValue(number), diag))
            return false;
    }
    return true;
}

/* Phaser gives the centre, and sees a three-slice where that is as high as the frame. */
static bool read_borders(struct atlas *atlas, struct draft *draft, const cJSON *frame,
                         struct diag *diag)
{
    int before = atlas->field_count;
    if (!read_group(atlas, draft, frame, &pixi_borders, diag))
        return false;
    if (atlas->field_count == before + 4)
        atlas_keep_three_slice(atlas);
    before = atlas->field_count;
    if (!read_group(atlas, draft, frame, &phaser_center, diag))
        return false;
    for (int axis = 0; axis < 2 && atlas->field_count == before + 4; axis++) {
        struct field *start = &atlas->fields[before + 2 * axis], *size = start + 1;
        if (start->value == 0 && size->value >= draft->value[axis ? FIELD_HEIGHT : FIELD_WIDTH]) {
            start->meaning = FIELD_LENGTH;
            size->meaning = FIELD_SPAN;
        }
    }
    return true;
}

/* Gives a group's numbers in the order of its keys, if it has them all. */
static bool numbers_of(const cJSON *frame, const struct group *group, double numbers[4])
{
    const cJSON *object = json_member(frame, group->object);
    for (size_t i = 0; i < COUNT_OF(group->keys) && group->keys[i]; i++)
        if (isnan(numbers[i] = cJSON_GetNumberValue(json_member(object, group->keys[i]))))
            return false;
    return true;
}

static void take_landmarks(struct entry *entry, const cJSON *frame)
{
    struct landmarks *marks = &entry->landmarks;
    double share[4], pairs[4];
    marks->has_pivot = numbers_of(frame, &anchor, share) || numbers_of(frame, &pivot, share);
    bool has_sides = numbers_of(frame, &pixi_borders, pairs);
    marks->borders.is_set = has_sides || numbers_of(frame, &phaser_center, pairs);
    for (int axis = 0; axis < 2; axis++) {
        int length = axis ? entry->full_height : entry->full_width;
        if (marks->has_pivot)
            marks->pivot[axis] = (float)(share[axis] * length);
        if (marks->borders.is_set) {
            double start = pairs[2 * axis], second = pairs[2 * axis + 1];
            marks->borders.sides[axis][0] = max_int((int)lround(start), 0);
            marks->borders.sides[axis][1] =
                max_int((int)lround(has_sides ? second : length - start - second), 0);
        }
    }
}

static bool read_turn(const struct atlas *atlas, struct draft *draft, const cJSON *frame,
                      struct diag *diag)
{
    const cJSON *rotated = json_member(frame, "rotated");
    draft->turn = cJSON_IsTrue(rotated) ? TURN_CLOCKWISE : TURN_NONE;
    return !rotated || cJSON_IsBool(rotated) ||
           atlas_fail(atlas, rotated->valueint, draft->name, diag, "rotated must be true or false");
}

static bool read_sprite(struct atlas *atlas, const cJSON *item, struct diag *diag)
{
    const cJSON *numbers = json_member(item, sprite.object);
    const char *name = cJSON_GetStringValue(json_member(numbers, "name"));
    struct draft draft = {.name = name ? name : "", .at = item->valueint};
    return read_turn(atlas, &draft, numbers, diag) &&
           read_group(atlas, &draft, item, &sprite, diag) &&
           atlas_add_entry(atlas, &draft, "\"SPRITE\" with \"x\", \"y\", \"w\" and \"h\"", diag);
}

static bool read_frame(struct atlas *atlas, const cJSON *frame, int index, struct diag *diag)
{
    char number[16];
    snprintf(number, sizeof number, "%d", index);
    const char *name =
        frame->string ? frame->string : cJSON_GetStringValue(json_member(frame, "filename"));
    struct draft draft = {.name = name ? name : number,
                          .at = frame->valueint,
                          .milliseconds = cJSON_GetNumberValue(json_member(frame, "duration")),
                          .ignores_trim = cJSON_IsFalse(json_member(frame, "trimmed"))};
    if (!read_turn(atlas, &draft, frame, diag))
        return false;
    for (size_t i = 0; i < COUNT_OF(frame_groups); i++)
        if (!read_group(atlas, &draft, frame, &frame_groups[i], diag))
            return false;
    if (!read_group(atlas, &draft, frame, &pivot, diag) ||
        !read_group(atlas, &draft, frame, &anchor, diag) ||
        !read_borders(atlas, &draft, frame, diag))
        return false;
    struct entry *entry =
        atlas_add_entry(atlas, &draft, "\"frame\" with \"x\", \"y\", \"w\" and \"h\"", diag);
    if (entry)
        take_landmarks(entry, frame);
    return entry && json_read_mesh(atlas, frame, diag);
}

/* Aseprite's slices lie in the untrimmed frame. Their centres and pivots count from the slice. */
static bool read_slices(struct atlas *atlas, const cJSON *slices, struct diag *diag)
{
    const cJSON *slice, *key;
    cJSON_ArrayForEach (slice, slices) {
        const cJSON *keys = json_member(slice, "keys");
        cJSON_ArrayForEach (key, keys)
            for (size_t i = 0; i < COUNT_OF(slice_groups); i++)
                if (!read_group(atlas, NULL, key, &slice_groups[i], diag))
                    return false;
    }
    return true;
}

static cJSON *premultiplied_flag(const cJSON *meta)
{
    static const char *const keys[] = {"premultipliedAlpha", "premultiplyAlpha", "pma"};
    cJSON *flag = NULL;
    for (size_t i = 0; i < COUNT_OF(keys) && !cJSON_IsTrue(flag); i++)
        flag = json_member(meta, keys[i]) ? json_member(meta, keys[i]) : flag;
    return flag;
}

/* Finds where `meta` would say that its pages are premultiplied, unless it does. */
static bool mark_premultiplied(struct atlas *atlas, const cJSON *meta, struct diag *diag)
{
    cJSON *flag = premultiplied_flag(meta);
    if (flag)
        return cJSON_IsTrue(flag) ||
               atlas_add_text(atlas, FIELD_NOT_PREMULTIPLIED, json_span(atlas, flag), "true", diag);
    if (!cJSON_IsObject(meta))
        return true;
    struct span start = {meta->valueint + 1, meta->valueint + 1};
    return atlas_add_text(
        atlas, FIELD_NOT_PREMULTIPLIED, start,
        meta->child ? "\"premultipliedAlpha\": true, " : "\"premultipliedAlpha\": true", diag);
}

static bool read_file_name(struct atlas *atlas, enum meaning meaning, cJSON *name,
                           struct diag *diag)
{
    return !name || !cJSON_IsString(name) ||
           atlas_add_text(atlas, meaning, json_span(atlas, name), name->valuestring, diag);
}

/* PixiJS loads these atlases along with this one. */
static bool read_related(struct atlas *atlas, const cJSON *meta, struct diag *diag)
{
    cJSON *related = json_member(meta, "related_multi_packs"), *name;
    cJSON_ArrayForEach (name, related)
        if (!read_file_name(atlas, FIELD_RELATED_FILE, name, diag))
            return false;
    return true;
}

static bool read_meta(struct atlas *atlas, const cJSON *meta, struct diag *diag)
{
    cJSON *image = json_member(meta, "image");
    if (image && !cJSON_IsString(image))
        return atlas_fail(atlas, image->valueint, NULL, diag, "image must be a file's name");
    return read_file_name(atlas, FIELD_PAGE_IMAGE, image, diag) &&
           read_file_name(atlas, FIELD_PAGE_NORMAL_MAP, json_member(meta, "normalMap"), diag) &&
           read_file_name(atlas, FIELD_PAGE_NORMAL_MAP, json_member(meta, "normal_map"), diag) &&
           read_related(atlas, meta, diag) && read_group(atlas, NULL, meta, &page_size, diag) &&
           read_slices(atlas, json_member(meta, "slices"), diag);
}

static cJSON *sprites_of(const cJSON *object)
{
    return json_member(json_member(object, "ATLAS"), "SPRITES");
}

static bool read_page(struct atlas *atlas, cJSON *object, const cJSON *meta, bool is_premultiplied,
                      struct diag *diag)
{
    struct atlas_page *page = atlas_add_page(atlas, json_span(atlas, object), diag);
    if (!page || !read_meta(atlas, meta, diag))
        return false;
    page->is_premultiplied = is_premultiplied || cJSON_IsTrue(premultiplied_flag(meta));
    if (!page->is_premultiplied && !mark_premultiplied(atlas, meta, diag))
        return false;
    const cJSON *sprites = sprites_of(object), *frame;
    const cJSON *frames = sprites ? sprites : json_member(object, "frames");
    if (!cJSON_IsArray(frames) && !cJSON_IsObject(frames))
        return atlas_fail(atlas, (frames ? frames : object)->valueint, NULL, diag,
                          "a page needs \"frames\", as an array or an object");
    atlas->is_one_figure = atlas->is_placed_elsewhere = sprites != NULL;
    cJSON_ArrayForEach (frame, frames)
        if (!(sprites ? read_sprite(atlas, frame, diag)
                      : read_frame(atlas, frame, page->entry_count, diag)))
            return false;
    return true;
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
    atlas->is_other_file =
        !has_pages && !any_has(frames, "frame") && !(frames && meta) && !sprites_of(root);
    if (atlas->is_other_file)
        return false;
    mark_offsets(root, atlas->text, skip_separators(atlas->text, 0));
    if (!has_pages)
        return read_page(atlas, root, meta, false, diag) && json_read_tags(atlas, root, diag);
    bool is_premultiplied = cJSON_IsTrue(premultiplied_flag(meta));
    cJSON_ArrayForEach (texture, textures)
        if (!read_page(atlas, texture, texture, is_premultiplied, diag))
            return false;
    return read_related(atlas, meta, diag) &&
           (!premultiplied_flag(meta) || mark_premultiplied(atlas, meta, diag));
}

static bool read_json(struct atlas *atlas, struct diag *diag)
{
    cJSON *root = json_parse(atlas->text, file_display_name(atlas->path), diag);
    if (!root) {
        atlas->is_other_file =
            !strcasestr(atlas->text, "\"frame\"") && !strstr(atlas->text, "\"SPRITES\"");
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
