#include "shape.h"

static double egg_distance(const struct shape *shape, vec point)
{
    vec on_ball = over(minus(point, shape->centre), shape->size);
    double level = length(on_ball), slope = length(over(on_ball, shape->size));
    return slope > 0 ? level * (level - 1) / slope : -least(shape->size);
}

struct shape egg(vec centre, vec radii)
{
    return (struct shape){
        .distance = egg_distance, .centre = centre, .bound = greatest(radii), .size = radii};
}

struct shape ball(vec centre, double radius)
{
    return egg(centre, V(radius, radius, radius));
}

/* The distance to a rounded corner, from the distances beyond the faces that meet there. */
static double corner_distance(vec beyond, double rounding)
{
    vec core = plus(beyond, V(rounding, rounding, rounding));
    vec outside = V(greater(core.x, 0), greater(core.y, 0), greater(core.z, 0));
    return length(outside) + lesser(greatest(core), 0) - rounding;
}

static double box_distance(const struct shape *shape, vec point)
{
    vec p = minus(point, shape->centre);
    return corner_distance(minus(V(fabs(p.x), fabs(p.y), fabs(p.z)), shape->size), shape->rounding);
}

struct shape box(vec centre, vec half_size, double rounding)
{
    return (struct shape){.distance = box_distance,
                          .centre = centre,
                          .bound = length(half_size),
                          .size = half_size,
                          .rounding = rounding};
}

static double from_axis(vec point)
{
    return length(V(point.x, 0, point.z));
}

static double ring_distance(const struct shape *shape, vec point)
{
    vec p = minus(point, shape->centre);
    return length(V(from_axis(p) - shape->size.x, p.y, 0)) - shape->rounding;
}

struct shape ring(vec centre, double radius, double thickness)
{
    return (struct shape){.distance = ring_distance,
                          .centre = centre,
                          .bound = radius + thickness,
                          .size = V(radius, 0, 0),
                          .rounding = thickness};
}

static double cone_distance(const struct shape *shape, vec point)
{
    vec p = minus(point, shape->centre);
    double middle_radius = shape->size.x, half_height = shape->size.y, slope = shape->size.z;
    double beyond_side = (from_axis(p) - middle_radius - slope * p.y) / sqrt(1 + slope * slope);
    return corner_distance(V(beyond_side, fabs(p.y) - half_height, -HUGE_VAL), shape->rounding);
}

struct shape cone(vec base, double height, double base_radius, double top_radius, double rounding)
{
    double slope = (top_radius - base_radius) / height;
    return (struct shape){.distance = cone_distance,
                          .centre = plus(base, V(0, height / 2, 0)),
                          .bound = hypot(height / 2, greater(base_radius, top_radius)),
                          .size = V((base_radius + top_radius) / 2, height / 2, slope),
                          .rounding = rounding};
}

/* The strand's ball at t, from 0 to 1, as seen from a point. */
struct bead {
    double t, distance;
    double step; /* Newton's, towards the nearest ball */
};

static struct bead bead_at(const struct shape *shape, vec point, double t)
{
    const vec *path = shape->path, radii = shape->size;
    vec early = mix(path[0], path[1], t), late = mix(path[1], path[2], t);
    double early_radius = radii.x + (radii.y - radii.x) * t;
    double growth = radii.y + (radii.z - radii.y) * t - early_radius;
    vec offset = minus(point, mix(early, late, t)), heading = times(minus(late, early), 2);
    vec bend = times(minus(plus(path[0], path[2]), times(path[1], 2)), 2);
    double away = length(offset), speed = dot(heading, heading);
    double pull = dot(offset, heading) + 2 * growth * away;
    return (struct bead){t, away - early_radius - growth * t,
                         pull / greater(speed - dot(offset, bend), speed / 2)};
}

static double strand_distance(const struct shape *shape, vec point)
{
    struct bead best = {.distance = HUGE_VAL};
    for (int i = 0; i < 4; i++) {
        struct bead bead = bead_at(shape, point, (i + 0.5) / 4);
        best = bead.distance < best.distance ? bead : best;
    }
    for (int i = 0; i < 5; i++) {
        struct bead next = bead_at(shape, point, lesser(greater(best.t + best.step, 0), 1));
        if (next.distance <= best.distance)
            best = next;
        else
            best.step /= 2;
    }
    return best.distance;
}

struct shape strand(vec from, vec via, vec to, vec radii)
{
    vec centre = mix(from, to, 0.5);
    double extent = greater(length(minus(from, centre)), length(minus(via, centre)));
    return (struct shape){.distance = strand_distance,
                          .centre = centre,
                          .bound = extent + greatest(radii),
                          .size = radii,
                          .path = {from, via, to}};
}

struct shape rod(vec from, vec to, double from_radius, double to_radius)
{
    vec radii = V(from_radius, (from_radius + to_radius) / 2, to_radius);
    return strand(from, mix(from, to, 0.5), to, radii);
}

struct shape waved(struct shape shape, double count, double flare, double lift)
{
    shape.waves.count = count;
    shape.waves.flare = flare;
    shape.waves.lift = lift;
    shape.bound *= 1.25;
    return shape;
}

double shape_distance(const struct shape *shape, vec point)
{
    if (shape->waves.count == 0)
        return shape->distance(shape, point);
    /* A slower wave spaces the folds unevenly. The result is halved, as waves bring it nearer. */
    double around = atan2(point.x, point.z), out = from_axis(point);
    double wave = sin(shape->waves.count * around + 0.9 * sin(2 * around + 1));
    double swing = shape->waves.flare * greater(-point.y, 0) * (1.4 * sqrt(wave + 1.04) - 1.2);
    point.y -= shape->waves.lift * out * out * wave;
    return (shape->distance(shape, point) - swing) / 2;
}
