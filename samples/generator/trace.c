/* Sphere tracing: a ray may always advance by the distance to the nearest surface. Parts do not
 * melt into one another, so each is traced alone, with only the steps that come near the ray. */
#include "trace.h"

#include <stddef.h>

#define TOUCHING 0.004 /* pixels */
#define MAX_ADVANCES 400

/* What one ray can meet of one part. */
struct course {
    const struct step *steps[PART_STEPS];
    int step_count;
    double blend;
    double near, far;
};

static void plot_course(struct course *course, const struct part *part, double x, double y)
{
    course->step_count = 0;
    course->blend = part->blend;
    course->near = -HUGE_VAL;
    course->far = HUGE_VAL;
    for (const struct step *step = part->steps; step < part->steps + part->step_count; step++) {
        vec aside = V(x - step->centre.x, y - step->centre.y, 0);
        bool passes_by = dot(aside, aside) > step->reach * step->reach;
        if (step->action == STEP_PAINT || (passes_by && step->action != STEP_KEEP))
            continue;
        course->steps[course->step_count++] = step;
        if (step->action == STEP_ADD) {
            course->near = greater(course->near, step->centre.z + step->reach);
            course->far = lesser(course->far, step->centre.z - step->reach);
        }
    }
}

static double step_distance(const struct step *step, vec point)
{
    return shape_distance(&step->shape, from_picture(&step->at, point)) * least(step->at.scale);
}

static double soft_min(double a, double b, double blend)
{
    double overlap = blend - fabs(a - b);
    return lesser(a, b) - (overlap > 0 ? overlap * overlap / (4 * blend) : 0);
}

static double course_distance(const struct course *course, vec point)
{
    double distance = HUGE_VAL;
    for (int i = 0; i < course->step_count; i++) {
        const struct step *step = course->steps[i];
        double own = step_distance(step, point), blend = course->blend * least(step->at.scale);
        if (step->action == STEP_ADD)
            distance = soft_min(distance, own, blend);
        else
            distance = -soft_min(-distance, step->action == STEP_CARVE ? own : -own, blend);
    }
    return distance;
}

/* Advances the point to the surface, if that is nearer than `limit`. */
static bool march(const struct course *course, vec *point, double limit)
{
    for (int i = 0; i < MAX_ADVANCES && point->z > limit; i++) {
        double distance = course_distance(course, *point);
        if (distance < TOUCHING)
            return true;
        point->z -= distance;
    }
    return false;
}

static double slope_along(const struct course *course, vec point, vec offset)
{
    return course_distance(course, plus(point, offset)) -
           course_distance(course, minus(point, offset));
}

static vec normal_at(const struct course *course, vec point)
{
    const double apart = 0.1;
    vec slope =
        V(slope_along(course, point, V(apart, 0, 0)), slope_along(course, point, V(0, apart, 0)),
          greater(slope_along(course, point, V(0, 0, apart)), 1e-9));
    return unit(slope);
}

static color color_at(const struct part *part, vec point)
{
    for (int i = part->step_count - 1; i >= 0; i--) {
        const struct step *step = &part->steps[i];
        if (step->action == STEP_PAINT && step_distance(step, point) < 0)
            return step->color;
    }
    return part->color;
}

struct hit trace(const struct model *model, double x, double y)
{
    struct hit hit = {.part = NULL, .z = -HUGE_VAL};
    struct course course;
    for (const struct part *part = model->parts; part < model->parts + model->part_count; part++) {
        plot_course(&course, part, x, y);
        vec point = V(x, y, course.near);
        if (march(&course, &point, greater(course.far, hit.z)))
            hit = (struct hit){.part = part, .z = point.z};
    }
    if (hit.part) {
        plot_course(&course, hit.part, x, y);
        hit.normal = unit(plus(normal_at(&course, V(x, y, hit.z)), hit.part->bias));
        hit.color = color_at(hit.part, V(x, y, hit.z));
    }
    return hit;
}
