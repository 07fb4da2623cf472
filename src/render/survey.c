/* A normal map is nearly the gradient of a height, so d(x)/dy and d(y)/dx are nearly equal. With
 * y counted downwards, d(red)/dy and d(green)/dx therefore agree in sign where green points down,
 * and disagree where it points up.
 *
 * Turning a frame's pixels without its vectors swaps those derivatives for the other two, which is
 * one way that normal.space shows. The surer way is that sprites bulge: red grows towards the
 * right of whatever the vectors take for upright. */
#include "render/survey.h"

#include <stdlib.h>

#include "image/normal_tally.h"
#include "render/art.h"
#include "render/pixels.h"

enum { BLOCKS_WANTED = 16384, CHUNK = 256 };

struct vote {
    int sum, count;
};

/* The measure on vectors that lie as the pixels do, and on vectors that were left upright. */
struct votes {
    struct vote as_pixels, left_upright;
    int64_t red_across, red_down; /* how much it grows in all, along the sheet */
    int64_t red_change;           /* and how much it changes */
};

struct samples {
    int red[CHUNK + 1], green[CHUNK + 1], is_shown[CHUNK + 1];
};

KERNEL(static, take_samples,
       (struct samples * to, const struct row_window *normals, int x, int y, int count),
       (to, normals, x, y, count))
{
    const uint32_t *words = (const uint32_t *)normals->rows[y];
    if (normals->format == PIXEL_RGBA8) {
        EACH (i, count) {
            uint32_t pixel = words[x + i];
            to->red[i] = byte_of(pixel, 0);
            to->green[i] = byte_of(pixel, 1);
            to->is_shown[i] = is_visible(pixel) & (pixel << 8 != 0);
        }
        return;
    }
    EACH (i, count) {
        uint32_t red_green = words[2 * (x + i)], blue_alpha = words[2 * (x + i) + 1];
        to->red[i] = (int)(red_green & 0xFFFF);
        to->green[i] = (int)(red_green >> 16);
        to->is_shown[i] = (blue_alpha >> 16 != 0) & ((red_green | blue_alpha << 16) != 0);
    }
}

KERNEL(static, hide_clear, (struct samples * samples, const uint32_t *albedo, int count),
       (samples, albedo, count))
{
    EACH (i, count)
        samples->is_shown[i] &= is_visible(albedo[i]);
}

INLINE int sign_of(int x)
{
    return (x > 0) - (x < 0);
}

KERNEL(static, count_votes,
       (struct votes * votes, const struct samples *a, const struct samples *b, int count),
       (votes, a, b, count))
{
    struct votes sums = *votes;
    int across = 0, down = 0, change = 0;
    for (int i = 0; i < count; i++) {
        int is_shown = a->is_shown[i] & a->is_shown[i + 1] & b->is_shown[i] & b->is_shown[i + 1];
        int red_falling = b->red[i + 1] - a->red[i], red_rising = a->red[i + 1] - b->red[i];
        int green_falling = b->green[i + 1] - a->green[i];
        int green_rising = a->green[i + 1] - b->green[i];
        int as_pixels = sign_of(red_falling - red_rising) * sign_of(green_falling + green_rising);
        int upright = -sign_of(red_falling + red_rising) * sign_of(green_falling - green_rising);
        sums.as_pixels.sum += as_pixels & -is_shown;
        sums.as_pixels.count += as_pixels & is_shown;
        sums.left_upright.sum += upright & -is_shown;
        sums.left_upright.count += upright & is_shown;
        across += (red_falling + red_rising) & -is_shown;
        down += (red_falling - red_rising) & -is_shown;
        change += (abs(red_falling) + abs(red_rising)) & -is_shown;
    }
    sums.red_across += across;
    sums.red_down += down;
    sums.red_change += change;
    *votes = sums;
}

static void vote_on_row(struct votes *votes, const struct art *art, struct rect rect, int y)
{
    const struct row_window *map = &art->windows[MAP_NORMAL];
    size_t size = pixel_bytes(map->format), start = (size_t)rect.x * size;
    if (memcmp(map->rows[y] + start, map->rows[y + 1] + start, (size_t)rect.width * size) == 0)
        return; /* a sky, or a margin: nothing changes downwards, and so nothing votes */
    struct samples rows[2];
    for (int x = rect.x; x + 1 < rect.x + rect.width; x += CHUNK) {
        int count = min_int(CHUNK + 1, rect.x + rect.width - x);
        for (int i = 0; i < 2; i++) {
            take_samples(&rows[i], map, x, y + i, count);
            if (art_albedo(art)->has_alpha)
                hide_clear(&rows[i], (const uint32_t *)art->windows[MAP_ALBEDO].rows[y + i] + x,
                           count);
        }
        count_votes(votes, &rows[0], &rows[1], count - 1);
    }
}

static bool vote_on_rect(struct votes *votes, const struct bake *bake, struct rect rect,
                         struct diag *diag)
{
    const struct art *art = bake->art;
    for (int y = rect.y; y + 1 < rect.y + rect.height && votes->as_pixels.count < BLOCKS_WANTED;
         y++) {
        if (!art_read_ahead(bake, MAP_NORMAL, y + 2, diag) ||
            (art_albedo(art)->has_alpha && !art_read_ahead(bake, MAP_ALBEDO, y + 2, diag)))
            return false;
        vote_on_row(votes, art, rect, y);
    }
    return true;
}

static bool vote_on_frames(struct votes *votes, const struct bake *bake, bool turned,
                           struct diag *diag)
{
    for (int i = 0; i < bake->layout->frame_count; i++) {
        const struct frame *frame = &bake->layout->frames[i];
        int64_t before = votes->red_down;
        if ((frame->turn != TURN_NONE) == turned && !vote_on_rect(votes, bake, frame->source, diag))
            return false;
        if (frame->turn == TURN_ANTICLOCKWISE) /* its right lies up the sheet, not down */
            votes->red_down = 2 * before - votes->red_down;
    }
    return true;
}

/* Whether the mean is above 0.2, and above what chance would give. */
static bool clearly_says(struct vote vote, bool down)
{
    double sum = down ? vote.sum : -vote.sum;
    return sum > 0.2 * vote.count && sum > 4 * sqrt(vote.count);
}

static bool check_holds_normals(const struct bake *bake, struct diag *diag)
{
    const struct art *art = bake->art;
    const struct row_window *map = &art->windows[MAP_NORMAL];
    struct normal_tally tally = {0};
    for (int y = 0; y < map->height; y++) {
        if (!art_read_ahead(bake, MAP_NORMAL, y + 1, diag))
            return false;
        if (!normal_tally_add(&tally, map->rows[y], map->width, map->format))
            break;
    }
    return normal_tally_holds_normals(&tally) ||
           diag_fail(diag,
                     "%s: is named like the normal map of %s, but does not hold normals; name the "
                     "right map with -n, or give -n none",
                     art->maps[MAP_NORMAL].source->name, art_albedo(art)->name);
}

static bool clearly_bulges(int64_t growth, int64_t other_growth, const struct votes *votes)
{
    return growth > 3 * llabs(other_growth) && growth > votes->red_change / 10;
}

/* SPACE_AUTO if the turned frames do not tell. `says_down` is what the right space would say. */
static enum normal_space space_shown(const struct votes *turned, bool mirrored, bool says_down)
{
    int sign = mirrored ? -1 : 1;
    if (clearly_bulges(sign * turned->red_across, turned->red_down, turned))
        return SPACE_SHEET;
    if (clearly_bulges(sign * turned->red_down, turned->red_across, turned))
        return SPACE_SPRITE;
    bool fits_sheet = clearly_says(turned->as_pixels, says_down);
    bool fits_sprite = clearly_says(turned->left_upright, says_down);
    return fits_sheet == fits_sprite ? SPACE_AUTO : fits_sheet ? SPACE_SHEET : SPACE_SPRITE;
}

static bool is_sprite_space(enum normal_space stated, enum normal_space shown, struct diag *diag)
{
    if (stated == SPACE_AUTO && shown == SPACE_SPRITE)
        diag_note(diag, "the normals of its rotated frames were not turned with them, and are read "
                        "so; state normal.space=sprite to silence this");
    else if (stated != SPACE_AUTO && shown != SPACE_AUTO && shown != stated)
        diag_note(diag, "the normals of its rotated frames fit normal.space=%s; try that",
                  shown == SPACE_SPRITE ? "sprite" : "sheet");
    return (stated == SPACE_AUTO ? shown : stated) == SPACE_SPRITE;
}

bool survey_normals(const struct bake *bake, struct normal_convention *found, struct diag *diag)
{
    const struct normal_params *params = &bake->look->normal;
    struct votes upright = {0}, turned = {0};
    if ((bake->art->maps[MAP_NORMAL].was_discovered && !check_holds_normals(bake, diag)) ||
        (params->green == GREEN_AUTO && !vote_on_frames(&upright, bake, false, diag)) ||
        !vote_on_frames(&turned, bake, true, diag))
        return false;

    bool mirrored = params->red == RED_LEFT;
    struct vote vote = upright.as_pixels;
    found->green_is_down = params->green == GREEN_DOWN || clearly_says(vote, !mirrored);
    enum normal_space shown = space_shown(&turned, mirrored, found->green_is_down != mirrored);
    found->is_left_upright = is_sprite_space(params->space, shown, diag);
    if (params->green != GREEN_AUTO)
        return true;

    /* Turned frames have a say on green only where the upright ones leave it open. */
    if (!clearly_says(vote, true) && !clearly_says(vote, false)) {
        struct vote more = found->is_left_upright ? turned.left_upright : turned.as_pixels;
        found->green_is_down =
            clearly_says((struct vote){vote.sum + more.sum, vote.count + more.count}, !mirrored);
    }
    if (found->green_is_down)
        diag_note(diag, "green points down in its normal map, and is read so; state normal.green "
                        "to overrule or silence this");
    return true;
}
