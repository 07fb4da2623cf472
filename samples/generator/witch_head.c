#include "art.h"

enum { IRIS = 0x1c7c78, IRIS_GLEAM = 0x58dcb4, BLUSH = 0xffa898, BROW = 0xb85020 };

/* A frame whose shapes run through the head from front to back, to be painted with. */
static frame stencil(frame at)
{
    return stretched(at, 1, 1, 1000);
}

static struct shape oval(double x, double y, double half_width, double half_height)
{
    return egg(V(x, y, 0), V(half_width, half_height, 1));
}

static void paint_eye(struct model *model, frame head, int side)
{
    frame eye = stencil(moved(head, side * 0.64, -0.24, 0));
    paint(model, BLUSH, eye, oval(side * 0.25, -0.56, 0.26, 0.13));
    paint(model, WHITE, eye, oval(0, 0, 0.35, 0.39));
    paint(model, IRIS, eye, oval(-0.04 - side * 0.03, 0, 0.26, 0.37));
    paint(model, IRIS_GLEAM, eye, oval(-0.04 - side * 0.03, -0.18, 0.18, 0.15));
    paint(model, DARK, eye, oval(-0.04 - side * 0.03, 0.07, 0.16, 0.23));
    paint(model, WHITE, eye, oval(-0.15 - side * 0.03, 0.15, 0.09, 0.1));
    paint(model, DARK, eye,
          strand(V(side * -0.32, 0.17, 0), V(side * 0.04, 0.62, 0), V(side * 0.37, 0.1, 0),
                 V(0.015, 0.08, 0.04)));
    paint(model, DARK, eye, rod(V(side * 0.28, 0.22, 0), V(side * 0.47, 0.3, 0), 0.05, 0.01));
    paint(model, BROW, eye,
          strand(V(side * -0.2, 0.64, 0), V(side * 0.05, 0.76, 0), V(side * 0.3, 0.6, 0),
                 V(0.03, 0.045, 0.015)));
}

static void face(struct model *model, frame head)
{
    part(model, SKIN, 0.2);
    add(model, head, egg(V(0, -0.08, 0), V(1.52, 1.36, 1.36)));
    bias_normals(model, V(0, 0.5, 0.75));
    frame flat = stencil(head);
    paint(model, 0x98283c, flat, oval(0, -0.8, 0.26, 0.27));
    paint(model, 0xff8088, flat, oval(0.02, -0.98, 0.14, 0.07));
    paint(model, SKIN, flat, oval(0, -0.62, 0.38, 0.19));
    paint(model, 0xe89070, flat, oval(0.02, -0.58, 0.06, 0.04));
    for (int side = -1; side <= 1; side += 2)
        paint_eye(model, head, side);
    for (int side = -1; side <= 1; side += 2) {
        part(model, SKIN, 0.1);
        frame ear = turned(moved(head, side * 1.5, -0.35, 0.1), side * 25);
        add(model, stretched(ear, 1, 1, 0.6),
            rod(V(0, -0.05, 0), V(side * 0.62, 0.25, 0), 0.3, 0.04));
        carve(model, rolled(ear, side * 25), egg(V(side * 0.2, -0.03, 0.17), V(0.25, 0.09, 0.1)));
    }
}

/* A lock that follows the skull down from the parting. Its ends are given in degrees around. */
static void lock(struct model *model, frame head, double root, double tip, double end, double width)
{
    frame around = stretched(turned(head, (root + tip) / 2), 1, 1, 0.6);
    double sweep = radians(tip - root);
    add(model, around,
        strand(V(-0.6 * sweep, 1.2, 1.1), V(-0.3 * sweep, 0.95, 2.65), V(0.7 * sweep, end, 2.42),
               V(width * 0.8, width * 1.35, 0.02)));
}

static void braid(struct model *model, frame at, int side, double sway)
{
    part(model, HAIR, 0.03);
    for (int i = 0; i < 5; i++) {
        double lean = i % 2 ? 1 : -1, size = 1 - 0.06 * i;
        add(model, scaled(rolled(moved(at, lean * 0.1, 0, 0), lean * -35), size),
            egg(V(0, 0, 0), V(0.3, 0.42, 0.33)));
        at = rolled(moved(at, 0, -0.27, 0), side * 2 + sway * 4);
    }
    for (int i = -1; i <= 1; i++)
        add(model, rolled(moved(at, 0, 0, i ? 0 : 0.08), 28 * i),
            strand(V(0, 0, 0), V(0, -0.45, 0), V(side * 0.15, i ? -0.68 : -0.85, 0),
                   V(0.1, 0.28, 0.02)));
    piece(model, TEAL, at, ring(V(0, 0, 0), 0.16, 0.11));
}

static void hair(struct model *model, frame head, double sway)
{
    part(model, HAIR, 0.03);
    add(model, head, egg(V(0, 0.05, -0.35), V(1.68, 1.48, 1.38)));
    lock(model, head, 14, -6, 0.02, 0.34);
    lock(model, head, -8, -34, 0.3, 0.33);
    lock(model, head, 26, 32, 0.36, 0.3);
    lock(model, head, -34, -58, 0.1, 0.3);
    lock(model, head, 42, 58, 0.12, 0.3);
    for (int side = -1; side <= 1; side += 2)
        add(model, head,
            strand(V(side * 1.1, 0.9, 0.5), V(side * 1.72, -0.2, 0.7), V(side * 1.16, -1.12, 0.75),
                   V(0.3, 0.3, 0.02)));
    for (int side = -1; side <= 1; side += 2)
        braid(model, rolled(moved(head, side * 1.35, -0.8, -0.2), side * 16), side, sway);
}

static void star(struct model *model, frame at)
{
    part(model, GOLD, 0.04);
    for (int i = 0; i < 5; i++)
        add(model, stretched(rolled(at, 72 * i), 1, 1, 0.6),
            rod(V(0, 0, 0), V(0, 0.46, 0), 0.24, 0.05));
}

static void hat(struct model *model, frame at, double sway)
{
    part(model, INDIGO, 0);
    add(model, at, waved(cone(V(0, -0.08, 0), 0.16, 2.75, 2.75, 0.08), 3, 0, 0.032));
    part(model, INDIGO, 0.05);
    add(model, at, cone(V(0, 0, 0), 1.15, 1.58, 0.98, 0.25));
    add(model, at, strand(V(0, 0.75, 0), V(0.05, 1.7, 0), V(-0.35, 2.2, 0), V(1, 0.72, 0.58)));
    vec tip = V(-2.15 + 0.1 * sway, 1.75, 0.1);
    add(model, at, strand(V(-0.35, 2.2, 0), V(-1.25, 3.15, 0), tip, V(0.58, 0.36, 0.07)));
    add(model, rolled(moved(at, -0.05, 1.15, 0), 12), ring(V(0, 0, 0), 0.86, 0.2));
    add(model, rolled(moved(at, -0.16, 1.72, 0), -4), ring(V(0, 0, 0), 0.62, 0.17));
    star(model, rolled(moved(at, tip.x - 0.08, tip.y - 0.42, tip.z), -14 + 12 * sway));

    piece(model, RED, at, cone(V(0, 0.05, 0), 0.62, 1.68, 1.4, 0.08));
    frame buckle = pitched(moved(turned(at, 2), 0, 0.5, 1.52), -22);
    part(model, GOLD, 0.05);
    add(model, buckle, box(V(0, 0, 0), V(0.44, 0.4, 0.12), 0.12));
    carve(model, buckle, box(V(0, 0, 0), V(0.24, 0.2, 0.5), 0.06));
}

void witch_head(struct model *model, frame at, double sway)
{
    face(model, at);
    hair(model, at, sway);
    hat(model, rolled(pitched(moved(at, -0.05, 0.98, -0.12), -13), 7), sway);
}
