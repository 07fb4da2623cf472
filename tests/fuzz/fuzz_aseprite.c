/* Any Aseprite file gives maps of one size that hold its frames, or an error that names it. */
#include "../unit/codec_support.h"
#include "codec/byte_buffer.h"

enum { MOST_PIXELS = 1 << 20 }; /* larger canvases only slow the search */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_consistent(const struct document *document)
{
    const struct row_source *albedo = document->maps[MAP_ALBEDO].source;
    const struct timeline *timeline = &document->timeline;
    bool holds = albedo && timeline->frame_count == document->layout.frame_count;
    for (int role = 0; holds && role < MAP_ROLE_COUNT; role++) {
        const struct row_source *map = document->maps[role].source;
        holds &= !map || (map->width == albedo->width && map->height == albedo->height);
    }
    for (int i = 0; i < timeline->tag_count; i++)
        holds &= timeline->tags[i].first <= timeline->tags[i].last &&
                 timeline->tags[i].last < timeline->frame_count;
    for (int i = 0; i < timeline->slice_count; i++)
        holds &= timeline->slices[i].frame < timeline->frame_count;
    return holds;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 12 || data[4] != 0xE0 || data[5] != 0xA5 ||
        (uint64_t)load_little_endian(data + 6, 2) * load_little_endian(data + 8, 2) *
                load_little_endian(data + 10, 2) >
            MOST_PIXELS)
        return 0;
    struct diag diag = {0};
    struct document document;
    struct read_request request = {.maps = ALL_MAPS,
                                   .layers[MAP_EMISSION] = data[0] & 1 ? "g/a" : NULL};
    const char *path = path_of(data, size);
    if (codec_open_document(&document, path, &request, &diag) ? !is_consistent(&document)
                                                              : !strstr(diag.error, path))
        abort();
    document_close(&document);
    return 0;
}
