#include <stdlib.h>
#include <string.h>

#include "cli/page/frames.h"
#include "cli/page/picture.h"
#include "job/sync/stamp.h"
#include "tune/tuner.h"

enum { MOST_PARTS = 2, MOST_SIDE = 4096, MOST_DETAIL_PIXELS = 1 << 25 };

/* One request, as it is carried out. */
struct order {
    struct tuner *tuner;
    struct subject *subject;
    int side;
    struct excerpt detail; /* or {0} */
    bool allows_draft, is_original, is_thumbnail;

    struct shot shot;
    struct bitmap baked; /* unless the subject keeps it */
    int draft_shrink;
    struct bitmap parts[MOST_PARTS];
    struct rect places[MOST_PARTS];
    int part_count;
};

/* Reads `count` numbers between commas, each up to `most`. An empty argument leaves them alone. */
static bool read_numbers(const struct request *request, const char *name, int *numbers, int count,
                         int most, struct diag *diag)
{
    const char *at = request_argument(request, name);
    for (int i = 0; i < count && (i || *at); i++) {
        char *end;
        long number = strtol(at, &end, 10);
        if (end == at || number < 0 || number > most || *end != (i + 1 < count ? ',' : '\0'))
            return diag_fail(diag, "%s: is not a number that the tuner takes", name);
        numbers[i] = (int)number;
        at = end + 1;
    }
    return true;
}

static bool is_set(const struct request *request, const char *name)
{
    return strcmp(request_argument(request, name), "1") == 0;
}

static bool read_order(struct order *order, const struct request *request, struct diag *diag)
{
    struct subjects *subjects = &order->tuner->subjects;
    int input = 0, side = MOST_SIDE, detail[5] = {0};
    if (!read_numbers(request, "input", &input, 1, subjects->count - 1, diag) ||
        !read_numbers(request, "side", &side, 1, MOST_SIDE, diag) ||
        !read_numbers(request, "detail", detail, COUNT_OF(detail), 2 * LIMIT_IMAGE_SIDE, diag))
        return false;
    order->subject = &subjects->items[input];
    order->side = max_int(side, 1);
    order->detail = (struct excerpt){{detail[0], detail[1], detail[2], detail[3]}, detail[4]};
    order->allows_draft = is_set(request, "draft");
    order->is_original = is_set(request, "original");
    order->is_thumbnail = is_set(request, "thumbnail");
    return true;
}

/* Returns the whole picture, which the order or its subject owns. */
static const struct bitmap *bake(struct order *order, const char *text, struct diag *diag)
{
    struct subject *subject = order->subject;
    const struct shot *shot = &order->shot;
    uint64_t key = checksum_text((uint64_t)order->tuner->subjects.revision, text);
    order->draft_shrink = 1;
    if (subject->kept.pixels && subject->kept_for == key && !order->is_original)
        return &subject->kept;
    if (order->allows_draft
            ? !shot_bake_draft(&order->baked, &order->draft_shrink, shot, &subject->preview, diag)
            : !sheet_bake_bitmap(&shot->sheet, &order->baked, diag))
        return NULL;
    if (order->draft_shrink > 1 || order->is_original || !order->detail.shrink)
        return &order->baked;
    free(subject->kept.pixels);
    subject->kept = order->baked;
    subject->kept_for = key;
    order->baked.pixels = NULL;
    return &subject->kept;
}

static bool add_part(struct order *order, const struct bitmap *picture, struct excerpt excerpt,
                     struct rect place, struct diag *diag)
{
    order->places[order->part_count] = place;
    return picture_cut(&order->parts[order->part_count++], picture, excerpt,
                       order->subject->preview.run_options.threads, diag);
}

static bool add_thumbnail(struct order *order, const struct bitmap *picture, struct diag *diag)
{
    const struct layout *layout = &order->shot.sheet.layout;
    struct rect frame = layout->frames->target;
    double scale = (double)picture->width / layout->width;
    struct rect rect =
        rect_intersect((struct rect){0, 0, picture->width, picture->height},
                       (struct rect){(int)(frame.x * scale), (int)(frame.y * scale),
                                     (int)(frame.width * scale), (int)(frame.height * scale)});
    if (rect_is_empty(rect))
        rect = (struct rect){0, 0, picture->width, picture->height};
    int shrink = excerpt_of_whole(rect.width, rect.height, order->side).shrink;
    return add_part(order, picture, (struct excerpt){rect, shrink}, rect, diag);
}

static bool add_parts(struct order *order, const struct bitmap *picture, struct diag *diag)
{
    if (order->is_thumbnail)
        return add_thumbnail(order, picture, diag);
    struct excerpt whole = excerpt_of_whole(picture->width, picture->height, order->side);
    struct excerpt detail = {rect_intersect(order->detail.rect, whole.rect), order->detail.shrink};
    if (!add_part(order, picture, whole, shot_rect(&order->shot), diag))
        return false;
    if (order->draft_shrink > 1 || !detail.shrink || rect_is_empty(detail.rect))
        return true;
    while (rect_area(detail.rect) / detail.shrink / detail.shrink > MOST_DETAIL_PIXELS)
        detail.shrink++;
    return detail.shrink >= whole.shrink || add_part(order, picture, detail, detail.rect, diag);
}

static bool write_settings(FILE *reply, const struct order *order, struct diag *diag)
{
    struct buffer text;
    if (!buffer_open(&text, diag))
        return false;
    preset_write(order->shot.preset, text.stream, diag);
    cJSON *json = buffer_close(&text, diag) ? json_parse(text.bytes, "the settings", diag) : NULL;
    bool ok = json && look_file_adopt(&order->tuner->file, json, diag) &&
              look_write_json(reply, json, diag);
    cJSON_Delete(json);
    free(text.bytes);
    return ok;
}

static bool write_reply(FILE *reply, const struct order *order, struct diag *diag)
{
    char *sheet = frames_describe(&order->shot.sheet.layout, &order->shot.sheet.timeline, diag);
    if (!sheet)
        return false;
    fprintf(reply, "{\"sheet\":%s,\"isDraft\":%s,\"notes\":[", sheet,
            order->draft_shrink > 1 ? "true" : "false");
    free(sheet);
    for (int i = 0; i < diag->note_count; i++) {
        fputs(i ? "," : "", reply);
        json_write_string(reply, diag->notes[i]);
    }
    fputs("],\"parts\":[", reply);
    for (int i = 0; i < order->part_count; i++) {
        struct rect place = order->places[i];
        fprintf(reply, "%s[%d,%d,%d,%d,%d,%d]", i ? "," : "", place.x, place.y, place.width,
                place.height, order->parts[i].width, order->parts[i].height);
    }
    fputs("],\"settings\":", reply);
    bool ok = write_settings(reply, order, diag);
    fputs("}\n", reply);
    for (const struct bitmap *part = order->parts; part < order->parts + order->part_count; part++)
        fwrite(part->pixels, sizeof *part->pixels, (size_t)part->width * part->height, reply);
    return ok;
}

/* After a failure the decoders may be anywhere, so the input is opened anew next time. */
static const struct bitmap *prepare_and_bake(struct order *order, const struct styles *styles,
                                             const char *text, struct diag *diag)
{
    bool ok =
        subjects_prepare(&order->tuner->subjects, order->subject, &order->shot, styles, diag) &&
        (!order->is_original || shot_make_original(&order->shot, diag));
    const struct bitmap *picture = ok ? bake(order, text, diag) : NULL;
    if (!picture)
        preview_close(&order->subject->preview);
    return picture;
}

bool answer_picture(void *context, const struct request *request, FILE *reply, struct diag *diag)
{
    struct order order = {.tuner = context};
    struct preset *preset = read_order(&order, request, diag)
                                ? look_file_load(&order.tuner->file, request->body, diag)
                                : NULL;
    struct styles *styles =
        preset ? preview_load_styles(&order.subject->preview, preset, diag) : NULL;
    const struct bitmap *picture =
        styles ? prepare_and_bake(&order, styles, request->body, diag) : NULL;
    bool ok = picture && add_parts(&order, picture, diag) && write_reply(reply, &order, diag);
    for (int i = 0; i < order.part_count; i++)
        free(order.parts[i].pixels);
    free(order.baked.pixels);
    shot_free(&order.shot);
    styles_free(styles);
    preset_free(preset);
    return ok;
}
