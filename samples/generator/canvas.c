#include "canvas.h"

#include "trace.h"

#include <err.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *suffix;
    int color_type, bits, pixel_bytes;
} formats[LAYER_COUNT] = {
    [LAYER_ALBEDO] = {"", PNG_COLOR_TYPE_RGBA, 8, 4},
    [LAYER_NORMAL] = {"_n", PNG_COLOR_TYPE_RGB, 8, 3},
    [LAYER_DEPTH] = {"_depth", PNG_COLOR_TYPE_GRAY, 16, 2},
    [LAYER_MATERIAL] = {"_material", PNG_COLOR_TYPE_RGB, 8, 3},
};

/* Colours and normals are averaged. Depth and material are those of one ray, since a mean of two
 * surfaces belongs to neither. */
struct pixel {
    int hits;
    vec color_sum, normal_sum;
    struct hit central;
};

static uint8_t *pixel_at(const struct canvas *canvas, enum layer layer, size_t x, size_t y)
{
    size_t width = (size_t)canvas->cell_width * canvas->columns;
    return canvas->pixels[layer] + (y * width + x) * formats[layer].pixel_bytes;
}

void canvas_open(struct canvas *canvas)
{
    size_t count =
        (size_t)canvas->cell_width * canvas->columns * canvas->cell_height * canvas->rows;
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++) {
        canvas->pixels[layer] = calloc(count, formats[layer].pixel_bytes);
        if (!canvas->pixels[layer])
            err(EXIT_FAILURE, "%s", canvas->name);
    }
}

static vec channels(color rgb)
{
    return V(rgb >> 16, rgb >> 8 & 255, rgb & 255);
}

static struct pixel look_at(const struct model *model, double x, double y, int rays)
{
    struct pixel pixel = {0};
    int most_central = rays * rays, half = rays / 2;
    for (int up = -half; up <= half; up++) {
        for (int right = -half; right <= half; right++) {
            struct hit hit = trace(model, x + (double)right / rays, y + (double)up / rays);
            if (!hit.part)
                continue;
            pixel.hits++;
            pixel.color_sum = plus(pixel.color_sum, channels(hit.color));
            pixel.normal_sum = plus(pixel.normal_sum, hit.normal);
            if (up * up + right * right < most_central) {
                most_central = up * up + right * right;
                pixel.central = hit;
            }
        }
    }
    return pixel;
}

/* From -1 to 1: true over the middle, and easing off beyond, so that a hat's brim still fits. */
static double fit_depth(double depth)
{
    const double knee = 0.75;
    double beyond = fabs(depth) - knee;
    return beyond > 0 ? copysign(knee + beyond / (1 + beyond / (1 - knee)), depth) : depth;
}

static void put_rgb(uint8_t *to, vec rgb)
{
    to[0] = (uint8_t)lround(rgb.x);
    to[1] = (uint8_t)lround(rgb.y);
    to[2] = (uint8_t)lround(rgb.z);
}

static void store(const struct canvas *canvas, int x, int y, const struct pixel *pixel)
{
    vec normal = V(0, 0, 1);
    long depth = UINT16_MAX;
    if (pixel->central.part) {
        uint8_t *albedo = pixel_at(canvas, LAYER_ALBEDO, x, y);
        put_rgb(albedo, times(pixel->color_sum, 1.0 / pixel->hits));
        albedo[3] = (uint8_t)(255 * pixel->hits / (canvas->rays * canvas->rays));
        put_rgb(pixel_at(canvas, LAYER_MATERIAL, x, y), channels(pixel->central.part->color));
        normal = unit(pixel->normal_sum);
        double span = canvas->depth_span * greater(canvas->cell_width, canvas->cell_height);
        /* Steps of 16 are far finer than a pixel, and leave the file much smaller. */
        depth = 16 * lround(4095 * (1 - fit_depth(2 * pixel->central.z / span)) / 2);
    }
    put_rgb(pixel_at(canvas, LAYER_NORMAL, x, y), times(plus(normal, V(1, 1, 1)), 127.5));
    uint8_t *big_endian = pixel_at(canvas, LAYER_DEPTH, x, y);
    big_endian[0] = (uint8_t)(depth >> 8);
    big_endian[1] = (uint8_t)depth;
}

void canvas_draw(struct canvas *canvas, int cell, const struct model *model)
{
    int width = canvas->cell_width, height = canvas->cell_height;
    int left = cell % canvas->columns * width, top = cell / canvas->columns * height;
#pragma omp parallel for schedule(dynamic)
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            struct pixel pixel =
                look_at(model, x + 0.5 - width / 2.0, height - 0.5 - y, canvas->rays);
            store(canvas, left + x, top + y, &pixel);
        }
    }
}

/* With no setjmp, an error in libpng is printed and ends the program. */
static void save_layer(const struct canvas *canvas, enum layer layer)
{
    char path[64];
    snprintf(path, sizeof path, "%s%s.png", canvas->name, formats[layer].suffix);
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    if (!file || !info)
        err(EXIT_FAILURE, "%s", path);
    int height = canvas->cell_height * canvas->rows;
    png_init_io(png, file);
    png_set_compression_level(png, 9);
    png_set_IHDR(png, info, canvas->cell_width * canvas->columns, height, formats[layer].bits,
                 formats[layer].color_type, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (int y = 0; y < height; y++)
        png_write_row(png, pixel_at(canvas, layer, 0, y));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    if (fclose(file) != 0)
        err(EXIT_FAILURE, "%s", path);
}

void canvas_save(struct canvas *canvas)
{
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (layer < canvas->layer_count)
            save_layer(canvas, layer);
        free(canvas->pixels[layer]);
    }
}
