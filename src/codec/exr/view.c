#include "codec/exr/view.h"

#include "image/camera/find.h"

#define FACING_AWAY (-0.5) /* at the rim of a wide lens, what is seen can turn this far */

enum { POINTS_A_SIDE = 64 };

static const struct rotation no_rotation = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

struct normal_survey {
    int signed_count, encoded_count; /* of those that are of unit length, read either way */
    int facing_away;
    struct vector sum;
};

static bool is_unit(struct vector vector)
{
    return fabs(vector_dot(vector, vector) - 1) < 0.1;
}

static struct normal_survey survey_normals(const struct exr_passes *passes)
{
    struct normal_survey survey = {0};
    int step = divide_up(min_int(passes->width, passes->height), POINTS_A_SIDE);
    for (int y = step / 2; y < passes->height; y += step) {
        for (int x = step / 2; x < passes->width; x += step) {
            struct vector normal = exr_pass_at(passes, PASS_NORMAL, x, y);
            survey.encoded_count += is_unit(vector_add((struct vector){-1, -1, -1}, normal, 2));
            if (!is_unit(normal))
                continue;
            survey.signed_count++;
            survey.facing_away += normal.z < FACING_AWAY;
            survey.sum = vector_add(survey.sum, normal, 1);
        }
    }
    return survey;
}

/* OpenEXR's matrix multiplies rows, and its camera looks along +z. Renderers differ on both, so
 * go by where the translation stands, and by which way the normals face. */
static void read_header_rotation(struct camera *camera, const struct exr_file *file,
                                 struct vector mean_normal)
{
    const exr_attribute_t *attribute = exr_file_attribute(file, "worldToCamera", EXR_ATTR_M44F);
    if (!attribute)
        return;
    double m[16];
    for (int i = 0; i < 16; i++)
        m[i] = (double)attribute->m44f->m[i];
    bool multiplies_columns = m[3] != 0 || m[7] != 0 || m[11] != 0;
    int next_axis = multiplies_columns ? 4 : 1, next = multiplies_columns ? 1 : 4;
    struct vector axes[3];
    for (int i = 0; i < 3; i++) {
        const double *axis = m + i * next_axis;
        axes[i] = vector_unit((struct vector){axis[0], axis[next], axis[2 * next]});
    }
    double volume = vector_dot(vector_cross(axes[0], axes[1]), axes[2]);
    double facing = vector_dot(axes[2], mean_normal) > 0 ? 1 : -1;
    if (fabs(volume) > 0.99)
        camera_set_rotation(camera,
                            &(struct rotation){axes[0], axes[1], vector_scaled(axes[2], facing)});
}

static struct vector normal_at(const void *passes, int x, int y)
{
    return exr_pass_at(passes, PASS_NORMAL, x, y);
}

static const float *distances_for(const struct exr_passes *passes, const struct row_source *other)
{
    if (passes->distances || !source_has_distances(other))
        return passes->distances;
    const struct scene *scene = other->scene;
    return scene->width == passes->width && scene->height == passes->height ? scene->distances
                                                                            : NULL;
}

static bool fit_camera(struct exr_passes *passes, const float *distances, struct diag *diag)
{
    struct geometry geometry = {passes->width, passes->height, distances, normal_at, passes};
    enum camera_verdict verdict;
    if (!camera_find(&passes->scene.camera, &verdict, &geometry, diag))
        return false;
    if (verdict == CAMERA_IS_A_GUESS)
        diag_note(diag, "its camera cannot be told from what it shows, so the light may fall "
                        "wrongly; state camera.rotation");
    if (verdict == CAMERA_MISFITS && passes->scene.camera.has_rotation)
        diag_note(diag, "its normals and its depth do not agree under the stated camera, so the "
                        "light may fall wrongly; check camera.rotation and camera.fov");
    return passes->scene.camera.has_rotation ||
           diag_fail(diag,
                     "%s: its normals and its depth agree under no camera that could be found; "
                     "state camera.rotation",
                     passes->name);
}

bool exr_find_view(struct exr_passes *passes, const struct exr_file *file,
                   const struct exr_layer *normal_layer, const struct row_source *other_depth,
                   struct diag *diag)
{
    struct camera *camera = &passes->scene.camera;
    struct normal_survey survey = survey_normals(passes);
    passes->normals_are_encoded = survey.encoded_count > survey.signed_count;
    if (passes->normals_are_encoded) {
        camera->has_rotation = false;
        return true;
    }
    if (!camera->has_rotation)
        read_header_rotation(camera, file, survey.sum);
    const float *distances = distances_for(passes, other_depth);
    if (distances)
        return fit_camera(passes, distances, diag);
    if (camera->has_rotation)
        return true;
    bool may_be_in_view = normal_layer->is_plain && file->part_count == 1 &&
                          survey.facing_away * 100 <= survey.signed_count;
    if (!may_be_in_view)
        return diag_fail(
            diag,
            "%s: its normals are in world space, and it has no depth to find the camera "
            "from; turn on the Z pass (Depth), or state camera.rotation",
            passes->name);
    diag_note(diag,
              "its normals are taken to be in the camera's space; if they are in the world's, "
              "state camera.rotation, and else [0,0,0] to silence this");
    camera_set_rotation(camera, &no_rotation);
    return true;
}
