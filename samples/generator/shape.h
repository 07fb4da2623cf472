/* Solids, each known by its signed distance: how far a point is outside it. */
#pragma once

#include "space.h"

struct shape {
    double (*distance)(const struct shape *shape, vec point);
    vec centre;
    double bound; /* the radius of a ball about the centre that holds it all */
    vec size;     /* each kind reads these in its own way */
    double rounding;
    vec path[3];
    struct {
        double count, flare, lift;
    } waves;
};

struct shape ball(vec centre, double radius);
struct shape egg(vec centre, vec radii);
struct shape box(vec centre, vec half_size, double rounding);
/* These two lie about the y axis. */
struct shape ring(vec centre, double radius, double thickness);
struct shape cone(vec base, double height, double base_radius, double top_radius, double rounding);

/* A ball that is swept from `from` to `to`, pulled towards `via`, with a radius for each. */
struct shape strand(vec from, vec via, vec to, vec radii);
struct shape rod(vec from, vec to, double from_radius, double to_radius);

/* Makes cloth of a shape, with `count` waves around its frame's y axis. They swing out by `flare`
 * for each unit below the origin, and up by `lift` times the square of the way out. */
struct shape waved(struct shape shape, double count, double flare, double lift);

double shape_distance(const struct shape *shape, vec point);
