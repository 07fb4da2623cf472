#include "render/tiling/frame_index.h"

static struct row_range bands_met(const struct band_index *index, const struct frame *frame,
                                  enum band_rule rule, int margin)
{
    struct rect rect = rect_grow(rule == BANDS_OF_SOURCE ? frame->source : frame->target, margin);
    int end = min_int(divide_up(rect.y + rect.height, index->band_rows), index->band_count);
    int first = rule == BAND_OF_LAST_ROW ? end - 1 : max_int(rect.y, 0) / index->band_rows;
    return (struct row_range){first, end};
}

bool band_index_build(struct band_index *index, const struct scene *scene, int height,
                      int band_rows, enum band_rule rule, int margin)
{
    const struct layout *layout = scene->layout;
    *index =
        (struct band_index){.band_rows = band_rows, .band_count = divide_up(height, band_rows)};
    index->starts = pipeline_alloc(scene->pipeline, (size_t)index->band_count + 1, sizeof(int));
    if (!index->starts)
        return false;

    /* A counting sort: each band's entry is its end at first, and falls to its start. */
    for (int i = 0; i < layout->frame_count; i++) {
        struct row_range bands = bands_met(index, &layout->frames[i], rule, margin);
        for (int band = bands.first; band < bands.end; band++)
            index->starts[band]++;
    }
    for (int band = 0; band < index->band_count; band++)
        index->starts[band + 1] += index->starts[band];
    index->frames =
        pipeline_alloc(scene->pipeline, (size_t)index->starts[index->band_count], sizeof(int));
    for (int i = layout->frame_count - 1; index->frames && i >= 0; i--) {
        struct row_range bands = bands_met(index, &layout->frames[i], rule, margin);
        for (int band = bands.first; band < bands.end; band++)
            index->frames[--index->starts[band]] = i;
    }
    return index->frames != NULL;
}
