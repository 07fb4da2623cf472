#include "render/survey/outlined.h"

#include "image/rgba8.h"
#include "render/survey/scan.h"

struct edge_tally {
    float dark_below;
    int64_t edges, dark_edges;
};

/* Two pixels side by side, of which one is in the silhouette, make an edge. */
static void add_pair(struct edge_tally *tally, uint32_t first, uint32_t second)
{
    if ((first ^ second) >> 31 == 0)
        return;
    uint32_t art = first > second ? first : second;
    tally->edges++;
    tally->dark_edges +=
        luminance(channel_of(art, 0), channel_of(art, 1), channel_of(art, 2)) < tally->dark_below;
}

/* A frame's own border is no edge: a tile's art goes on past it. */
static void add_rows(struct edge_tally *tally, const struct frame_rows *rows)
{
    struct rect source = rows->frame->source;
    for (int y = rows->first; y < rows->end; y++) {
        const uint32_t *row = frame_row(rows, rows->albedo, y);
        const uint32_t *above = frame_row(rows, rows->albedo, max_int(y - 1, source.y));
        for (int x = 0; x < source.width; x++) {
            add_pair(tally, row[x], row[max_int(x - 1, 0)]);
            add_pair(tally, row[x], above[x]);
        }
    }
}

bool survey_outlined(const struct bake *bake, bool *is_outlined, struct diag *diag)
{
    const struct outline_params *outline = &bake->look->outline;
    *is_outlined = false;
    if (!outline->once || outline->skip == 0 || !art_albedo(bake->art)->has_alpha)
        return true;
    struct scan scan = {bake, map_bit(MAP_ALBEDO), .diag = diag};
    struct edge_tally tally = {.dark_below = outline->skip};
    for (struct frame_rows rows; scan_next(&scan, &rows);)
        add_rows(&tally, &rows);
    *is_outlined = tally.edges > 0 && 3 * tally.dark_edges >= 2 * tally.edges;
    return scan_end(&scan);
}
