/* An albedo and its maps: drawn from models, cell by cell, and saved as PNG files. */
#pragma once

#include "model.h"

enum layer { LAYER_ALBEDO, LAYER_NORMAL, LAYER_DEPTH, LAYER_MATERIAL, LAYER_COUNT };

struct canvas {
    const char *name;
    int layer_count; /* the first so many are saved */
    int cell_width, cell_height;
    int columns, rows;
    int rays;          /* across a pixel, and down it; an odd number */
    double depth_span; /* the share of a cell's longer side that lies between black and white */
    uint8_t *pixels[LAYER_COUNT];
};

void canvas_open(struct canvas *canvas);

/* The model's origin is the middle of the cell's bottom edge, at half the depth. */
void canvas_draw(struct canvas *canvas, int cell, const struct model *model);

/* Writes NAME.png, NAME_n.png and so on into the current folder, and frees the pixels. */
void canvas_save(struct canvas *canvas);
