#include "sheet/rewrite.h"

#include <math.h>

struct change {
    int shrink, pad, zoom;
};

static struct change change_of(const struct baked_page *page)
{
    int zoom = max_int(page->layout->zoom, 1);
    return (struct change){max_int(page->layout->shrink, 1), page->layout->pad / zoom, zoom};
}

bool baked_page_has_moved(const struct baked_page *page)
{
    struct change change = change_of(page);
    return change.pad > 0 || change.shrink > 1 || change.zoom > 1;
}

/* A fraction that the file has is kept, unless shrinking calls for rounding anyway. */
static double scaled(double value, struct change change, double (*to_whole)(double))
{
    return (change.shrink > 1 ? to_whole(value / change.shrink) : value) * change.zoom;
}

static double padded_size(double size, struct change change)
{
    return scaled(size, change, ceil) + 2 * change.pad * change.zoom;
}

/* Where an entry's pixels are now. They and the untrimmed frame grow alike, so offsets stay. But
 * Spine stretches the untrimmed frame to the attachment's size: there that frame stays, and the
 * pixels reach out of it. */
struct outcome {
    struct change change;
    struct rect lying, upright;
    struct rect art;  /* as it was, without a ring around it */
    struct rect kept; /* what was baked of it, from the same corner: a ring now counts as art */
    int overhang;
};

static struct outcome outcome_of(const struct atlas *atlas, const struct entry *entry,
                                 const struct baked_page *page)
{
    struct outcome outcome = {.change = change_of(page)};
    outcome.overhang = atlas->skeleton ? page->layout->pad : 0;
    if (entry->frame == NO_FRAME)
        return outcome; /* an empty rectangle only has to stay on the page */
    outcome.lying = page->layout->frames[entry->frame].target;
    outcome.upright = rect_swap(outcome.lying, entry->turn);
    outcome.art = rect_grow(rect_unturn(entry->rect, entry->turn, entry->rect), -entry->ring);
    outcome.kept = rect_move(rect_unturn(entry_frame(entry).source, entry->turn, entry->rect),
                             -outcome.art.x, -outcome.art.y);
    return outcome;
}

static double offset(double before, const struct outcome *outcome)
{
    return scaled(before, outcome->change, floor) - outcome->overhang;
}

static double full_size(double before, const struct outcome *outcome)
{
    return padded_size(before, outcome->change) - 2 * outcome->overhang;
}

static double share(double before, int length, const struct outcome *outcome)
{
    struct change change = outcome->change;
    return (before * length / change.shrink + change.pad) * change.zoom /
           padded_size(length, change);
}

/* By its change where it can be, which keeps another tool's idea of the art's size. */
static double art_size(double stated, int before, int after, const struct outcome *outcome)
{
    return outcome->change.shrink > 1 ? after : (stated - before) * outcome->change.zoom + after;
}

/* Shrinking rounds from the top left, so offsets from the other sides are what it leaves. */
static double right(double before, const struct entry *entry, const struct outcome *outcome)
{
    if (outcome->change.shrink == 1 || entry->frame == NO_FRAME)
        return offset(before, outcome);
    return full_size(entry->full_width, outcome) - outcome->upright.width -
           offset(entry->left, outcome);
}

static double bottom(double before, const struct entry *entry, const struct outcome *outcome)
{
    if (outcome->change.shrink == 1 || entry->frame == NO_FRAME)
        return offset(before, outcome);
    return full_size(entry->full_height, outcome) - outcome->upright.height -
           offset(entry->top, outcome);
}

static double entry_value(const struct field *field, const struct entry *entry,
                          const struct outcome *outcome)
{
    double value = field->value;
    /* A size of 0 stands for the rectangle's own, and goes on doing so while that is true. */
    bool is_stated = value >= 0.5, is_own = !is_stated && !outcome->overhang;
    const int rectangle[] = {
        [FIELD_X] = outcome->lying.x,
        [FIELD_Y] = outcome->lying.y,
        [FIELD_WIDTH] = outcome->upright.width,
        [FIELD_HEIGHT] = outcome->upright.height,
        [FIELD_LYING_WIDTH] = outcome->lying.width,
        [FIELD_LYING_HEIGHT] = outcome->lying.height,
    };
    switch (field->meaning) {
    case FIELD_ART_WIDTH:
        return is_own ? value
                      : art_size(value, outcome->art.width, outcome->upright.width, outcome);
    case FIELD_ART_HEIGHT:
        return is_own ? value
                      : art_size(value, outcome->art.height, outcome->upright.height, outcome);
    case FIELD_LEFT:
        return offset(value + outcome->kept.x, outcome);
    case FIELD_TOP:
        return offset(value + outcome->kept.y, outcome);
    case FIELD_MINUS_LEFT:
        return -(entry->flips_x ? right(-value, entry, outcome) : offset(-value, outcome));
    case FIELD_MINUS_TOP:
        return -(entry->flips_y ? bottom(-value, entry, outcome) : offset(-value, outcome));
    case FIELD_BOTTOM:
        return bottom(value, entry, outcome);
    case FIELD_FULL_WIDTH:
        return is_own ? value : full_size(is_stated ? value : entry->full_width, outcome);
    case FIELD_FULL_HEIGHT:
        return is_own ? value : full_size(is_stated ? value : entry->full_height, outcome);
    case FIELD_SHARE_OF_WIDTH:
        return share(value, entry->full_width, outcome);
    case FIELD_SHARE_OF_HEIGHT:
        return share(value, entry->full_height, outcome);
    case FIELD_MESH_X:
        return scaled(value - entry->rect.x, outcome->change, round) + outcome->lying.x;
    case FIELD_MESH_Y:
        return scaled(value - entry->rect.y, outcome->change, round) + outcome->lying.y;
    default:
        return rectangle[field->meaning];
    }
}

double field_baked_value(const struct atlas *atlas, const struct field *field,
                         const struct baked_page *page)
{
    struct change change = change_of(page);
    if (!baked_page_has_moved(page))
        return field->value;
    switch (field->meaning) {
    case FIELD_PAGE_WIDTH:
        return page->layout->width;
    case FIELD_PAGE_HEIGHT:
        return page->layout->height;
    case FIELD_INSET:
        return scaled(field->value, change, round) + change.pad * change.zoom;
    case FIELD_LENGTH:
        return scaled(field->value, change, round);
    case FIELD_SPAN:
        return padded_size(field->value, change);
    default:
        break;
    }
    const struct entry *entry = &atlas->entries[field->entry];
    struct outcome outcome = outcome_of(atlas, entry, page);
    return entry_value(field, entry, &outcome) + 0.0; /* never -0 */
}
