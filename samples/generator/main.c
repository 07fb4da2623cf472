/* Draws the samples into the current folder: all of them, or those that are named. */
#include "art.h"
#include "canvas.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WALK_COLUMNS = 4, WALK_ROWS = 2, WALK_FRAMES = WALK_COLUMNS * WALK_ROWS, WALK_CELL = 192 };

/* Puts the origin at a place in the cell, with `zoom` pixels a unit, seen from a little above. */
static frame camera(vec origin, double zoom, double look_down)
{
    return pitched(scaled(moved(upright(), origin.x, origin.y, origin.z), zoom), look_down);
}

static void stage_hero(struct model *model, int cell)
{
    (void)cell;
    witch_standing(model, turned(camera(V(-14, 24, -62), 47, 6), 16));
}

static void stage_walk(struct model *model, int cell)
{
    witch_walking(model, turned(camera(V(-4, 14, -24), 16.2, 6), 64), (double)cell / WALK_FRAMES);
}

static void stage_toadstool(struct model *model, int cell)
{
    (void)cell;
    toadstool(model, camera(V(0, 2, 0), 1, 0));
}

static void stage_island(struct model *model, int cell)
{
    (void)cell;
    island(model, camera(V(0, 220, 0), 31, 18));
}

/* Describes the walk's cells as Aseprite does. */
static void save_walk_atlas(void)
{
    FILE *file = fopen("walk.json", "w");
    if (!file)
        err(EXIT_FAILURE, "walk.json");
    char size[32];
    snprintf(size, sizeof size, "\"w\": %d, \"h\": %d", WALK_CELL, WALK_CELL);
    fputs("{\n  \"frames\": {\n", file);
    for (int i = 0; i < WALK_FRAMES; i++)
        fprintf(file,
                "    \"walk %d\": {\n"
                "      \"frame\": {\"x\": %d, \"y\": %d, %s},\n"
                "      \"rotated\": false,\n"
                "      \"trimmed\": false,\n"
                "      \"spriteSourceSize\": {\"x\": 0, \"y\": 0, %s},\n"
                "      \"sourceSize\": {%s},\n"
                "      \"duration\": 100\n"
                "    }%s\n",
                i, i % WALK_COLUMNS * WALK_CELL, i / WALK_COLUMNS * WALK_CELL, size, size, size,
                i + 1 < WALK_FRAMES ? "," : "");
    fprintf(file,
            "  },\n  \"meta\": {\n"
            "    \"image\": \"walk.png\",\n"
            "    \"format\": \"RGBA8888\",\n"
            "    \"size\": {\"w\": %d, \"h\": %d},\n"
            "    \"scale\": \"1\",\n"
            "    \"frameTags\": [{\"name\": \"walk\", \"from\": 0, \"to\": %d, "
            "\"direction\": \"forward\"}]\n"
            "  }\n}\n",
            WALK_COLUMNS * WALK_CELL, WALK_ROWS * WALK_CELL, WALK_FRAMES - 1);
    if (fclose(file) != 0)
        err(EXIT_FAILURE, "walk.json");
}

static const struct sample {
    struct canvas canvas;
    void (*stage)(struct model *model, int cell);
    void (*save_atlas)(void);
} samples[] = {
    /* name, layers, cell size, cells, rays, depth span */
    {{"hero", 3, 512, 512, 1, 1, 3, 0.25, {0}}, stage_hero, NULL},
    {{"walk", 3, WALK_CELL, WALK_CELL, WALK_COLUMNS, WALK_ROWS, 3, 0.25, {0}},
     stage_walk,
     save_walk_atlas},
    {{"toadstool", 2, 32, 32, 1, 1, 1, 0.25, {0}}, stage_toadstool, NULL},
    {{"island", 4, 720, 560, 1, 1, 3, 1, {0}}, stage_island, NULL},
};

static void draw(const struct sample *sample)
{
    static struct model model;
    struct canvas canvas = sample->canvas;
    canvas_open(&canvas);
    for (int cell = 0; cell < canvas.columns * canvas.rows; cell++) {
        model.part_count = 0;
        sample->stage(&model, cell);
        canvas_draw(&canvas, cell, &model);
    }
    canvas_save(&canvas);
    if (sample->save_atlas)
        sample->save_atlas();
}

int main(int argc, char **argv)
{
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        bool wanted = argc == 1;
        for (int j = 1; j < argc; j++)
            wanted = wanted || strcmp(argv[j], samples[i].canvas.name) == 0;
        if (wanted)
            draw(&samples[i]);
    }
    return EXIT_SUCCESS;
}
