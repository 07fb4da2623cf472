/* Chooses among the kinds of camera, and rounds the winner. Each frame of a shot is fitted alone,
 * and a fit is never exact, so the result is drawn to round numbers within its error: frames from
 * one fixed camera then mostly get the very same one. */
#include "image/camera/find.h"

#include <stdlib.h>

#include "base/maths.h"
#include "image/camera/fit.h"

enum { FEWEST_SAMPLES = 16, TRIAL_SAMPLES = 384, FINAL_SAMPLES = 4096 };

#define LEAST_VARIETY 4 /* about so many samples at right angles to the rest */
#define DOUBTFUL_SCATTER 0.11
#define MOST_SCATTER 0.2
#define SENSOR_MILLIMETRES 36

struct camera camera_stated(const struct camera_params *params)
{
    struct camera camera = {.is_orthographic = params->has_fov && params->fov == 0};
    if (params->has_fov && params->fov > 0) {
        struct direction half = direction_of(params->fov / 2);
        camera.zoom = 0.5f * half.cos / half.sin;
    }
    if (params->rotation.is_set) {
        struct rotation rotation = rotation_of_angles(params->rotation.degrees);
        camera_set_rotation(&camera, &rotation);
    }
    return camera;
}

void camera_set_rotation(struct camera *camera, const struct rotation *rotation)
{
    const struct vector rows[3] = {rotation->x, rotation->y, rotation->z};
    for (int i = 0; i < 3; i++) {
        camera->world_to_view[i][0] = (float)rows[i].x;
        camera->world_to_view[i][1] = (float)rows[i].y;
        camera->world_to_view[i][2] = (float)rows[i].z;
    }
    camera->has_rotation = true;
}

static struct vector vector_of(const float row[3])
{
    return (struct vector){(double)row[0], (double)row[1], (double)row[2]};
}

static struct fit trial_fit(const struct camera *known, bool is_orthographic,
                            const struct sample_set *set)
{
    const float(*rows)[3] = known->world_to_view;
    struct fit fit = {
        .rotation = {vector_of(rows[0]), vector_of(rows[1]), vector_of(rows[2])},
        .is_orthographic = is_orthographic,
        .zoom = (double)known->zoom,
        .keeps_rotation = known->has_rotation,
        .keeps_zoom = known->zoom > 0,
        .keeps_shift = {true, true},
    };
    fit_search(&fit, set);
    fit_refine(&fit, set, TRIAL_SAMPLES);
    return fit;
}

static bool fits_better(const struct fit *a, const struct fit *b)
{
    return a->cost < 0.9 * b->cost - 1e-5 || (a->scatter < b->scatter / 2 && a->cost < b->cost);
}

/* A lens shift can stand in for a turn, so each of its axes must earn its place. The upright one,
 * which keeps a building's verticals parallel, is by far the commoner. */
static struct fit perspective_fit(const struct camera *known, const struct sample_set *set)
{
    struct fit best = trial_fit(known, false, set), shifted = best;
    for (int axis = 1; axis >= 0; axis--) {
        shifted.keeps_shift[axis] = false;
        shifted.scatter *= 4;
        fit_refine(&shifted, set, TRIAL_SAMPLES);
        best = fits_better(&shifted, &best) ? shifted : best;
    }
    return best;
}

static struct fit best_fit(const struct camera *known, const struct sample_set *set)
{
    struct fit best =
        known->is_orthographic ? trial_fit(known, true, set) : perspective_fit(known, set);
    if (!known->is_orthographic && known->zoom == 0) {
        struct fit orthographic = trial_fit(known, true, set);
        best = orthographic.cost < best.cost - 1e-5 ? orthographic : best;
    }
    fit_refine(&best, set, FINAL_SAMPLES);
    return best;
}

/* People type multiples of 5. A value within `error` of one becomes it, and one within twice that
 * is drawn towards it, so that no small change of the value makes the result jump. */
static double rounded(double value, double error)
{
    const double typed_step = 5, finest_step = 0.05;
    double nearest = floor(value / typed_step + 0.5) * typed_step, off = value - nearest;
    double kept = fmin(fabs(off), 2 * fmax(fabs(off) - fmin(error, typed_step / 4), 0));
    return floor((nearest + copysign(kept, off)) / finest_step + 0.5) * finest_step;
}

static void take_rounded(struct camera *camera, const struct fit *fit)
{
    double error = fmin(0.03 + 600 * fit->scatter * fit->scatter, 1); /* in degrees, by trial */
    if (!fit->keeps_rotation) {
        double exact[3];
        float degrees[3];
        rotation_to_angles(&fit->rotation, exact);
        for (int i = 0; i < 3; i++)
            degrees[i] = (float)rounded(exact[i], error);
        struct rotation rotation = rotation_of_angles(degrees);
        camera_set_rotation(camera, &rotation);
    }
    if (fit->keeps_zoom)
        return;
    /* Blender's focal length or its orthographic scale, with two digits before the point. */
    double typed = fit->is_orthographic ? 1 / fit->zoom : fit->zoom * SENSOR_MILLIMETRES, unit = 1;
    while (typed > 150 * unit)
        unit *= 10;
    while (typed < 15 * unit)
        unit /= 10;
    typed = rounded(typed / unit, typed / unit * error / 20) * unit;
    camera->is_orthographic = fit->is_orthographic;
    camera->zoom = (float)(fit->is_orthographic ? 1 / typed : typed / SENSOR_MILLIMETRES);
}

/* Whether a quite different lens fits as well, with another rotation. So it is where a level camera
 * sees a floor and one wall. */
static bool has_rival(const struct fit *fit, const struct sample_set *set)
{
    const double lens_ratio = 0.6, alike = 0.99985; /* the cosine of 1 degree */
    struct fit own = *fit, rival = *fit;
    rival.zoom *= lens_ratio;
    rival.keeps_zoom = true;
    rival.scatter = fmax(fit->scatter, DOUBTFUL_SCATTER);
    fit_refine(&own, set, TRIAL_SAMPLES);
    fit_refine(&rival, set, TRIAL_SAMPLES);
    return rival.cost < 1.02 * own.cost + 0.0001 &&
           vector_dot(rival.rotation.z, own.rotation.z) < alike;
}

static bool is_doubtful(const struct fit *fit, const struct sample_set *set)
{
    return fit->scatter > DOUBTFUL_SCATTER ||
           (!fit->keeps_zoom && (fit_has_absurd_lens(fit, set) || has_rival(fit, set)));
}

static enum camera_verdict fit_camera(struct camera *camera, struct sample_set *set)
{
    struct fit fit = best_fit(camera, set);
    if (!(fit.scatter < MOST_SCATTER))
        return CAMERA_MISFITS;
    bool is_flat = !fit.keeps_rotation && fit_variety(&fit, set) * set->count < LEAST_VARIETY;
    bool is_loose = !fit.keeps_rotation && is_doubtful(&fit, set);
    if (is_flat) { /* what a plane leaves open must be left to the priors, and not to its bumps */
        samples_flatten(set);
        fit = best_fit(camera, set);
    }
    take_rounded(camera, &fit);
    return is_flat || is_loose ? CAMERA_IS_A_GUESS : CAMERA_FITS;
}

bool camera_find(struct camera *camera, enum camera_verdict *verdict,
                 const struct geometry *geometry, struct diag *diag)
{
    struct sample_set set;
    if (!samples_take(&set, geometry, diag))
        return false;
    *verdict = CAMERA_FITS;
    if (set.count >= FEWEST_SAMPLES) {
        *verdict = fit_camera(camera, &set);
    } else if (!camera->has_rotation) {
        struct rotation rotation = rotation_facing(set.normal_sum);
        camera_set_rotation(camera, &rotation);
        if (vector_dot(set.normal_sum, set.normal_sum) > 0) /* an empty frame needs no camera */
            *verdict = CAMERA_IS_A_GUESS;
    }
    free(set.samples);
    return true;
}
