#include "render/stages.h"

/* Each row stands in the file of its stage. */
extern const struct stage flatten_stage, materials_stage, generate_stage, smooth_stage,
    lights_stage, rim_stage, shadows_stage, emission_stage, fog_stage, halftone_stage, lines_stage,
    outline_stage, paint_stage, drop_stage, glow_stage;

/* In the order of the pipeline. */
static const struct stage *const stages[] = {
    &flatten_stage, &materials_stage, &generate_stage, &smooth_stage, &lights_stage,
    &rim_stage,     &shadows_stage,   &emission_stage, &fog_stage,    &halftone_stage,
    &lines_stage,   &outline_stage,   &paint_stage,    &drop_stage,   &glow_stage,
};

/* Goes through the stages that are on, from an index of 0, and then gives NULL. */
static const struct stage *next_on(const struct look *look, map_set maps, size_t *index)
{
    while (*index < COUNT_OF(stages)) {
        const struct stage *stage = stages[(*index)++];
        if (!stage->is_on || stage->is_on(look, maps))
            return stage;
    }
    return NULL;
}

map_set stages_read(const struct look *look, map_set maps)
{
    map_set read = map_bit(MAP_ALBEDO);
    size_t index = 0;
    for (const struct stage *stage; (stage = next_on(look, maps, &index));)
        read |= stage->reads ? stage->reads(look) : 0;
    return read;
}

bool stages_use_basis(const struct look *look, map_set maps)
{
    size_t index = 0;
    for (const struct stage *stage; (stage = next_on(look, maps, &index));)
        if (stage->uses_basis && stage->uses_basis(look, maps))
            return true;
    return false;
}

bool stages_see_past_border(const struct look *look, map_set maps)
{
    size_t index = 0;
    for (const struct stage *stage; (stage = next_on(look, maps, &index));)
        if (stage->sees_past_border)
            return true;
    return false;
}

static bool is_in_phase(const struct stage *stage, enum stage_phase phase)
{
    return stage->follows_paint == (phase == STAGES_AFTER_PAINT);
}

/* Stages that paint work side by side, on the same maps. Later ones each build on the one before.
 */
static int combined(int so_far, int more, enum stage_phase phase)
{
    return phase == STAGES_IN_PAINT ? max_int(so_far, more) : so_far + more;
}

int stages_spread(const struct look *look, map_set maps, float basis, enum stage_phase phase)
{
    int spread = 0;
    size_t index = 0;
    for (const struct stage *stage; (stage = next_on(look, maps, &index));)
        if (stage->spread && is_in_phase(stage, phase))
            spread = combined(spread, stage->spread(look, basis), phase);
    return spread;
}

int stages_halo(const struct render *render, const struct frame_state *frame_state,
                enum stage_phase phase)
{
    int halo = 0;
    size_t index = 0;
    for (const struct stage *stage; (stage = next_on(render->look, render->map_set, &index));)
        if (stage->halo && is_in_phase(stage, phase))
            halo = combined(halo, stage->halo(render, frame_state), phase);
    return halo;
}

void stages_add(struct render *render)
{
    size_t index = 0;
    for (const struct stage *stage; (stage = next_on(render->look, render->map_set, &index));)
        if (stage->add)
            stage->add(render);
}

int stages_pad_needed(const struct look *look, map_set maps, float basis)
{
    return min_int(stages_spread(look, maps, basis, STAGES_IN_PAINT) +
                       stages_spread(look, maps, basis, STAGES_AFTER_PAINT),
                   LIMIT_RADIUS);
}

bool render_uses_map(const struct look *look, enum map_role role, bool has_normal_map)
{
    map_set read = stages_read(look, has_normal_map ? ALL_MAPS : ALL_MAPS & ~map_bit(MAP_NORMAL));
    return map_set_has(read & ~look->ignored_maps, role);
}
