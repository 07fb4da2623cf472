#include "art.h"

#include <stddef.h>

enum {
    GRASS = 0x88d054,
    LEAF = 0x48b060,
    PINE = 0x249888,
    BLOSSOM = 0xffa0bc,
    EARTH = 0xc08468,
    STONE = 0xb4b0cc,
    SAND = 0xf4d898,
    WATER = 0x60c8f0,
    CLOUD = 0xecf4ff,
};

/* The i-th of `count` places on a circle, facing outwards. */
static frame around(frame at, double i, int count, double radius)
{
    return moved(turned(at, i * 360 / count), 0, 0, radius);
}

static void ground(struct model *model, frame at)
{
    frame oval = stretched(at, 1, 1, 0.66);
    part(model, GRASS, 0.25);
    add(model, oval, cone(V(0, -0.8, 0), 0.8, 9.3, 9.3, 0.4));
    for (int i = 0; i < 26; i++) {
        double angle = radians(i * 360.0 / 26);
        add(model, at, egg(V(8.7 * sin(angle), -0.62, 5.6 * cos(angle)), V(1.15, 0.58, 1)));
    }
    carve(model, at, egg(V(5, 0.1, 3), V(2.3, 0.6, 1.6)));
    paint(model, SAND, at, strand(V(0.3, 0, 0), V(1.2, 0, 3.2), V(-1.6, 0, 5.2), V(0.9, 1, 1.2)));
    piece(model, WATER, stretched(moved(at, 5, -0.5, 3), 1, 1, 0.7),
          cone(V(0, 0, 0), 0.36, 2.4, 2.4, 0));
    piece(model, LEAF, at, egg(V(5.5, -0.12, 3.2), V(0.5, 0.06, 0.42)));

    part(model, EARTH, 0.1);
    for (int i = -5; i <= 5; i++) {
        double angle = radians(i * 19), drop = 2.2 + 0.5 * sin(i * 2.4);
        vec top = V(7.4 * sin(angle), -1.9, 4.3 * cos(angle));
        add(model, at, rod(top, V(top.x * 0.86, -1 - drop, top.z * 0.85), 1.45, 0.7));
    }
    for (int i = -2; i <= 2; i++)
        add(model, at, rod(V(i * 2.3, -2.8, 1.8), V(i * 1.9, -5.6 + 0.4 * i * i, 1.8), 2, 0.5));
    paint(model, 0x9c6868, rolled(at, 2), box(V(0, -8, 0), V(12, 5.2, 12), 0));
}

static void window(struct model *model, frame wall, double radius)
{
    piece(model, GOLD, wall, egg(V(0, 0, 0), V(radius, radius, 0.12)));
    part(model, LEATHER, 0.03);
    add(model, pitched(wall, 90), ring(V(0, 0.05, 0), radius, 0.14));
    add(model, wall, box(V(0, 0, 0.1), V(radius, 0.05, 0.06), 0.03));
    add(model, wall, box(V(0, 0, 0.1), V(0.05, radius, 0.06), 0.03));
}

static void door(struct model *model, frame wall)
{
    part(model, RED, 0.03);
    add(model, wall, box(V(0, 0.7, -0.1), V(0.85, 0.8, 0.2), 0.05));
    add(model, pitched(wall, 90), cone(V(0, -0.3, -1.45), 0.4, 0.85, 0.85, 0.05));
    for (int side = -1; side <= 1; side += 2)
        carve(model, wall, rod(V(side * 0.28, 0, 0.13), V(side * 0.28, 2.4, 0.13), 0.07, 0.07));
    piece(model, GOLD, wall, ball(V(0.52, 1, 0.2), 0.13));
    part(model, STONE, 0.02);
    for (int i = -2; i <= 2; i++)
        add(model, rolled(moved(wall, 0, 1.45, 0), i * 38),
            box(V(0, 1.02, -0.1), V(0.33, 0.22, 0.36), 0.12));
    for (int i = 0; i < 4; i++)
        add(model, wall,
            box(V(i % 2 ? 1.03 : -1.03, i < 2 ? 0.34 : 1.02, -0.1), V(0.22, 0.33, 0.36), 0.12));
    add(model, wall, box(V(0, 0.05, 0.5), V(1.1, 0.16, 0.5), 0.12));
}

static void roof(struct model *model, frame eaves)
{
    frame tier = eaves;
    for (int i = 0; i < 4; i++) {
        double radius = 3.9 - 0.9 * i + 0.04 * i * i;
        part(model, i % 2 ? 0x7470e0 : INDIGO, 0);
        add(model, moved(tier, 0, 1.4, 0),
            waved(cone(V(0, -1.4, 0), 1.5, radius, radius - 1.35 + 0.15 * i, 0.1), 18 - 3 * i, 0.15,
                  0));
        tier = rolled(moved(tier, 0, 1, 0), -2.5);
    }
    piece(model, INDIGO, tier,
          strand(V(0, 0.1, 0), V(0.1, 1.7, 0), V(1.4, 1.7, 0), V(0.8, 0.35, 0.08)));
    piece(model, GOLD, tier, ball(V(1.55, 1.65, 0), 0.28));
    frame chimney = rolled(moved(eaves, -2.2, 1, 0.3), 8);
    part(model, 0xe07858, 0.03);
    add(model, chimney, cone(V(0, 0, 0), 2.2, 0.42, 0.5, 0.05));
    add(model, chimney, cone(V(0, 2, 0), 0.45, 0.66, 0.66, 0.12));
    carve(model, chimney, cone(V(0, 2, 0), 1, 0.4, 0.4, 0));
}

static void house(struct model *model, frame at)
{
    piece(model, CREAM, at, cone(V(0, -0.2, 0), 4.9, 2.9, 2.6, 0.1));
    part(model, STONE, 0.02);
    for (int i = 1; i < 15; i++)
        add(model, around(at, i + 0.5, 16, 2.75),
            box(V(0, 0.25, 0), V(0.54, 0.38 + 0.08 * (i % 2), 0.3), 0.2));
    door(model, around(at, 0, 1, 2.9));
    for (int side = -1; side <= 1; side += 2)
        window(model, around(moved(at, 0, 2.3, 0), side, 8, 2.76), 0.56);
    roof(model, rolled(moved(at, 0, 4.3, 0), -2));
}

/* A ball of smaller balls, set out by the golden angle. */
static void tuft(struct model *model, frame at, color leaves)
{
    part(model, leaves, 0.04);
    add(model, at, egg(V(0, 0, 0), V(1, 0.85, 1)));
    for (int i = 0; i < 20; i++) {
        double up = 0.95 - i * 0.08, size = 0.42 + 0.06 * sin(i * 1.7);
        add(model, around(at, i * 137.5, 360, 0.85 * sqrt(1 - up * up)),
            ball(V(0, 0.68 * up, 0), size));
    }
}

static void tree(struct model *model, frame at)
{
    part(model, LEATHER, 0.25);
    add(model, at, strand(V(0, 0, 0), V(0.6, 2, 0), V(-0.3, 4.4, 0), V(0.7, 0.3, 0.35)));
    add(model, at, strand(V(0.2, 2, 0), V(-0.6, 2.6, 0.2), V(-1.7, 3.8, 0.4), V(0.3, 0.2, 0.18)));
    tuft(model, scaled(moved(at, 0, 5.6, 0), 1.9), BLOSSOM);
    tuft(model, scaled(moved(at, -1.9, 4.2, 0.8), 1.1), BLOSSOM);
}

static void pine(struct model *model, frame at)
{
    piece(model, LEATHER, at, rod(V(0, 0, 0), V(0, 2, 0), 0.4, 0.3));
    part(model, PINE, 0.02);
    for (int i = 0; i < 4; i++)
        add(model, turned(moved(at, 0, 3.4 + 1.15 * i, 0), 50 * i),
            waved(cone(V(0, -2.2, 0), 2.2, 1.9 - 0.33 * i, 0.05, 0.08), 9, 0.1, 0.03));
}

static void fence(struct model *model, frame at)
{
    part(model, WOOD, 0.02);
    for (int i = 0; i < 4; i++)
        add(model, rolled(moved(at, i * 0.85, 0, 0), 5 * sin(i * 2.0)),
            box(V(0, 0.6, 0), V(0.22, 0.8, 0.12), 0.11));
    add(model, at, box(V(1.28, 0.85, -0.16), V(1.75, 0.13, 0.08), 0.05));
}

static void flower(struct model *model, frame at, color petals)
{
    at = pitched(moved(at, 0, 0.2, 0), -35);
    part(model, petals, 0);
    for (int i = 0; i < 5; i++)
        add(model, rolled(at, 72 * i), egg(V(0, 0.17, 0), V(0.11, 0.12, 0.06)));
    piece(model, GOLD, at, ball(V(0, 0, 0), 0.1));
}

static void cloud(struct model *model, frame at)
{
    const vec puffs[] = {{-1.9, -0.1, 0.6}, {-1, 0.4, 0.8},   {0.2, 0.6, 1},
                         {1.3, 0.2, 0.75},  {2, -0.2, 0.5},   {-0.9, -0.25, 0.6},
                         {0.1, -0.25, 0.7}, {1.1, -0.3, 0.55}};
    part(model, CLOUD, 0.03);
    at = stretched(pitched(at, -18), 1, 1, 0.15); /* flat, so that no line parts the puffs */
    for (const vec *puff = puffs; puff < puffs + sizeof puffs / sizeof *puffs; puff++)
        add(model, at, ball(V(puff->x, puff->y, 0), puff->z));
    paint(model, 0xc8dcf8, at, egg(V(0.6, -1.3, 0), V(2.8, 0.85, 10)));
}

void island(struct model *model, frame at)
{
    witch_standing(model, turned(scaled(moved(at, -3.3, 0, 4.4), 0.46), 14));
    house(model, turned(moved(at, 0.4, 0, -1.6), 4));
    ground(model, at);
    tree(model, moved(at, -5.9, 0, -0.8));
    pine(model, scaled(moved(at, 5.4, 0, -2.6), 1.1));
    pine(model, scaled(moved(at, 7.6, 0, -0.3), 0.7));
    tuft(model, scaled(moved(at, 3.9, 0.4, 0), 0.85), LEAF);
    const vec bed[] = {{-7.2, 0, 3.3}, {-6.3, 0, 4.2}, {-5.4, 0, 4.6}, {0.6, 0, 5.7},
                       {3.6, 0, 5.3},  {8.2, 0, 2},    {7.6, 0, 3}};
    for (size_t i = 0; i < sizeof bed / sizeof *bed; i++)
        flower(model, moved(at, bed[i].x, 0, bed[i].z), i % 2 ? WHITE : BLOSSOM);
    fence(model, turned(moved(at, -8.2, 0, 1.2), -30));
    toadstool(model, scaled(moved(at, 1.9, 0, 5.3), 0.055));
    cloud(model, scaled(moved(at, -7.8, 6.9, -7), 1.05));
    cloud(model, scaled(moved(at, 8, 7, -7), 0.9));
    cloud(model, scaled(moved(at, 7.6, -2.8, 6), 0.95));
}
