/* The things that the samples show. Each stands on its frame's origin and faces along z. */
#pragma once

#include "model.h"

enum {
    SKIN = 0xffd2ae,
    HAIR = 0xf4802c,
    INDIGO = 0x5c58d0,
    TEAL = 0x22b8a8,
    RED = 0xe8434e,
    GOLD = 0xffc83c,
    CREAM = 0xfff2d8,
    LEATHER = 0xa8603a,
    WOOD = 0xc08850,
    DARK = 0x38203c,
    WHITE = 0xffffff,
};

/* A young witch, 10 units tall. `phase` goes from 0 to 1 over two steps. */
void witch_standing(struct model *model, frame at);
void witch_walking(struct model *model, frame at, double phase);
/* Her head, hair and hat, about the middle of the head. `sway` swings the braids, -1 to 1. */
void witch_head(struct model *model, frame at, double sway);

/* Her home, on a flying island that is 20 units across. */
void island(struct model *model, frame at);

/* A toadstool, 28 units tall, whose face is drawn for one pixel a unit. */
void toadstool(struct model *model, frame at);
