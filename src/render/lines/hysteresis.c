/* Neither what touches nor the size of a box depends on how a frame is turned, so this works on
 * the sheet's rows as they lie. */
#include "render/lines/hysteresis.h"

#include "render/lines/edge_map.h"
#include "base/maths.h"
#include "render/tiling/pass.h"
#include "image/components.h"

struct linking {
    const struct line_params *line;
    struct layer marks;
};

static bool is_kept(const struct piece *piece, float min_length)
{
    return piece->is_flagged &&
           square(piece->right - piece->left) + square(piece->bottom - piece->top) >=
               square(min_length);
}

static void link_frame(const struct tile *frame, const void *subject)
{
    const struct linking *linking = subject;
    struct rect rect = frame->canvas->frame->target;
    uint8_t *const *rows = linking->marks.window->rows + rect.y;
    struct pieces pieces = {.scratch = frame->scratch};
    size_t *row_ends = scratch_take(frame->scratch, (size_t)rect.height, sizeof *row_ends);
    for (int y = 0; y < rect.height; y++) {
        pieces_add_row(&pieces, y, rows[y] + rect.x, rect.width, MARK_IS_STRONG);
        row_ends[y] = pieces.run_count;
    }
    float min_length = max_float(length_of(linking->line->min_length, frame->canvas->basis), 0);
    for (size_t i = 0, y = 0; i < pieces.run_count; i++) {
        while (row_ends[y] <= i)
            y++;
        struct run run = pieces.runs[i];
        if (!is_kept(pieces_whole(&pieces, run.piece), min_length))
            memset(rows[y] + rect.x + run.first, 0, (size_t)(run.end - run.first));
    }
}

struct layer link_add(const struct scene *scene, const struct line_params *line, struct layer marks)
{
    if (line->low >= line->threshold && length_is_zero(line->min_length))
        return marks;
    struct linking *linking = pass_keep(scene, &(struct linking){line, marks}, sizeof *linking);
    if (!linking)
        return (struct layer){0};
    return pass_add(scene, &(struct pass){
                               .name = "link",
                               .subject = linking,
                               .run_frame = link_frame,
                               .in_place = &linking->marks,
                           });
}
