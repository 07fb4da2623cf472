#include "render/lines/edge_map.h"

#include "render/lines/edge_response.h"
#include "render/lines/thinning.h"
#include "render/lines/hysteresis.h"
#include "base/maths.h"
#include "render/needs.h"
#include "render/surface/normals.h"
#include "render/tiling/pass.h"

/* The neighbourhood that lines[].calm looks at, as a sigma in widths of the line. */
#define CALM_WIDTHS 10.f

struct marking {
    const struct line_params *line;
    struct layer answers; /* floats; only where lines[].calm needs them twice */
};

struct prepared {
    struct finder finder;
    struct blur busyness;
};

static bool line_is_drawn(const struct line_params *line, const struct canvas *canvas)
{
    return basis_is_within(canvas, line->min_basis, line->max_basis) &&
           size_of(line->width, canvas->basis) > 0;
}

static float calm_sigma(const struct line_params *line, const struct canvas *canvas)
{
    return min_float(CALM_WIDTHS * max_float(size_of(line->width, canvas->basis), 1), LIMIT_REACH);
}

/* Grain answers everywhere, and a clean line only along itself. With answers capped, how strong
 * that line is does not make its neighbourhood any busier. */
KERNEL(static, cap_answers, (float *answers, float *shown, int count, float most),
       (answers, shown, count, most))
{
    EACH (i, count) {
        shown[i] = choose(answers[i] != 0, 1, 0);
        answers[i] = min_float(fabsf(answers[i]), most);
    }
}

static void read_busyness(const struct tile *tile, const void *subject, struct rect rect,
                          float **planes)
{
    const struct marking *marking = subject;
    planes[0] = tile_read_closed(tile, &marking->answers, rect).values;
    planes[1] = scratch_floats(tile->scratch, rect_area(rect));
    cap_answers(planes[0], planes[1], rect_area(rect), marking->line->threshold);
}

KERNEL(static, calm_down, (float *answers, const float *busyness, int count, float calm),
       (answers, busyness, count, calm))
{
    EACH (i, count) {
        float left = max_float(fabsf(answers[i]) - calm * busyness[i], 0);
        answers[i] = choose(answers[i] < 0, -left, left);
    }
}

static struct patch read_calmed(const struct tile *tile, const struct marking *marking,
                                const struct blur *blur, struct rect rect)
{
    struct patch answers = tile_read(tile, &marking->answers, rect);
    float *busyness;
    blur_read_mean(tile, blur, rect, &busyness);
    calm_down(answers.values, busyness, rect_area(rect), marking->line->calm);
    return answers;
}

static int marking_reach(const struct scene *scene, const struct canvas *canvas,
                         const void *subject)
{
    const struct marking *marking = subject;
    return 1 + (layer_exists(&marking->answers) ? blur_reach(calm_sigma(marking->line, canvas))
                                                : answers_reach(scene, canvas, marking->line));
}

static int no_spread(const struct tile *area, const void *subject)
{
    (void)area;
    (void)subject;
    return 0;
}

static const void *prepare(const struct tile *area, const void *subject)
{
    const struct marking *marking = subject;
    if (!line_is_drawn(marking->line, area->canvas))
        return NULL;
    struct prepared *prepared = scratch_take(area->scratch, 1, sizeof *prepared);
    struct rect around = rect_grow(area->rect, 1);
    if (layer_exists(&marking->answers))
        prepared->busyness = blur_prepare(area, &(struct blur_field){2, read_busyness, marking},
                                          calm_sigma(marking->line, area->canvas), around);
    else
        prepared->finder = answers_prepare(area, marking->line, around);
    return prepared;
}

static struct patch answer_tile(const struct tile *tile, const void *subject, const void *state)
{
    const struct prepared *prepared = state;
    (void)subject;
    if (!prepared || tile_is_clear(tile))
        return (struct patch){0};
    return answers_read(tile, &prepared->finder, tile->rect);
}

static struct patch mark_tile(const struct tile *tile, const void *subject, const void *state)
{
    const struct marking *marking = subject;
    const struct prepared *prepared = state;
    const struct line_params *line = marking->line;
    if (!prepared || tile_is_clear(tile))
        return (struct patch){0};
    struct rect around = rect_grow(tile->rect, 1);
    struct patch answers = layer_exists(&marking->answers)
                               ? read_calmed(tile, marking, &prepared->busyness, around)
                               : answers_read(tile, &prepared->finder, around);
    return marks_decide(tile, line, answers);
}

/* Lists the layers that the line is found in. Returns false if its source is absent. */
static bool list_sources(struct pass *pass, const struct scene *scene, enum line_source source)
{
    pass->inputs[0] = &scene->maps[MAP_ALBEDO];
    if (source == SOURCE_NORMAL) {
        pass->inputs[1] = normals_layer(scene);
        return scene->normals != NORMALS_FLAT;
    }
    if (source != SOURCE_LUMINANCE)
        pass->inputs[1] = &scene->maps[source == SOURCE_DEPTH ? MAP_DEPTH : MAP_MATERIAL];
    return source == SOURCE_LUMINANCE || layer_exists(pass->inputs[1]);
}

static bool is_drawn_anywhere(const struct scene *scene, const struct line_params *line)
{
    for (int i = 0; i < scene->layout->frame_count; i++)
        if (line_is_drawn(line, &scene->canvases[i]))
            return true;
    return false;
}

static struct layer add_layer(const struct scene *scene, const struct line_params *line)
{
    struct marking *marking = pass_keep(scene, &(struct marking){.line = line}, sizeof *marking);
    struct pass pass = {.name = "lines",
                        .subject = marking,
                        .reach = marking_reach,
                        .spread = no_spread,
                        .prepare = prepare};
    if (!marking || !is_drawn_anywhere(scene, line) || !list_sources(&pass, scene, line->source))
        return (struct layer){0};
    if (line->calm > 0) {
        struct marking *calmed = pass_keep(scene, marking, sizeof *marking);
        if (!calmed)
            return (struct layer){0};
        pass.run = answer_tile;
        pass.format = PIXEL_RGBA8; /* as wide as a float */
        calmed->answers = pass_add(scene, &pass);
        pass.subject = calmed;
        pass.inputs[1] = &calmed->answers;
    }
    pass.run = mark_tile;
    pass.format = PIXEL_GRAY8;
    return link_add(scene, line, pass_add(scene, &pass));
}

void marks_add(struct scene *scene)
{
    const struct look *look = scene->look;
    for (int i = 0; look_shows_lines(look) && i < look->line_count; i++)
        scene->marks[i] = add_layer(scene, &look->lines[i]);
}
