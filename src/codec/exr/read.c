/* An EXR is decoded whole when it is opened: no normal can be turned before the camera is found. */
#include "codec/exr/exr.h"

#include <errno.h>

#include "base/memory.h"
#include "codec/exr/distances.h"
#include "codec/exr/maps.h"
#include "codec/exr/materials.h"
#include "codec/exr/occlusion.h"
#include "codec/exr/view.h"
#include "image/camera/find.h"

static map_set maps_wanted(const struct read_request *request)
{
    return map_bit(request->role) | (request->role == MAP_ALBEDO ? request->maps : 0);
}

/* Where the normals only serve to find the depth's scale, a camera that stays unknown is no fault.
 */
static bool find_lens(struct exr_passes *passes, const struct exr_file *file,
                      const struct exr_layer *normals, struct diag *diag)
{
    struct diag unheard = {0};
    exr_find_view(passes, file, normals, NULL, &unheard);
    exr_pass_drop(passes, PASS_NORMAL);
    return unheard.error_number != ENOMEM || memory_fail(diag);
}

static bool interpret(struct exr_passes *passes, const struct exr_file *file,
                      const struct exr_layers *layers, const struct read_request *request,
                      struct diag *diag)
{
    const struct exr_layer *const *chosen = layers->passes;
    bool has_picture =
        chosen[PASS_DIFFUSE] || (chosen[PASS_LIT] && chosen[PASS_LIT] != chosen[PASS_DEPTH]);
    passes->scene.camera = camera_stated(&request->camera);
    if ((exr_has_pass(passes, PASS_DEPTH) && !exr_take_distances(passes, !has_picture, diag)) ||
        (exr_has_pass(passes, PASS_OCCLUSION) && passes->distances &&
         !exr_take_occlusion(passes, diag)) ||
        (exr_has_pass(passes, PASS_MATERIAL) &&
         !exr_take_materials(passes, file, chosen[PASS_MATERIAL], diag)))
        return false;
    if (!exr_has_pass(passes, PASS_NORMAL))
        return true;
    if (!map_set_has(maps_wanted(request), MAP_NORMAL))
        return find_lens(passes, file, chosen[PASS_NORMAL], diag);
    if (request->role == MAP_ALBEDO && !chosen[PASS_DIFFUSE])
        diag_note(diag, "has no Diffuse Color pass, so its lit picture is shaded again; turn that "
                        "pass on for flat colours");
    return exr_find_view(passes, file, chosen[PASS_NORMAL], request->depth, diag);
}

static bool open_maps(struct document *document, struct exr_passes *passes, map_set maps,
                      enum map_role main_role, struct diag *diag)
{
    for (enum map_role role = 0; role < MAP_ROLE_COUNT; role++) {
        struct row_source **source = &document->maps[role == main_role ? MAP_ALBEDO : role].source;
        if (map_set_has(maps, role) && exr_has_map(passes, role) &&
            !(*source = exr_map_open(passes, role, diag)))
            return false;
    }
    return true;
}

bool exr_read_document(struct document *document, struct byte_input *input,
                       const struct read_request *request, struct diag *diag)
{
    struct exr_file file;
    struct exr_layers layers = {0};
    struct exr_passes *passes = NULL;
    map_set maps = maps_wanted(request);
    if (exr_file_open(&file, input, diag) && exr_layers_choose(&layers, &file, request, diag))
        passes = exr_passes_decode(&file, &layers, maps, request->threads, diag);
    bool ok = passes && interpret(passes, &file, &layers, request, diag) &&
              open_maps(document, passes, maps, request->role, diag);
    exr_passes_release(passes);
    exr_layers_free(&layers);
    exr_file_close(&file);
    input_close(input);
    return ok;
}
