/* A normal map is nearly the gradient of a height, so d(x)/dy and d(y)/dx are nearly equal. With
 * y counted downwards, d(red)/dy and d(green)/dx therefore agree in sign where green points down,
 * and disagree where it points up.
 *
 * Turning a frame's pixels without its vectors swaps those derivatives for the other two, which is
 * one way that normal.space shows. The surer way is that sprites bulge: red grows towards the
 * right of whatever the vectors take for upright. */
#include "render/surface/normal_convention.h"

#include <stdlib.h>

#include "guess/holds_normals.h"
#include "image/rgba8.h"
#include "render/art.h"

enum { BLOCKS_WANTED = 16384, CHUNK = 4096 /* its sums fit an int */ };

struct vote {
    int sum, count;
};

/* The measure on vectors that lie as the pixels do, and on vectors that were left upright. */
struct votes {
    struct vote as_pixels, left_upright;
    int64_t red_across, red_down; /* how much it grows in all, along the sheet */
    int64_t red_change;           /* and how much it changes */
};

/* Two rows of a map, each with the albedo's beside it. */
struct row_pair {
    const uint32_t *normal[2], *albedo[2];
};

struct sample {
    int red, green, is_visible;
};

INLINE struct sample sample_at(struct row_pair rows, int row, int x, bool is_deep, uint32_t opaque)
{
    struct stored_normal stored = stored_normal_at(rows.normal[row], x, is_deep);
    bool shows_art = is_visible(rows.albedo[row][x] | opaque);
    return (struct sample){stored.red, stored.green, stored.is_present & shows_art};
}

INLINE int sign_of(int x)
{
    return clamp_int(x, -1, 1);
}

INLINE void count_as(struct votes *votes, struct row_pair rows, int count, bool is_deep,
                     bool is_turned, uint32_t opaque)
{
    struct votes sums = *votes;
    int across = 0, down = 0, change = 0;
    /* Running on into the rows' slack spares a sprite's short rows their scalar tails. */
    for (int x = 0; x < divide_up(count, 8) * 8; x++) {
        struct sample nw = sample_at(rows, 0, x, is_deep, opaque),
                      ne = sample_at(rows, 0, x + 1, is_deep, opaque);
        struct sample sw = sample_at(rows, 1, x, is_deep, opaque),
                      se = sample_at(rows, 1, x + 1, is_deep, opaque);
        int visible =
            -(nw.is_visible & ne.is_visible & sw.is_visible & se.is_visible & (x < count));
        int red_falling = (se.red - nw.red) & visible, red_rising = (ne.red - sw.red) & visible;
        int green_falling = se.green - nw.green, green_rising = ne.green - sw.green;
        int as_pixels = sign_of(red_falling - red_rising) * sign_of(green_falling + green_rising);
        sums.as_pixels.sum += as_pixels;
        sums.as_pixels.count += as_pixels & 1;
        if (!is_turned)
            continue;
        int upright = -sign_of(red_falling + red_rising) * sign_of(green_falling - green_rising);
        sums.left_upright.sum += upright;
        sums.left_upright.count += upright & 1;
        across += red_falling + red_rising;
        down += red_falling - red_rising;
        change += abs(red_falling) + abs(red_rising);
    }
    sums.red_across += across;
    sums.red_down += down;
    sums.red_change += change;
    *votes = sums;
}

/* Every sprite of a batch comes here, so the usual case gets a loop of its own. */
KERNEL(static, count_votes,
       (struct votes * votes, struct row_pair rows, int count, bool is_deep, bool is_turned,
        uint32_t opaque),
       (votes, rows, count, is_deep, is_turned, opaque))
{
    if (is_deep)
        count_as(votes, rows, count, true, true, opaque);
    else if (is_turned)
        count_as(votes, rows, count, false, true, opaque);
    else
        count_as(votes, rows, count, false, false, opaque);
}

static void vote_on_row(struct votes *votes, const struct art *art, const struct frame *frame,
                        int y)
{
    const struct row_window *map = &art->windows[MAP_NORMAL];
    /* An albedo without alpha is not read ahead: any rows will do for it. */
    bool has_alpha = art_albedo(art)->has_alpha;
    const struct row_window *albedo = has_alpha ? &art->windows[MAP_ALBEDO] : map;
    struct rect rect = frame->source;
    size_t size = pixel_bytes(map->format), start = (size_t)rect.x * size;
    if (memcmp(map->rows[y] + start, map->rows[y + 1] + start, (size_t)rect.width * size) == 0)
        return; /* a sky, or a margin: nothing changes downwards, and so nothing votes */
    for (int x = rect.x; x + 1 < rect.x + rect.width; x += CHUNK) {
        struct row_pair rows;
        for (int i = 0; i < 2; i++) {
            rows.normal[i] = (const uint32_t *)(map->rows[y + i] + (size_t)x * size);
            rows.albedo[i] = (const uint32_t *)albedo->rows[y + i] + x;
        }
        count_votes(votes, rows, min_int(CHUNK, rect.x + rect.width - x - 1),
                    map->format == PIXEL_RGBA16, frame->turn != TURN_NONE, has_alpha ? 0 : ~0u);
    }
}

static bool vote_on_frame(struct votes *votes, const struct bake *bake, const struct frame *frame,
                          struct diag *diag)
{
    const struct art *art = bake->art;
    struct rect rect = frame->source;
    for (int y = rect.y; y + 1 < rect.y + rect.height && votes->as_pixels.count < BLOCKS_WANTED;
         y++) {
        if (!art_read_ahead(bake, MAP_NORMAL, y + 2, diag) ||
            (art_albedo(art)->has_alpha && !art_read_ahead(bake, MAP_ALBEDO, y + 2, diag)))
            return false;
        vote_on_row(votes, art, frame, y);
    }
    return true;
}

static bool vote_on_frames(struct votes *votes, const struct bake *bake, bool turned,
                           struct diag *diag)
{
    for (int i = 0; i < bake->layout->frame_count; i++) {
        const struct frame *frame = &bake->layout->frames[i];
        int64_t before = votes->red_down;
        if ((frame->turn != TURN_NONE) == turned && !vote_on_frame(votes, bake, frame, diag))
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
static enum normal_space space_visible(const struct votes *turned, bool mirrored, bool says_down)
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

static bool is_sprite_space(enum normal_space stated, enum normal_space visible, struct diag *diag)
{
    if (stated == SPACE_AUTO && visible == SPACE_SPRITE)
        diag_note(diag, "the normals of its rotated frames were not turned with them, and are read "
                        "so; state normal.space=sprite to silence this");
    else if (stated != SPACE_AUTO && visible != SPACE_AUTO && visible != stated)
        diag_note(diag, "the normals of its rotated frames fit normal.space=%s; try that",
                  visible == SPACE_SPRITE ? "sprite" : "sheet");
    return (stated == SPACE_AUTO ? visible : stated) == SPACE_SPRITE;
}

bool normal_convention_find(const struct bake *bake, struct normal_convention *found,
                            struct diag *diag)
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
    enum normal_space visible = space_visible(&turned, mirrored, found->green_is_down != mirrored);
    found->is_left_upright = is_sprite_space(params->space, visible, diag);
    if (params->green != GREEN_AUTO)
        return true;

    /* Turned frames have a say on green only where the upright ones leave it open. */
    if (!clearly_says(vote, true) && !clearly_says(vote, false)) {
        struct vote more = found->is_left_upright ? turned.left_upright : turned.as_pixels;
        found->green_is_down =
            clearly_says((struct vote){vote.sum + more.sum, vote.count + more.count}, !mirrored);
    }
    guess_record(bake->guesses, GUESS_GREEN, found->green_is_down);
    if (found->green_is_down)
        diag_note(diag, "green points down in its normal map, and is read so; state normal.green "
                        "to overrule or silence this");
    return true;
}
