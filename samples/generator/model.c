#include "model.h"

#include <err.h>
#include <stdlib.h>

void part(struct model *model, color base, double blend)
{
    if (model->part_count == MODEL_PARTS)
        errx(EXIT_FAILURE, "too many parts; raise MODEL_PARTS");
    struct part *next = &model->parts[model->part_count++];
    next->color = base;
    next->blend = blend;
    next->bias = V(0, 0, 0);
    next->step_count = 0;
}

static void append(struct model *model, struct step step)
{
    struct part *last = &model->parts[model->part_count - 1];
    if (last->step_count == PART_STEPS)
        errx(EXIT_FAILURE, "too many steps in a part; raise PART_STEPS");
    step.centre = to_picture(&step.at, step.shape.centre);
    step.reach = (step.shape.bound + 2 * last->blend) * greatest(step.at.scale);
    last->steps[last->step_count++] = step;
}

void add(struct model *model, frame at, struct shape shape)
{
    append(model, (struct step){.action = STEP_ADD, .at = at, .shape = shape});
}

void carve(struct model *model, frame at, struct shape shape)
{
    append(model, (struct step){.action = STEP_CARVE, .at = at, .shape = shape});
}

void keep(struct model *model, frame at, struct shape shape)
{
    append(model, (struct step){.action = STEP_KEEP, .at = at, .shape = shape});
}

void paint(struct model *model, color coat, frame at, struct shape shape)
{
    append(model, (struct step){.action = STEP_PAINT, .at = at, .shape = shape, .color = coat});
}

void bias_normals(struct model *model, vec bias)
{
    model->parts[model->part_count - 1].bias = bias;
}

void piece(struct model *model, color base, frame at, struct shape shape)
{
    part(model, base, 0);
    add(model, at, shape);
}
