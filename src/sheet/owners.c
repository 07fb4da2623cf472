/* A frame owns what its mesh covers. Spine keeps its meshes in the skeleton, so there, and for what
 * no mesh covers, each connected component of the art goes to the box that holds all of it. */
#include "sheet/owners.h"

#include <math.h>

#include "base/memory.h"
#include "image/components.h"
#include "sheet/contents.h"

/* Real meshes draw each pixel once. The limit bounds the work on others. */
enum { MOST_OVERDRAW = 8, NO_COMPONENT = -1 };

struct search {
    struct interlock *interlock;
    const struct atlas *atlas;
    const struct atlas_page *page;
    const struct row_window *albedo;
    bool has_mesh, is_settled;
    struct components components;
    int32_t *labels;  /* for each pixel */
    int32_t *holders; /* for each component */
};

/* The columns whose centres lie within a triangle, in the row whose centre is y. */
static struct rect triangle_row(const struct triangle *triangle, int y)
{
    double left = HUGE_VAL, right = -HUGE_VAL, center = y + 0.5;
    for (int i = 0; i < 3; i++) {
        const double *a = triangle->points[i], *b = triangle->points[(i + 1) % 3];
        if ((a[1] <= center) == (b[1] <= center))
            continue;
        double x = a[0] + (center - a[1]) * (b[0] - a[0]) / (b[1] - a[1]);
        left = fmin(left, x);
        right = fmax(right, x);
    }
    if (left > right)
        return (struct rect){0};
    int first = (int)ceil(left - 0.5);
    return (struct rect){first, y, (int)floor(right - 0.5) + 1 - first, 1};
}

static int64_t fill_triangle(struct interlock *interlock, const struct triangle *triangle,
                             int frame)
{
    const double(*points)[2] = triangle->points;
    struct rect box = interlock->boxes[frame];
    int top = (int)fmin(fmin(points[0][1], points[1][1]), points[2][1]);
    int end = (int)fmax(fmax(points[0][1], points[1][1]), points[2][1]) + 1;
    int64_t work = 0;
    for (int y = max_int(top, box.y); y < min_int(end, box.y + box.height); y++) {
        struct rect row = rect_intersect(triangle_row(triangle, y), box);
        for (int x = row.x; x < row.x + row.width; x++)
            interlock->owners[y * interlock->width + x] = frame;
        work += max_int(row.width, 1);
    }
    return work;
}

static void fill_meshes(struct search *search)
{
    const struct atlas *atlas = search->atlas;
    struct interlock *interlock = search->interlock;
    int64_t budget = (int64_t)MOST_OVERDRAW * interlock->width * interlock->height;
    const struct atlas_page *page = search->page;
    const struct entry *entry = atlas->entries + page->first_entry;
    for (int frame = 0; frame < interlock->frame_count; entry++) {
        if (entry->frame != frame)
            continue; /* empty, or a second name */
        for (int i = 0; i < entry->triangle_count && budget >= 0; i++)
            budget -= fill_triangle(interlock, &atlas->triangles[entry->first_triangle + i], frame);
        search->has_mesh |= entry->triangle_count > 0;
        frame++;
    }
    search->is_settled = budget >= 0;
}

static void label_loose_art(struct search *search, struct scratch *scratch)
{
    int width = search->interlock->width, height = search->interlock->height;
    struct components *components = &search->components;
    uint8_t *row = scratch_take(scratch, width, 1);
    search->labels = scratch_take(scratch, (size_t)width * height, sizeof *search->labels);
    for (int y = 0; y < height; y++) {
        int32_t *labels = search->labels + y * width;
        for (int x = 0; x < width; x++) {
            row[x] = search->interlock->owners[y * width + x] == NO_FRAME &&
                     search->albedo->rows[y][4 * x + 3];
            labels[x] = NO_COMPONENT;
        }
        components_add_row(components, y, row, width, 0);
        for (size_t i = components->last_row_start; i < components->run_count; i++)
            for (int x = components->runs[i].first; x < components->runs[i].end; x++)
                labels[x] = (int32_t)components->runs[i].component;
    }
    for (int32_t *label = search->labels; label < search->labels + width * height; label++)
        if (*label != NO_COMPONENT)
            *label = (int32_t)(components_whole(components, *label) - components->list);
}

/* A small part may be packed into a hollow of a large one. But in an atlas of plain rectangles, an
 * engine would show it in both. */
static void claim(struct search *search, int label, int frame)
{
    const struct rect *boxes = search->interlock->boxes;
    const struct component *art = &search->components.list[label];
    struct rect bounds = {art->left, art->top, art->right - art->left, art->bottom - art->top};
    int32_t *holder = &search->holders[label];
    if (*holder == frame || !rect_equal(rect_intersect(bounds, boxes[frame]), bounds))
        return;
    if (*holder != NO_FRAME && !search->has_mesh && !search->atlas->skeleton)
        search->is_settled = false;
    if (*holder == NO_FRAME || rect_area(boxes[frame]) < rect_area(boxes[*holder]))
        *holder = frame;
}

static void claim_all(struct search *search, int frame)
{
    struct rect box = search->interlock->boxes[frame];
    for (int y = box.y; y < box.y + box.height; y++) {
        const int32_t *labels = search->labels + y * search->interlock->width;
        for (int x = box.x; x < box.x + box.width; x++)
            if (labels[x] != NO_COMPONENT)
                claim(search, labels[x], frame);
    }
}

/* Without meshes, a frame shares art if some of its box's has no holder, or all of it another. */
static void hand_out(struct search *search, int frame)
{
    struct interlock *interlock = search->interlock;
    struct rect box = interlock->boxes[frame];
    bool shows_art = false, has_own = false, has_stray = false;
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int at = y * interlock->width + box.x, end = at + box.width; at < end; at++) {
            if (search->labels[at] == NO_COMPONENT)
                continue;
            interlock->owners[at] = search->holders[search->labels[at]];
            shows_art = true;
            has_own |= interlock->owners[at] == frame;
            has_stray |= interlock->owners[at] == NO_FRAME;
        }
    }
    if (!search->has_mesh && (has_stray || shows_art != has_own))
        search->is_settled = false;
}

static void share_out_art(void *context, struct scratch *scratch)
{
    struct search *search = context;
    search->components.scratch = scratch;
    label_loose_art(search, scratch);
    search->holders = scratch_take(scratch, search->components.count, sizeof *search->holders);
    for (size_t i = 0; i < search->components.count; i++)
        search->holders[i] = NO_FRAME;
    for (int frame = 0; frame < search->interlock->frame_count; frame++)
        claim_all(search, frame);
    for (int frame = 0; frame < search->interlock->frame_count; frame++)
        hand_out(search, frame);
}

bool owners_find(struct interlock *interlock, const struct atlas *atlas, int page,
                 const struct row_window *albedo, bool *is_settled, struct diag *diag)
{
    int area = interlock->width * interlock->height;
    if (!(interlock->owners = memory_alloc(area, sizeof *interlock->owners, diag)))
        return false;
    for (int i = 0; i < area; i++)
        interlock->owners[i] = NO_FRAME;
    struct search search = {interlock, atlas, &atlas->pages[page], .albedo = albedo};
    struct scratch scratch = {0};
    fill_meshes(&search);
    bool ok = scratch_run(&scratch, share_out_art, &search, diag);
    scratch_free(&scratch);
    *is_settled = search.is_settled;
    return ok;
}
