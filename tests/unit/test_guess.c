/* The guesses, each alone, on pictures that are worked out from formulas. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "guess/art_kind.h"
#include "guess/color_key.h"
#include "guess/frame_edge.h"
#include "guess/holds_normals.h"
#include "guess/normal_axes.h"
#include "guess/uncut_sheet.h"

#include <cmocka.h>

enum { SIDE = 96, STRIP = 16 };

#define ORANGE 0xFF3C78DCU

struct picture {
    uint32_t pixels[SIDE][SIDE + ROW_SLACK];
    uint8_t *rows[SIDE];
};

static struct picture albedo, normal;
static struct frame frame;
static struct layout layout = {SIDE, SIDE, .frames = &frame, .frame_count = 1};

static void clear(struct picture *picture)
{
    memset(picture, 0, sizeof *picture);
    for (int y = 0; y < SIDE; y++)
        picture->rows[y] = (uint8_t *)picture->pixels[y];
    struct rect all = {0, 0, SIDE, SIDE};
    frame = (struct frame){all, all, .full_width = SIDE, .full_height = SIDE};
}

static void fill(struct picture *picture, struct rect rect, uint32_t pixel)
{
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            picture->pixels[y][x] = pixel;
}

static struct frame_rows strip_at(int y)
{
    return (struct frame_rows){&frame, 0, y, y + STRIP, albedo.rows, normal.rows};
}

static uint32_t encoded(float x, float y, float z)
{
    return pixel_of(0.5f + x / 2, 0.5f + y / 2, 0.5f + z / 2, 1);
}

/* A ball, or with a `width` of 0 a log that lies across. Its normals go through `store`. */
static void draw_round(float radius, float width, uint32_t (*store)(float x, float y, float z))
{
    clear(&albedo);
    clear(&normal);
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            float x = width * ((float)column + 0.5f - SIDE / 2.f) / radius;
            float y = (SIDE / 2.f - (float)row - 0.5f) / radius;
            if (x * x + y * y >= 1)
                continue;
            albedo.pixels[row][column] = ORANGE;
            normal.pixels[row][column] = store(x, y, sqrtf(1 - x * x - y * y));
        }
    }
}

static uint32_t green_down(float x, float y, float z)
{
    return encoded(x, -y, z);
}

static uint32_t halved(float x, float y, float z)
{
    return encoded(x / 2, y / 2, z / 2);
}

static uint32_t without_blue(float x, float y, float z)
{
    (void)z;
    return encoded(x, y, -1);
}

static uint32_t from_behind(float x, float y, float z)
{
    return encoded(x, -z, y);
}

/* On a frame that lies clockwise, the sprite's right is down the sheet. */
static uint32_t left_upright(float x, float y, float z)
{
    return encoded(-y, x, z);
}

static enum normal_content content(void)
{
    struct normal_tally tally = {0};
    for (int y = 0; y < SIDE && normal_tally_add(&tally, normal.pixels[y], SIDE); y++)
        continue;
    return normal_tally_content(&tally);
}

static enum normal_content content_of_flat(uint32_t pixel)
{
    clear(&normal);
    fill(&normal, frame.source, pixel);
    return content();
}

static void normals_are_told_from_pictures(void **state)
{
    (void)state;
    uint32_t (*const stores[])(float, float, float) = {encoded, green_down, halved, without_blue};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        draw_round(40, 1, stores[i]);
        assert_int_equal(content(), HOLDS_NORMALS);
    }
    fill(&normal, (struct rect){0, 0, SIDE, SIDE / 2}, ORANGE);
    assert_int_equal(content(), HOLDS_PICTURE);
    draw_round(40, 1, encoded);
    fill(&normal, (struct rect){0, 0, SIDE, SIDE / 2}, 0xFF808080); /* a render's empty sky */
    assert_int_equal(content(), HOLDS_NORMALS);
    draw_round(40, 1, from_behind);
    assert_int_equal(content(), HOLDS_WORLD_NORMALS);
}

static void a_flat_color_has_to_face_the_viewer(void **state)
{
    (void)state;
    assert_int_equal(content_of_flat(encoded(0, 0, 1)), HOLDS_NORMALS);
    assert_int_equal(content_of_flat(0), HOLDS_NORMALS);
    assert_int_equal(content_of_flat(encoded(-0.6f, 0, 0.8f)), HOLDS_PICTURE);
    assert_int_equal(content_of_flat(0xFF808080), HOLDS_PICTURE);
    assert_int_equal(content_of_flat(0xFF0000FF), HOLDS_PICTURE);
    assert_int_equal(content_of_flat(ORANGE), HOLDS_PICTURE);
}

static struct axes_tally axes(bool is_mirrored)
{
    struct axes_tally tally = {.is_mirrored = is_mirrored};
    for (int y = 0; y < SIDE; y += STRIP) {
        struct frame_rows rows = strip_at(y);
        axes_tally_add(&tally, &rows);
    }
    return tally;
}

static enum leaning green(bool is_mirrored)
{
    struct axes_tally tally = axes(is_mirrored);
    return axes_green(&tally, false);
}

static void green_shows_in_slopes_or_at_the_rim(void **state)
{
    (void)state;
    const float shapes[][2] = {{40, 1}, {80, 1} /* no rim */, {20, 0} /* no twist */};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        draw_round(shapes[i][0], shapes[i][1], encoded);
        assert_int_equal(green(false), LEANS_TO_DEFAULT);
        draw_round(shapes[i][0], shapes[i][1], green_down);
        assert_int_equal(green(false), LEANS_TO_OTHER);
    }
    draw_round(80, 1, green_down);
    assert_int_equal(green(true), LEANS_TO_DEFAULT); /* a bowl, with red to the left */
    draw_round(80, 0, green_down);
    assert_int_equal(green(false), LEANS_NOWHERE);
}

static void a_turned_frame_shows_its_space(void **state)
{
    (void)state;
    for (int i = 0; i < 4; i++) {
        bool is_sprite = i % 2;
        draw_round(30, i < 2 ? 1 : 0, is_sprite ? left_upright : encoded);
        frame.turn = TURN_CLOCKWISE;
        struct axes_tally tally = axes(false);
        assert_int_equal(axes_space(&tally, LEANS_NOWHERE),
                         is_sprite ? LEANS_TO_OTHER : LEANS_TO_DEFAULT);
        assert_int_not_equal(axes_green(&tally, is_sprite), LEANS_TO_OTHER);
    }
}

static bool is_open(void)
{
    struct edge_tally tally;
    void *memory = calloc(1, edge_tally_bytes(&layout));
    edge_tally_start(&tally, &layout, memory);
    for (int y = 0; y < SIDE; y += STRIP) {
        struct frame_rows rows = strip_at(y);
        edge_tally_add(&tally, &rows);
        edge_tally_decide(&tally);
    }
    assert_true(edge_is_known(&tally, 0));
    bool answer = edge_is_open(&tally, 0);
    free(memory);
    return answer;
}

static bool box_is_open(struct rect box)
{
    clear(&albedo);
    fill(&albedo, box, ORANGE);
    return is_open();
}

static void art_has_to_run_squarely_out_of_opposite_sides(void **state)
{
    (void)state;
    assert_true(box_is_open((struct rect){0, 0, SIDE, SIDE}));
    assert_true(box_is_open((struct rect){0, 60, SIDE, SIDE - 60})); /* ground */
    assert_true(box_is_open((struct rect){40, 0, 3, SIDE}));         /* a rope */
    assert_false(box_is_open((struct rect){0, 0, 60, 60}));
    assert_false(box_is_open((struct rect){1, 40, SIDE - 1, 20}));
    draw_round(SIDE / 2.f + 0.5f, 1, encoded);
    assert_false(is_open());
    clear(&albedo); /* a crate whose corners are clipped */
    fill(&albedo, (struct rect){0, 1, SIDE, SIDE - 2}, ORANGE);
    fill(&albedo, (struct rect){1, 0, SIDE - 2, SIDE}, ORANGE);
    assert_false(is_open());
}

static void measure_basis(void *basis, struct scratch *scratch)
{
    struct sheet_tally tally = {.components.scratch = scratch};
    for (int y = 0; y < SIDE; y += STRIP) {
        struct frame_rows rows = strip_at(y);
        if (!sheet_tally_add(&tally, &rows))
            break;
    }
    *(int *)basis = sheet_tally_basis(&tally);
}

/* Of `count` squares, in rows of `columns` that lie `pitch` apart. */
static int basis_of(int count, int columns, int pitch, int size)
{
    clear(&albedo);
    for (int i = 0; i < count; i++)
        fill(&albedo, (struct rect){2 + i % columns * pitch, 2 + i / columns * pitch, size, size},
             ORANGE);
    struct scratch scratch = {0};
    int basis = -1;
    assert_true(scratch_run(&scratch, measure_basis, &basis, &(struct diag){0}));
    scratch_free(&scratch);
    return basis;
}

static void a_sheet_has_a_grid_or_a_dozen_sprites(void **state)
{
    (void)state;
    assert_int_equal(basis_of(4, 2, 48, 40), 40);
    assert_int_equal(basis_of(7, 3, 32, 20), 20);
    assert_int_equal(basis_of(3, 2, 48, 40), 0);
    assert_int_equal(basis_of(4, 2, 48, 10), 0); /* lost in their cells */
    assert_int_equal(basis_of(11, 4, 13, 10), 0);
    assert_int_equal(basis_of(12, 4, 13, 10), 10);
}

static bool is_keyed(void)
{
    struct key_tally tally = {0};
    for (int y = 0; y < SIDE; y += STRIP) {
        struct frame_rows rows = strip_at(y);
        key_tally_add(&tally, &rows);
    }
    return key_tally_is_keyed(&tally);
}

static void a_key_is_in_all_corners_of_an_opaque_image(void **state)
{
    (void)state;
    clear(&albedo);
    fill(&albedo, frame.source, KEY_MAGENTA);
    assert_false(is_keyed());
    albedo.pixels[9][9] = ORANGE;
    assert_true(is_keyed());
    albedo.pixels[50][9] = 0;
    assert_false(is_keyed());
    albedo.pixels[50][9] = albedo.pixels[SIDE - 1][SIDE - 1] = ORANGE;
    assert_false(is_keyed());
}

static enum art_kind kind(bool has_relief, int basis)
{
    struct kind_tally tally;
    kind_tally_start(&tally, &layout, has_relief);
    for (int y = 0; y < SIDE; y += STRIP) {
        struct frame_rows rows = strip_at(y);
        if (!kind_tally_add(&tally, &rows))
            break;
    }
    return kind_tally_kind(&tally, basis);
}

static void the_kinds_of_art(void **state)
{
    (void)state;
    draw_round(40, 1, encoded);
    assert_int_equal(kind(true, 256), ART_PIXEL);
    assert_int_equal(kind(true, 257), ART_DRAWN);
    memcpy(albedo.pixels, normal.pixels, sizeof albedo.pixels); /* in gradients */
    assert_int_equal(kind(true, SIDE), ART_DRAWN);
    fill(&albedo, (struct rect){0, 60, SIDE, SIDE - 60}, ORANGE); /* and on the ground */
    assert_int_equal(kind(true, SIDE), ART_SCENE);
    assert_int_equal(kind(false, SIDE), ART_DRAWN);
    draw_round(80, 1, encoded);
    memcpy(albedo.pixels, normal.pixels, sizeof albedo.pixels);
    assert_int_equal(kind(false, SIDE), ART_PHOTO);
    assert_int_equal(kind(true, SIDE), ART_SCENE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normals_are_told_from_pictures),
        cmocka_unit_test(a_flat_color_has_to_face_the_viewer),
        cmocka_unit_test(green_shows_in_slopes_or_at_the_rim),
        cmocka_unit_test(a_turned_frame_shows_its_space),
        cmocka_unit_test(art_has_to_run_squarely_out_of_opposite_sides),
        cmocka_unit_test(a_sheet_has_a_grid_or_a_dozen_sprites),
        cmocka_unit_test(a_key_is_in_all_corners_of_an_opaque_image),
        cmocka_unit_test(the_kinds_of_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
