#include "art.h"

#define THIGH 1.2
#define SHIN 1.05
#define ANKLE_HEIGHT 0.36

/* Degrees: the thigh forwards and outwards, the knee bent, the toes out and down. */
struct leg {
    double swing, spread, bend, splay, point;
};

/* Points, from the waist. */
struct arm {
    vec elbow, hand;
};

struct pose {
    struct leg legs[2]; /* the viewer's left, then right */
    struct arm arms[2]; /* the second holds the staff */
    double lean, head_turn, head_tilt, staff_tilt, staff_pitch, cape_lift, cape_drift;
    double sway; /* of all that dangles, from -1 to 1 */
};

static void boot(struct model *model, frame ankle, const struct leg *leg)
{
    frame foot = pitched(turned(ankle, leg->splay), leg->swing - leg->bend + leg->point);
    foot = rolled(foot, -leg->spread);
    part(model, LEATHER, 0.2);
    add(model, ankle, rod(V(0, 0, 0), V(0, 0.45, 0), 0.3, 0.32));
    add(model, foot, egg(V(0, -0.12, 0.36), V(0.39, 0.33, 0.52)));
    keep(model, foot, box(V(0, 1.68, 0), V(2, 2, 2), 0));
    piece(model, 0x60384c, stretched(foot, 0.64, 1, 1),
          cone(V(0, -ANKLE_HEIGHT, 0.27), 0.15, 0.66, 0.66, 0.06));
    piece(model, 0xe0a060, ankle, cone(V(0, 0.42, 0), 0.34, 0.39, 0.46, 0.09));
}

static void leg(struct model *model, frame hip, const struct leg *leg)
{
    frame thigh = pitched(rolled(hip, leg->spread), -leg->swing);
    frame shin = pitched(moved(thigh, 0, -THIGH, 0), leg->bend);
    part(model, CREAM, 0.02);
    add(model, thigh, rod(V(0, 0, 0), V(0, -THIGH, 0), 0.34, 0.27));
    add(model, shin, rod(V(0, 0, 0), V(0, -0.6, 0), 0.27, 0.24));
    for (int i = 0; i < 3; i++)
        paint(model, RED, thigh, box(V(0, -0.55 - 0.3 * i, 0), V(1, 0.08, 1), 0));
    boot(model, moved(shin, 0, -SHIN, 0), leg);
}

static void dress(struct model *model, frame waist)
{
    piece(model, CREAM, waist, waved(cone(V(0, -1.38, 0), 0.3, 1.25, 1.08, 0.1), 19, 0.08, 0));
    part(model, TEAL, 0.03);
    add(model, waist, waved(cone(V(0, -1.15, 0), 1.23, 1.42, 0.64, 0.08), 10, 0.12, 0.012));
    paint(model, GOLD, waist, waved(box(V(0, -0.93, 0), V(2, 0.06, 2), 0), 10, 0, 0.012));
    piece(model, TEAL, waist, egg(V(0, 0.5, 0), V(0.82, 1.05, 0.74)));

    piece(model, LEATHER, waist, cone(V(0, -0.14, 0), 0.32, 0.84, 0.82, 0.06));
    part(model, GOLD, 0.03);
    add(model, waist, box(V(0, 0.02, 0.83), V(0.26, 0.22, 0.08), 0.07));
    carve(model, waist, box(V(0, 0.02, 0.83), V(0.13, 0.1, 0.3), 0.03));
}

static void satchel(struct model *model, frame waist)
{
    part(model, LEATHER, 0.03);
    add(model, waist, egg(V(0, 0.5, 0), V(0.92, 1.13, 0.82)));
    keep(model, rolled(moved(waist, 0, 0.62, 0), 42), box(V(0, 0, 0), V(2, 0.11, 2), 0));
    frame bag = pitched(turned(moved(waist, -1.0, -0.55, 0.72), -42), -22);
    piece(model, LEATHER, bag, box(V(0, 0, 0), V(0.48, 0.42, 0.22), 0.19));
    part(model, 0xe0a060, 0.05);
    add(model, bag, box(V(0, 0.04, 0.02), V(0.53, 0.44, 0.27), 0.2));
    keep(model, bag, egg(V(0, 0.45, 0), V(0.75, 0.58, 2)));
    piece(model, GOLD, bag, ball(V(0, -0.04, 0.29), 0.1));
}

static void arm(struct model *model, frame waist, const struct arm *arm, int side)
{
    vec wrist = mix(arm->hand, arm->elbow, 0.38), cuff = mix(arm->hand, arm->elbow, 0.48);
    part(model, TEAL, 0.04);
    add(model, waist, rod(V(side * 0.72, 1.0, 0), arm->elbow, 0.34, 0.27));
    add(model, waist, rod(arm->elbow, cuff, 0.27, 0.3));
    piece(model, CREAM, waist, ball(wrist, 0.31));

    frame fist = turned(moved(waist, arm->hand.x, arm->hand.y, arm->hand.z), side * -10);
    part(model, SKIN, 0.04);
    add(model, fist, egg(V(0, 0, 0), V(0.28, 0.29, 0.27)));
    for (int i = -1; i <= 1; i++)
        add(model, fist,
            rod(V(side * 0.16, 0.17 * i, 0.14), V(side * -0.08, 0.17 * i, 0.22), 0.11, 0.1));
    add(model, fist, rod(V(side * -0.2, 0.08, 0), V(side * -0.12, 0.27, 0.14), 0.12, 0.09));
}

static void scarf(struct model *model, frame neck, double sway)
{
    part(model, RED, 0.03);
    add(model, pitched(neck, 8), ring(V(0, 0.08, 0.05), 0.66, 0.26));
    add(model, rolled(pitched(neck, 20), -8), ring(V(0, -0.12, 0.08), 0.68, 0.21));
    frame knot = rolled(moved(neck, 0.42, -0.36, 0.84), 8 * sway);
    add(model, knot, ball(V(0, 0, 0), 0.22));
    add(model, stretched(knot, 1, 1, 0.5),
        strand(V(0, 0, 0), V(0.3, -0.25, 0.2), V(0.62, -0.52, 0), V(0.1, 0.32, 0.03)));
    add(model, stretched(knot, 1, 1, 0.5),
        strand(V(0, 0, 0), V(0.02, -0.35, 0.2), V(0.1, -0.68, 0.2), V(0.1, 0.26, 0.03)));
}

static struct shape cape_bell(double inset)
{
    return waved(cone(V(0, -5, 0), 5 - inset, 3.7 - inset, 0.7 - inset, 0.05), 13, 0.05, 0);
}

static void cape(struct model *model, frame at)
{
    at = stretched(at, 1, 1, 0.7);
    part(model, INDIGO, 0.06);
    add(model, at, cape_bell(0));
    carve(model, at, cape_bell(0.24));
    keep(model, at, ball(V(0, 0, 0), 3.8));
    keep(model, at, box(V(0, 0, -2.9), V(5, 5, 3), 0));
    paint(model, GOLD, at, cape_bell(0.12));
}

static void lantern(struct model *model, frame hook)
{
    part(model, RED, 0.03);
    add(model, pitched(hook, 90), ring(V(0, 0, 0.12), 0.15, 0.05));
    add(model, hook, cone(V(0, -0.58, 0), 0.32, 0.5, 0.1, 0.04));
    add(model, hook, cone(V(0, -1.48, 0), 0.16, 0.36, 0.3, 0.05));
    part(model, 0xffe878, 0.04);
    for (int i = 0; i < 7; i++)
        add(model, turned(hook, i * 360.0 / 7), egg(V(0, -0.95, 0.22), V(0.28, 0.43, 0.3)));
}

static void staff(struct model *model, frame grip, double hang)
{
    part(model, WOOD, 0.05);
    add(model, grip, strand(V(0, -3.35, 0), V(-0.1, -1.5, 0), V(0, 0, 0), V(0.09, 0.12, 0.13)));
    add(model, grip, strand(V(0, 0, 0), V(0.1, 1.2, 0), V(-0.08, 2.3, 0), V(0.13, 0.13, 0.16)));
    add(model, grip,
        strand(V(-0.08, 2.3, 0), V(-0.2, 3.45, 0), V(0.6, 3.4, 0), V(0.16, 0.21, 0.15)));
    add(model, grip, strand(V(0.6, 3.4, 0), V(1.2, 3.3, 0), V(1.0, 2.8, 0), V(0.15, 0.13, 0.08)));
    part(model, 0x78cc48, 0);
    frame sprig = stretched(moved(grip, 0.2, 3.45, 0.1), 1, 1, 0.5);
    add(model, sprig, strand(V(0, 0, 0), V(0, 0.45, 0), V(0.45, 0.75, 0), V(0.03, 0.32, 0.01)));
    add(model, sprig, strand(V(0, 0, 0), V(-0.15, 0.3, 0), V(-0.5, 0.38, 0), V(0.03, 0.22, 0.01)));
    part(model, CREAM, 0.02);
    for (int i = 0; i < 3; i++)
        add(model, rolled(moved(grip, 0.03, 0.65 + 0.15 * i, 0), 14), ring(V(0, 0, 0), 0.12, 0.08));
    lantern(model, rolled(moved(grip, 1.0, 2.8, 0), hang));
}

static double leg_height(const struct leg *leg)
{
    return THIGH * cos(radians(leg->swing)) + SHIN * cos(radians(leg->swing - leg->bend));
}

static void witch(struct model *model, frame at, const struct pose *pose)
{
    double hip_height = ANKLE_HEIGHT + greater(leg_height(pose->legs), leg_height(pose->legs + 1));
    frame hips = moved(at, 0, hip_height, 0);
    frame waist = pitched(moved(hips, 0, 0.62, 0), pose->lean), neck = moved(waist, 0, 1.35, 0);
    witch_head(model, moved(rolled(turned(neck, pose->head_turn), pose->head_tilt), 0, 1.5, 0.1),
               pose->sway);
    scarf(model, neck, pose->sway);
    dress(model, waist);
    satchel(model, waist);
    for (int i = 0; i < 2; i++) {
        leg(model, moved(hips, i ? 0.42 : -0.42, 0, 0), &pose->legs[i]);
        arm(model, waist, &pose->arms[i], i ? 1 : -1);
    }
    cape(model, rolled(pitched(moved(neck, 0, 0, -0.2), pose->cape_lift), pose->cape_drift));
    vec hand = pose->arms[1].hand;
    frame grip = pitched(moved(waist, hand.x, hand.y, hand.z), pose->staff_pitch);
    staff(model, rolled(turned(grip, pose->head_turn), pose->staff_tilt),
          8 * pose->sway - pose->staff_tilt);
}

void witch_standing(struct model *model, frame at)
{
    struct pose pose = {
        .legs = {{.spread = -10, .splay = -42}, {.spread = 8, .swing = 4, .splay = 18}},
        .arms = {{V(-1.55, 0.55, 0.05), V(-1.08, 0.12, 0.62)},
                 {V(1.4, 0.45, 0.1), V(2.2, 0.2, 0.7)}},
        .head_turn = -6,
        .head_tilt = 4,
        .staff_tilt = -11,
        .cape_lift = 5,
        .cape_drift = -13,
    };
    witch(model, at, &pose);
}

/* The knee bends while the leg comes forward, and the toes follow the swing. */
static struct leg striding(double angle)
{
    double lifted = greater(cos(angle + 0.5), 0);
    return (struct leg){.swing = 32 * sin(angle) + 24 * lifted,
                        .bend = 4 + 72 * lifted * lifted,
                        .point = 22 * lifted - 18 * sin(angle)};
}

void witch_walking(struct model *model, frame at, double phase)
{
    double angle = 2 * M_PI * phase, swing = sin(angle), bounce = sin(2 * angle - 1);
    struct pose pose = {
        .legs = {striding(angle), striding(angle + M_PI)},
        .arms = {{V(-1.2, 0.45, -0.4 * swing), V(-1.5, 0.05 - 0.15 * swing, 0.3 - 0.85 * swing)},
                 {V(1.1, 0.55, 0.8), V(1.3, 0.6, 1.7 + 0.15 * swing)}},
        .lean = 4,
        .head_turn = -30,
        .head_tilt = 1.5 * swing,
        .staff_tilt = -3,
        .staff_pitch = -3 * swing,
        .cape_lift = 15 + 4 * bounce,
        .cape_drift = -6,
        .sway = bounce,
    };
    witch(model, at, &pose);
}
