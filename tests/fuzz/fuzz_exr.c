/* An EXR either opens, and then every map reads to its end, or fails with a message. Headers and
 * manifests are not compressed, so mutations reach them as they are. */
#include <stdlib.h>
#include <string.h>

#include "codec/exr/exr.h"
#include "codec/exr/file.h"
#include "image/bitmap.h"

enum { MOST_PIXELS = 1 << 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_too_large(const uint8_t *data, size_t size)
{
    struct diag diag = {0};
    struct byte_input *input = input_open_bytes((const char *)data, size, "fuzz", &diag);
    struct exr_file file;
    bool is_open = exr_file_open(&file, input, &diag);
    bool is_large = is_open && file.width * file.height > MOST_PIXELS;
    for (int i = 0; is_open && i < file.part_count; i++) {
        exr_attr_box2i_t box = file.parts[i].data_window;
        is_large |= (box.max.x - box.min.x + 1) * (box.max.y - box.min.y + 1) > MOST_PIXELS;
    }
    exr_file_close(&file);
    input_close(input);
    return is_large;
}

static bool pass_over(void *context, const uint8_t *row, int y)
{
    (void)context, (void)row, (void)y;
    return true;
}

static void check_map(struct row_source *source, bool takes_floats)
{
    struct diag diag = {0};
    const struct scene *scene = source->scene;
    if (takes_floats && source_has_distances(source))
        source->format = PIXEL_GRAY_FLOAT;
    if (!source_each_row(source, pass_over, NULL, &diag) || !(scene->camera.zoom >= 0))
        abort();
    for (int i = 0; scene->distances && i < scene->width * scene->height; i++)
        if (!(scene->distances[i] > 0 && scene->distances[i] <= DISTANCE_OF_NOTHING))
            abort();
    for (int i = 0; i < scene->material_count; i++)
        if (!scene->materials[i].name || scene->materials[i].color >> 24 != UINT8_MAX)
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 4 || memcmp(data, "v/1\x01", 4) != 0 || is_too_large(data, size))
        return 0;
    for (enum map_role role = MAP_ALBEDO; role <= MAP_DEPTH; role++) {
        struct read_request request = {.maps = ALL_MAPS, .role = role};
        request.layers[MAP_ALBEDO] = size % 4 ? NULL : "ViewLayer";
        struct document document = {0};
        struct diag diag = {0};
        struct byte_input *input = input_open_bytes((const char *)data, size, "fuzz", &diag);
        bool is_open = exr_read_document(&document, input, &request, &diag);
        if (is_open ? !document.maps[MAP_ALBEDO].source : !diag_failed(&diag))
            abort();
        for (int map = 0; is_open && map < MAP_ROLE_COUNT; map++)
            if (document.maps[map].source)
                check_map(document.maps[map].source, map == MAP_DEPTH);
        document_close(&document);
    }
    return 0;
}
