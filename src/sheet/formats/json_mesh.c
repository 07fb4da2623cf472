/* TexturePacker's polygons: "vertices" in the untrimmed frame, "verticesUV" on the page, and
 * "triangles" as three indices each. */
#include "base/memory.h"
#include "sheet/formats/json.h"

static bool read_points(struct atlas *atlas, const cJSON *points, enum meaning x, enum meaning y,
                        struct diag *diag)
{
    int entry = atlas->entry_count - 1;
    struct draft draft = {.name = atlas->entries[entry].name};
    const cJSON *point;
    cJSON_ArrayForEach (point, points) {
        if (cJSON_GetArraySize(point) != 2)
            return atlas_fail(atlas, point->valueint, draft.name, diag,
                              "each point of %s needs two numbers", points->string);
        for (cJSON *number = point->child; number; number = number->next) {
            if (!atlas_add_number(atlas, &draft, points->string, number->next ? x : y,
                                  json_span(atlas, number), cJSON_GetNumberValue(number), diag))
                return false;
            atlas->fields[atlas->field_count - 1].entry = entry;
        }
    }
    return true;
}

/* The points are the atlas's last fields, from `first_field` on. */
static bool read_triangle(struct atlas *atlas, const cJSON *indices, int first_field,
                          struct diag *diag)
{
    struct entry *entry = &atlas->entries[atlas->entry_count - 1];
    int point_count = (atlas->field_count - first_field) / 2;
    struct triangle triangle;
    for (int corner = 0; corner < 3; corner++) {
        double index = cJSON_GetNumberValue(cJSON_GetArrayItem(indices, corner));
        if (!(index >= 0 && index < point_count))
            return atlas_fail(atlas, indices->valueint, entry->name, diag,
                              "a triangle needs three indices into verticesUV");
        for (int axis = 0; axis < 2; axis++)
            triangle.points[corner][axis] =
                atlas->fields[first_field + 2 * (int)index + axis].value;
    }
    if (!memory_reserve(&atlas->triangles, &atlas->triangle_capacity,
                        (size_t)atlas->triangle_count + 1, sizeof triangle, diag))
        return false;
    atlas->triangles[atlas->triangle_count++] = triangle;
    entry->triangle_count++;
    return true;
}

bool json_read_mesh(struct atlas *atlas, const cJSON *frame, struct diag *diag)
{
    const cJSON *in_frame = json_member(frame, "vertices");
    const cJSON *on_page = json_member(frame, "verticesUV");
    const cJSON *triangles = on_page ? json_member(frame, "triangles") : NULL, *indices;
    struct entry *entry = &atlas->entries[atlas->entry_count - 1];
    if (!atlas->mesh_owner && (in_frame || on_page))
        atlas->mesh_owner = entry->name;
    entry->first_triangle = atlas->triangle_count;
    if (!read_points(atlas, in_frame, FIELD_LENGTH, FIELD_LENGTH, diag))
        return false;
    int first_field = atlas->field_count;
    if (!read_points(atlas, on_page, FIELD_MESH_X, FIELD_MESH_Y, diag))
        return false;
    cJSON_ArrayForEach (indices, triangles)
        if (!read_triangle(atlas, indices, first_field, diag))
            return false;
    return true;
}
