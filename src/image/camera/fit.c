/* A trial lens turns the depth into a surface in the camera's axes. The right lens and rotation put
 * every chord of that surface at right angles to its normal from the normal pass.
 *
 * The search tries lenses from very wide to very long, and solves each one's rotation by Procrustes
 * between the two sets of normals. Gauss-Newton steps then refine all unknowns together. Both
 * reweight as Geman and McClure do, so chords that span a gap, or lie on a bump map, count for
 * little. Weak priors (a level 50 mm camera, unshifted) settle what the picture leaves open. */
#include "image/camera/fit.h"

enum unknown { TURN_X, TURN_Y, TURN_Z, ZOOM, SHIFT_X, SHIFT_Y, UNKNOWNS };

enum { SEARCH_SAMPLES = 192, SEARCH_LENSES = 14, SEARCH_ROUNDS = 3, MOST_STEPS = 16 };

#define WIDEST_ZOOM 0.15
#define LENS_RATIO 1.6
#define USUAL_ZOOM (50.0 / 36)
#define ZOOM_OUT_LIMIT 30.0 /* from the usual zoom */
#define ZOOM_IN_LIMIT 300.0
#define ROUGH_MISS 0.25 /* the sine past which a normal is an outlier, while searching */
#define PLAIN_MISS 0.05 /* and when costs are compared */
#define LEAST_SCATTER 0.001
#define PRIOR_WEIGHT 1e-5 /* times the squared scatter, against that of all samples together */

static const struct vector view_up = {0, 1, 0}, world_up = {0, 0, 1}, towards_viewer = {0, 0, 1};

static int stride_for(const struct sample_set *set, int most_samples)
{
    return divide_up(set->count, most_samples);
}

/* 1 for no miss, and a quarter where it is as large as `scale`. */
static double robust_weight(double miss_squared, double scale)
{
    double share = scale * scale / (scale * scale + miss_squared);
    return share * share;
}

static double robust_cost(double miss_squared, double scale)
{
    return miss_squared / (scale * scale + miss_squared);
}

static struct vector chord_in_view(const struct fit *fit, const struct surface_sample *sample,
                                   int axis)
{
    const struct chord *chord = &sample->chords[axis];
    if (fit->is_orthographic)
        return (struct vector){axis == 0, axis == 1, -fit->zoom * chord->distance * chord->slope};
    return (struct vector){(axis == 0) + (sample->x - fit->shift[0]) * chord->slope,
                           (axis == 1) + (sample->y - fit->shift[1]) * chord->slope,
                           -fit->zoom * chord->slope};
}

static struct vector normal_from_depth(const struct fit *fit, const struct surface_sample *sample)
{
    return vector_unit(vector_cross(chord_in_view(fit, sample, 0), chord_in_view(fit, sample, 1)));
}

static struct vector normal_from_pass(const struct surface_sample *sample)
{
    return vector_unit(vector_add(sample->chords[0].normal, sample->chords[1].normal, 1));
}

static double squared_distance(struct vector a, struct vector b)
{
    struct vector difference = vector_add(a, b, -1);
    return vector_dot(difference, difference);
}

static struct rotation solve_upright(struct procrustes *problem, double total_weight)
{
    procrustes_add(problem, world_up, view_up, total_weight * 1e-3);
    return procrustes_solve(problem);
}

struct rotation rotation_facing(struct vector normal)
{
    struct procrustes problem = {0};
    procrustes_add(&problem, vector_unit(normal), towards_viewer, 1);
    return solve_upright(&problem, 1);
}

/* Sets the rotation and the cost for the lens that `fit` has. */
static void try_lens(struct fit *fit, const struct sample_set *set)
{
    struct vector from[SEARCH_SAMPLES], to[SEARCH_SAMPLES];
    int count = 0, stride = stride_for(set, SEARCH_SAMPLES);
    for (int i = 0; i < set->count; i += stride, count++) {
        from[count] = normal_from_pass(&set->samples[i]);
        to[count] = normal_from_depth(fit, &set->samples[i]);
    }
    for (int round = 0; round <= SEARCH_ROUNDS; round++) {
        struct procrustes problem = {0};
        double total = 0;
        fit->cost = 0;
        for (int i = 0; i < count; i++) {
            double miss = squared_distance(rotation_apply(&fit->rotation, from[i]), to[i]);
            double weight = round == 0 ? 1 : robust_weight(miss, ROUGH_MISS);
            procrustes_add(&problem, from[i], to[i], weight);
            total += weight;
            fit->cost += robust_cost(miss, ROUGH_MISS) / count;
        }
        if (fit->keeps_rotation || round == SEARCH_ROUNDS)
            return;
        fit->rotation = solve_upright(&problem, total);
    }
}

static double usual_zoom(const struct fit *fit, const struct sample_set *set)
{
    return fit->is_orthographic ? USUAL_ZOOM / set->mean_distance : USUAL_ZOOM;
}

bool fit_has_absurd_lens(const struct fit *fit, const struct sample_set *set)
{
    double relative_zoom = fit->zoom / usual_zoom(fit, set);
    bool is_long = !fit->is_orthographic && relative_zoom > ZOOM_IN_LIMIT / 2;
    return is_long || relative_zoom < 2 / ZOOM_OUT_LIMIT;
}

void fit_search(struct fit *fit, const struct sample_set *set)
{
    const double worthwhile = 1e-4; /* among lenses that fit alike, the usual one stays */
    if (!fit->keeps_zoom)
        fit->zoom = usual_zoom(fit, set);
    try_lens(fit, set);
    struct fit trial = *fit;
    trial.zoom *= WIDEST_ZOOM / USUAL_ZOOM;
    for (int i = 0; !fit->keeps_zoom && i < SEARCH_LENSES; i++) {
        try_lens(&trial, set);
        if (trial.cost < fit->cost - worthwhile)
            *fit = trial;
        trial.zoom *= LENS_RATIO;
    }
    fit->scatter = ROUGH_MISS / 2;
}

/* The normal equations of least squares, with the right-hand side as a last column. */
struct equations {
    double rows[UNKNOWNS][UNKNOWNS + 1];
};

/* `terms` are the derivatives of a miss by each unknown, and then the miss itself. */
static void add_miss(struct equations *equations, const double terms[UNKNOWNS + 1], double weight)
{
    for (int i = 0; i < UNKNOWNS; i++)
        for (int j = i; j <= UNKNOWNS; j++)
            equations->rows[i][j] += weight * terms[i] * terms[j];
}

/* Gaussian elimination on the upper triangle. Unknowns that are kept get no step. */
static void solve(struct equations *equations, const struct fit *fit, double step[UNKNOWNS])
{
    const bool is_kept[UNKNOWNS] = {fit->keeps_rotation, fit->keeps_rotation, fit->keeps_rotation,
                                    fit->keeps_zoom,     fit->keeps_shift[0], fit->keeps_shift[1]};
    double(*rows)[UNKNOWNS + 1] = equations->rows;
    for (int i = 0; i < UNKNOWNS; i++) {
        rows[i][i] = rows[i][i] * (1 + 1e-9) + 1e-12;
        for (int below = i + 1; !is_kept[i] && below < UNKNOWNS; below++)
            for (int j = below; j <= UNKNOWNS; j++)
                rows[below][j] -= rows[i][below] / rows[i][i] * rows[i][j];
    }
    for (int i = UNKNOWNS - 1; i >= 0; i--) {
        double sum = rows[i][UNKNOWNS];
        for (int j = i + 1; j < UNKNOWNS; j++)
            sum += rows[i][j] * step[j];
        step[i] = is_kept[i] ? 0 : -sum / rows[i][i];
    }
}

static void measure_chord(double terms[UNKNOWNS + 1], const struct fit *fit,
                          const struct surface_sample *sample, int axis)
{
    struct vector chord = chord_in_view(fit, sample, axis);
    double shrink = 1 / sqrt(vector_dot(chord, chord));
    struct vector along = vector_scaled(chord, shrink);
    struct vector normal = rotation_apply(&fit->rotation, sample->chords[axis].normal);
    double miss = vector_dot(along, normal), slope = sample->chords[axis].slope;
    struct vector turn = vector_cross(normal, along), across = vector_add(normal, along, -miss);
    terms[TURN_X] = turn.x;
    terms[TURN_Y] = turn.y;
    terms[TURN_Z] = turn.z;
    terms[ZOOM] = across.z * along.z; /* by its logarithm */
    terms[SHIFT_X] = -across.x * slope * shrink;
    terms[SHIFT_Y] = -across.y * slope * shrink;
    terms[UNKNOWNS] = miss;
}

static void add_priors(struct equations *equations, const struct fit *fit,
                       const struct sample_set *set, double weight)
{
    struct vector up = rotation_apply(&fit->rotation, world_up);
    double usual = usual_zoom(fit, set), zoom_miss = 2 * (fit->zoom - usual) / (fit->zoom + usual);
    const double priors[][UNKNOWNS + 1] = {
        {[TURN_Y] = up.z, [TURN_Z] = -up.y, [UNKNOWNS] = up.x},
        {[ZOOM] = 1, [UNKNOWNS] = zoom_miss},
        {[SHIFT_X] = 1, [UNKNOWNS] = fit->shift[0]},
        {[SHIFT_Y] = 1, [UNKNOWNS] = fit->shift[1]},
    };
    for (size_t i = 0; i < COUNT_OF(priors); i++)
        add_miss(equations, priors[i], weight);
}

/* Also updates the cost, and the scatter as that of a Cauchy distribution. */
static struct equations measure(struct fit *fit, const struct sample_set *set, int stride)
{
    struct equations equations = {0};
    double count = 0, cost = 0, beyond_scatter = 0;
    for (int i = 0; i < set->count; i += stride) {
        for (int axis = 0; axis < 2; axis++) {
            double terms[UNKNOWNS + 1];
            measure_chord(terms, fit, &set->samples[i], axis);
            double miss = terms[UNKNOWNS] * terms[UNKNOWNS];
            add_miss(&equations, terms, robust_weight(miss, 3 * fit->scatter));
            beyond_scatter += robust_cost(miss, fit->scatter);
            cost += robust_cost(miss, PLAIN_MISS);
            count++;
        }
    }
    add_priors(&equations, fit, set, count * PRIOR_WEIGHT * fit->scatter * fit->scatter / 1e-4);
    fit->cost = cost / count;
    fit->scatter = fmax(fit->scatter * fmax(2 * beyond_scatter / count, 0.4), LEAST_SCATTER);
    return equations;
}

void fit_refine(struct fit *fit, const struct sample_set *set, int most_samples)
{
    const double longest_step = 0.3, settled = 2e-5;
    for (int i = 0; i < MOST_STEPS; i++) {
        double step[UNKNOWNS], scatter = fit->scatter, length = 0;
        struct equations equations = measure(fit, set, stride_for(set, most_samples));
        solve(&equations, fit, step);
        for (int j = 0; j < UNKNOWNS; j++)
            length = fmax(length, fabs(step[j]));
        double share = longest_step / fmax(length, longest_step);
        struct vector turn = {step[TURN_X], step[TURN_Y], step[TURN_Z]};
        fit->rotation = rotation_turned(&fit->rotation, vector_scaled(turn, share));
        double relative_zoom = fit->zoom * (1 + step[ZOOM] * share) / usual_zoom(fit, set);
        if (relative_zoom > 1 / ZOOM_OUT_LIMIT && relative_zoom < ZOOM_IN_LIMIT)
            fit->zoom *= 1 + step[ZOOM] * share;
        fit->shift[0] += step[SHIFT_X] * share;
        fit->shift[1] += step[SHIFT_Y] * share;
        if (length < settled + scatter / 100 && fabs(fit->scatter - scatter) < scatter / 10)
            return;
    }
}

/* The covariance of the two normals, among the samples where they roughly agree. */
double fit_variety(const struct fit *fit, const struct sample_set *set)
{
    struct vector pass_sum = {0}, depth_sum = {0};
    double total = 1e-30, product_sum = 0;
    for (int i = 0; i < set->count; i++) {
        struct vector pass = rotation_apply(&fit->rotation, normal_from_pass(&set->samples[i]));
        struct vector depth = normal_from_depth(fit, &set->samples[i]);
        double weight = robust_weight(squared_distance(pass, depth), ROUGH_MISS);
        pass_sum = vector_add(pass_sum, pass, weight);
        depth_sum = vector_add(depth_sum, depth, weight);
        product_sum += weight * vector_dot(pass, depth);
        total += weight;
    }
    return (product_sum - vector_dot(pass_sum, depth_sum) / total) / total;
}
