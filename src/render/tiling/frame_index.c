#include "render/tiling/frame_index.h"

static struct row_range strips_met(const struct strip_index *index, const struct frame *frame,
                                   enum strip_rule rule, int margin)
{
    struct rect rect = rect_grow(rule == STRIPS_OF_SOURCE ? frame->source : frame->target, margin);
    int end = min_int(divide_up(rect.y + rect.height, index->strip_rows), index->strip_count);
    int first = rule == STRIP_OF_LAST_ROW ? end - 1 : max_int(rect.y, 0) / index->strip_rows;
    return (struct row_range){first, end};
}

bool strip_index_build(struct strip_index *index, const struct render *render, int height,
                       int strip_rows, enum strip_rule rule, int margin)
{
    const struct layout *layout = render->layout;
    *index = (struct strip_index){.strip_rows = strip_rows,
                                  .strip_count = divide_up(height, strip_rows)};
    index->starts = pipeline_alloc(render->pipeline, (size_t)index->strip_count + 1, sizeof(int));
    if (!index->starts)
        return false;

    /* A counting sort: each strip's entry is its end at first, and falls to its start. */
    for (int i = 0; i < layout->frame_count; i++) {
        struct row_range strips = strips_met(index, &layout->frames[i], rule, margin);
        for (int strip = strips.first; strip < strips.end; strip++)
            index->starts[strip]++;
    }
    for (int strip = 0; strip < index->strip_count; strip++)
        index->starts[strip + 1] += index->starts[strip];
    index->frames =
        pipeline_alloc(render->pipeline, (size_t)index->starts[index->strip_count], sizeof(int));
    for (int i = layout->frame_count - 1; index->frames && i >= 0; i--) {
        struct row_range strips = strips_met(index, &layout->frames[i], rule, margin);
        for (int strip = strips.first; strip < strips.end; strip++)
            index->frames[--index->starts[strip]] = i;
    }
    return index->frames != NULL;
}
