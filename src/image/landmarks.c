#include "image/landmarks.h"

#include <math.h>

static void move_pair(int sides[2], double factor, int pad)
{
    for (int side = 0; side < 2; side++)
        if (sides[side] >= 0)
            sides[side] = (int)lround(sides[side] * factor) + pad;
}

static void move_axis(struct landmarks *landmarks, int axis, double factor, int pad)
{
    int *borders = landmarks->borders.sides[axis];
    landmarks->pivot[axis] = (float)((double)landmarks->pivot[axis] * factor + pad);
    move_pair(borders, factor, borders[0] || borders[1] ? pad : 0);
    move_pair(landmarks->content.sides[axis], factor, pad);
}

void landmarks_scale(struct landmarks *landmarks, double factor)
{
    move_axis(landmarks, 0, factor, 0);
    move_axis(landmarks, 1, factor, 0);
}

void landmarks_pad(struct landmarks *landmarks, int x, int y)
{
    move_axis(landmarks, 0, 1, x);
    move_axis(landmarks, 1, 1, y);
}
