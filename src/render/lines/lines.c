#include "render/lines/lines.h"

#include "render/lines/edge_response.h"
#include "render/kernels/distance.h"
#include "render/lines/edge_map.h"
#include "base/maths.h"

struct stroke {
    struct patch marks;   /* empty where there is nothing to draw */
    struct patch squared; /* the distances to them, or empty where the marks are the line */
    float width;
};

struct strokes {
    struct stroke layers[LIMIT_LIST_ENTRIES];
};

static float pen_width(const struct look *look, const struct line_params *line, float basis)
{
    float width = size_of(line->width, basis);
    return look->antialias ? width : (float)max_int(round_int(width), 1);
}

/* 0 where the marks are the line. */
static int pen_radius(const struct look *look, const struct line_params *line, float basis)
{
    float width = pen_width(look, line, basis);
    return line_is_valley(line) || (!look->antialias && width == 1) ? 0 : ceil_int(width / 2) + 1;
}

int lines_reach(const struct scene *scene, const struct canvas *canvas)
{
    int reach = 0;
    for (int i = 0; i < scene->look->line_count; i++)
        if (layer_exists(&scene->marks[i]))
            reach = max_int(reach, pen_radius(scene->look, &scene->look->lines[i], canvas->basis));
    return reach;
}

/* A pen of even width is centred between pixels, so that its line covers whole ones. */
KERNEL(static, place_pen,
       (int8_t * x, int8_t *y, const uint8_t *marks, int count, bool is_even, bool antialias),
       (x, y, marks, count, is_even, antialias))
{
    int8_t back = is_even ? SEED_STEPS / 2 : 0;
    if (!antialias) {
        memset(x, -back, (size_t)count);
        memset(y, -back, (size_t)count);
        return;
    }
    EACH (i, count) {
        int8_t offset = (int8_t)((marks[i] & MARK_OFFSET) - MARK_CENTRE - back);
        x[i] = marks[i] & MARK_IS_ACROSS_ROWS ? 0 : offset;
        y[i] = marks[i] & MARK_IS_ACROSS_ROWS ? offset : 0;
    }
}

static struct stroke prepare_layer(const struct tile *area, int layer, struct rect rect)
{
    const struct line_params *line = &area->look->lines[layer];
    int radius = pen_radius(area->look, line, area->canvas->basis);
    struct rect around = rect_intersect(rect_grow(rect, radius), rect_grow(area->canvas->room, 1));
    struct stroke stroke = {
        .marks = tile_read_closed(area, &area->scene->marks[layer], around),
        .width = pen_width(area->look, line, area->canvas->basis),
    };
    int count = rect_area(around);
    if (bytes_range(stroke.marks).most == 0)
        return (struct stroke){0};
    if (radius > 0) {
        int8_t *x = patch_new(area->scratch, around, 1).values;
        int8_t *y = patch_new(area->scratch, around, 1).values;
        bool is_even = stroke.width > 1 && round_int(stroke.width) % 2 == 0;
        place_pen(x, y, stroke.marks.values, count, is_even, area->look->antialias);
        struct seeds seeds = {around, stroke.marks.values, x, y};
        stroke.squared =
            distances_find(area->scratch, &seeds, rect, radius, PEN_ROUND, false).squared;
    }
    return stroke;
}

const struct strokes *lines_prepare(const struct tile *area, struct rect rect)
{
    struct strokes *strokes = scratch_take(area->scratch, 1, sizeof *strokes);
    for (int i = 0; i < area->look->line_count; i++)
        strokes->layers[i] = layer_exists(&area->scene->marks[i]) ? prepare_layer(area, i, rect)
                                                                  : (struct stroke){0};
    return strokes;
}

KERNEL(static, cover_of_marks, (float *cover, const uint8_t *marks, int count, float gain),
       (cover, marks, count, gain))
{
    EACH (i, count)
        cover[i] = min_float((marks[i] & MARK_COVER) * gain, 1);
}

/* NULL where the layer draws nothing. */
static float *cover_of(const struct stroke *stroke, const struct line_params *line,
                       const struct surface *surface)
{
    const struct tile *tile = surface->tile;
    if (stroke->squared.values) {
        /* Without antialiasing, a pixel is inked where its centre is under the pen. */
        float radius = stroke->width / 2 - (tile->look->antialias ? 0.5f : 0);
        float *cover = distances_cover(tile->scratch, stroke->squared, surface->rect, radius,
                                       tile->look->antialias);
        if (stroke->width < 1) /* a pen that is thinner than a pixel draws fainter */
            plane_scale(cover, stroke->width / (0.5f + stroke->width / 2), surface->count);
        return cover;
    }
    struct patch marks = patch_crop(tile->scratch, stroke->marks, surface->rect, BEYOND_ZERO);
    if (bytes_range(marks).most == 0)
        return NULL;
    float *cover = surface_plane(surface);
    cover_of_marks(cover, marks.values, surface->count,
                   line_is_valley(line) ? 1.f / MARK_COVER : 1);
    return cover;
}

void lines_draw(const struct strokes *strokes, const struct surface *surface,
                const struct painting *picture)
{
    const struct tile *tile = surface->tile;
    for (int i = 0; i < tile->look->line_count; i++) {
        const struct line_params *line = &tile->look->lines[i];
        const struct stroke *stroke = &strokes->layers[i];
        struct scratch_mark mark = scratch_mark(tile->scratch);
        const float *cover = stroke->marks.values ? cover_of(stroke, line, surface) : NULL;
        if (cover)
            ink_lay(picture, surface, (struct ink){line->color, line->tint, surface->albedo}, cover,
                    line->opacity);
        scratch_release(tile->scratch, mark);
    }
}
