#include "art.h"

/* A rectangle of whole pixels, through the model from front to back. */
static struct shape pixels(double left, double bottom, double width, double height)
{
    return box(V(left + width / 2, bottom + height / 2, 0), V(width / 2, height / 2, 100), 0);
}

static void body(struct model *model, frame at)
{
    part(model, CREAM, 1);
    bias_normals(model, V(0, 0.3, 0.3));
    add(model, at, egg(V(0, 8.5, 0), V(7.8, 7.2, 7)));
    for (int side = -1; side <= 1; side += 2)
        add(model, at, rod(V(side * 7, 8, 1), V(side * 10, 8 + side * 1.5, 2), 1.7, 1.7));
    for (int side = -1; side <= 1; side += 2) {
        paint(model, DARK, at, pixels(side * 3 - 1, 8, 2, 3));
        paint(model, WHITE, at, pixels(side * 3 - 1, 10, 1, 1));
        paint(model, 0xff9c98, at, pixels(side * 5 - 1, 7, 2, 1));
        paint(model, DARK, at, pixels(side * 1.5 - 0.5, 6, 1, 1));
    }
    paint(model, DARK, at, pixels(-1, 5, 2, 1));
}

void toadstool(struct model *model, frame at)
{
    body(model, at);
    for (int side = -1; side <= 1; side += 2)
        piece(model, LEATHER, at, box(V(side * 4, 1.5, 4), V(3, 1.5, 3.5), 1.4));
    frame cap = moved(at, 0, 16, 0);
    part(model, RED, 3);
    add(model, cap, egg(V(0, 0, 0), V(13.4, 12, 12)));
    keep(model, cap, box(V(0, 17, 0), V(20, 20, 20), 0));
    const vec spots[] = {{-4, 6, 3.1}, {5, 3, 2.6}, {4, 10, 2.2}, {-11, 1, 2.1}, {12, 3, 2}};
    for (const vec *spot = spots; spot < spots + sizeof spots / sizeof *spots; spot++)
        paint(model, CREAM, cap, egg(V(spot->x, spot->y, 0), V(spot->z, spot->z * 0.85, 1000)));
}
