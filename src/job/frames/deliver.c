#include "job/frames/deliver.h"

#include <math.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "job/frames/assemble.h"
#include "render/finish/quantise.h"
#include "sheet/export/listing.h"

/* One output, and its frames. */
struct parcel {
    struct output_set *outputs;
    size_t index;
    const char *path;
    struct reel reel; /* its bitmaps are borrowed */
    struct delivery delivery;
    struct sink_header header; /* all but the size and has_alpha */
};

static bool write_bitmap(const struct parcel *parcel, size_t index, const struct bitmap *bitmap,
                         struct diag *diag)
{
    if (parcel->outputs->job_context->dry_run)
        return true;
    struct output *output = output_set_open(parcel->outputs, index, diag);
    struct row_sink *sink =
        output ? codec_create(output->stream, output->name, &parcel->delivery.encode, diag) : NULL;
    bool ok = sink && bitmap_write_with(bitmap, sink, parcel->header, diag);
    sink_close(sink);
    return ok && output_close(output, diag);
}

static char *with_extension(const char *path, const char *number, const char *extension,
                            struct diag *diag)
{
    return memory_printf(diag, "%.*s%s%s", (int)(path_extension(path) - path), path, number,
                         extension);
}

static bool write_atlas(struct output_set *outputs, size_t index,
                        const struct exported_atlas *atlas, const char *const *page_names,
                        const struct delivery *delivery, struct diag *diag)
{
    if (outputs->job_context->dry_run)
        return true;
    struct output *output = output_set_open(outputs, index, diag);
    return output &&
           export_write(
               atlas,
               &(struct export_options){output->name, page_names, outputs->job_context->frames.fps,
                                        delivery->is_premultiplied, delivery->is_pixel_art},
               output->stream, diag) &&
           output_close(output, diag);
}

static bool add_description(struct output_set *outputs, size_t sheet, struct diag *diag)
{
    return output_set_add(outputs, with_extension(outputs->paths->items[sheet], "", ".json", diag),
                          REPLACE_ATLAS, diag);
}

bool deliver_description(struct output_set *outputs, size_t sheet, const struct layout *layout,
                         const struct timeline *timeline, const struct delivery *delivery,
                         struct diag *diag)
{
    const char *page_name = path_name(outputs->paths->items[sheet]);
    struct exported_atlas atlas = {0};
    bool ok = export_describe(&atlas, layout, timeline, diag) &&
              add_description(outputs, sheet, diag) &&
              write_atlas(outputs, output_set_last(outputs), &atlas, &page_name, delivery, diag);
    export_free(&atlas);
    return ok;
}

/* The pages of out.json are out.png or, if there are several, out-0.png, out-1.png and so on. */
static bool deliver_atlas(const struct parcel *parcel, struct diag *diag)
{
    struct output_set *outputs = parcel->outputs;
    const struct destination *to = outputs->job_context->destination;
    struct exported_atlas atlas = {0};
    const char **names = NULL;
    bool ok = export_pack(&atlas, to->export, &parcel->reel, parcel->path, diag) &&
              (names = memory_alloc((size_t)atlas.page_count, sizeof *names, diag));
    for (int page = 0; ok && page < atlas.page_count; page++) {
        char number[sizeof "--2147483648"] = "";
        if (atlas.page_count > 1)
            snprintf(number, sizeof number, "-%d", page);
        char *path = with_extension(parcel->path, number, to->extension, diag);
        ok = output_set_add(outputs, path, REPLACE_BAKED_IMAGE, diag) &&
             write_bitmap(parcel, output_set_last(outputs), &atlas.pages[page], diag);
        names[page] = ok ? path_name(path) : NULL;
    }
    ok = ok && write_atlas(outputs, parcel->index, &atlas, names, &parcel->delivery, diag);
    free(names);
    export_free(&atlas);
    return ok;
}

static struct bitmap *listed_bitmap(const struct reel *reel, int number)
{
    return &reel->bitmaps[reel->timeline.frames[number].index];
}

static struct rect largest_frame(const struct reel *reel)
{
    struct rect size = {0};
    for (int i = 0; i < reel->timeline.frame_count; i++) {
        size.width = max_int(size.width, listed_bitmap(reel, i)->width);
        size.height = max_int(size.height, listed_bitmap(reel, i)->height);
    }
    return size;
}

static void paste_centred(struct bitmap *to, const struct bitmap *from, struct rect cell,
                          struct diag *diag)
{
    if (from->width != cell.width || from->height != cell.height)
        diag_note(diag, "its frames differ in size, and are centred on %dx%d", cell.width,
                  cell.height);
    bitmap_paste(to, from, cell.x + (cell.width - from->width) / 2,
                 cell.y + (cell.height - from->height) / 2);
}

static bool give_one_size(const struct parcel *parcel, struct diag *diag)
{
    const struct reel *reel = &parcel->reel;
    struct rect size = largest_frame(reel);
    if ((int64_t)size.width * size.height * reel->timeline.frame_count > LIMIT_IMAGE_PIXELS)
        return diag_fail(diag, "%s: its frames together are past the limit of 2^28 pixels",
                         parcel->path);
    for (int i = 0; i < reel->timeline.frame_count; i++) {
        struct bitmap *bitmap = listed_bitmap(reel, i), larger;
        if (bitmap->width == size.width && bitmap->height == size.height)
            continue;
        if (!bitmap_allocate(&larger, size.width, size.height, diag))
            return false;
        paste_centred(&larger, bitmap, size, diag);
        free(bitmap->pixels);
        *bitmap = larger;
    }
    return true;
}

/* A tag that is all there is plays in its own direction. Frames without a duration are timed so
 * that rounding does not add up. */
static bool list_as_played(struct timeline *played, const struct timeline *listed, double fps,
                           struct diag *diag)
{
    struct tag tag = {.last = listed->frame_count - 1, .plays = listed->plays};
    if (listed->tag_count == 1 && listed->tags[0].first == 0 && listed->tags[0].last == tag.last)
        tag = listed->tags[0];
    bool turns_round = tag.direction == TAG_PING_PONG || tag.direction == TAG_PING_PONG_REVERSE;
    played->plays = turns_round ? min_int(tag.plays, 1) : tag.plays;
    tag.plays = turns_round ? tag.plays : 1;
    for (int i = 0; i < animation_length(&tag) && i < LIMIT_FRAMES; i++) {
        struct listed_frame frame = listed->frames[animation_frame(&tag, i)];
        if (frame.milliseconds == 0)
            frame.milliseconds = (int)(llround((i + 1) * 1000 / fps) - llround(i * 1000 / fps));
        if (!timeline_add_frame(played, frame, diag))
            return false;
    }
    return true;
}

static bool deliver_animation(const struct parcel *parcel, struct diag *diag)
{
    const struct encode_params *encode = &parcel->delivery.encode;
    struct reel played = {parcel->reel.bitmaps, .bitmap_count = parcel->reel.bitmap_count};
    struct output *output = NULL;
    bool ok = give_one_size(parcel, diag) &&
              list_as_played(&played.timeline, &parcel->reel.timeline,
                             parcel->outputs->job_context->frames.fps, diag) &&
              (output = output_set_open(parcel->outputs, parcel->index, diag)) &&
              format_written_as(encode->format)
                  ->write_animation(output->stream, output->name, &played, played.timeline.plays,
                                    encode, &parcel->header, diag) &&
              output_close(output, diag);
    timeline_free(&played.timeline);
    return ok;
}

static bool deliver_grid(struct parcel *parcel, struct diag *diag)
{
    struct timeline *timeline = &parcel->reel.timeline;
    struct rect size = largest_frame(&parcel->reel);
    struct layout layout = {0};
    struct bitmap sheet = {0};
    bool ok = layout_make_grid(&layout, size.width, size.height, timeline->frame_count,
                               parcel->path, diag) &&
              bitmap_allocate(&sheet, layout.width, layout.height, diag);
    for (int i = 0; ok && i < timeline->frame_count; i++) {
        const struct bitmap *bitmap = listed_bitmap(&parcel->reel, i);
        paste_centred(&sheet, bitmap, layout.frames[i].target, diag);
        landmarks_pad(&timeline->frames[i].landmarks, (size.width - bitmap->width) / 2,
                      (size.height - bitmap->height) / 2);
        layout.frames[i].name = timeline->frames[i].frame.name;
        timeline->frames[i].frame = layout.frames[i];
        timeline->frames[i].index = i;
    }
    ok = ok && write_bitmap(parcel, parcel->index, &sheet, diag) &&
         (!parcel->outputs->job_context->destination->is_folder ||
          deliver_description(parcel->outputs, parcel->index, &layout, timeline, &parcel->delivery,
                              diag));
    free(sheet.pixels);
    free(layout.frames);
    return ok;
}

static bool deliver_parcel(struct parcel *parcel, struct diag *diag)
{
    const struct destination *to = parcel->outputs->job_context->destination;
    if (to->export)
        return deliver_atlas(parcel, diag);
    bool moves =
        format_written_as(to->format)->write_animation && parcel->reel.timeline.frame_count > 1;
    if (parcel->outputs->job_context->dry_run)
        return moves || !to->is_folder || add_description(parcel->outputs, parcel->index, diag);
    return moves ? deliver_animation(parcel, diag) : deliver_grid(parcel, diag);
}

bool deliver_clips(struct output_set *outputs, struct job *jobs, size_t job_count,
                   struct diag *diag)
{
    const struct job_context *job_context = outputs->job_context;
    bool names_steps = job_context->destination->names_steps;
    const char *name = job_count == 1 ? file_display_name(jobs->name)
                                      : output_display_name(outputs->paths->items[0]);
    struct reel reel = {0};
    const struct delivery *delivery = jobs->clip.delivery;
    bool ok = reel_assemble(&reel, jobs, job_count, job_context, name, diag) &&
              (!job_bakes(jobs, job_context) ||
               reel_reduce_colors(&reel, &delivery->palette, delivery->zoom, diag));
    struct palette palette = delivery->facts.palette;
    bool is_indexed =
        ok && delivery->palette.colors.origin != PALETTE_NONE && reel_find_palette(&reel, &palette);
    struct sink_header header = {
        .palette = is_indexed ? &palette : NULL,
        .tags = &delivery->tags,
        .workers = job_context->run_options.threads,
        .metrics = delivery->facts.metrics,
    };
    header.metrics.has_offset = false; /* that was one frame's */
    for (int step = 0; ok && step < (names_steps ? job_context->steps : 1); step++) {
        struct parcel parcel = {
            outputs,
            (size_t)step,
            output_display_name(outputs->paths->items[step]),
            {reel.bitmaps, .bitmap_count = reel.bitmap_count},
            *delivery,
            header,
        };
        ok = reel_list_steps(&parcel.reel.timeline, &reel, names_steps ? step : ALL_STEPS,
                             job_context->steps, diag) &&
             deliver_parcel(&parcel, diag);
        timeline_free(&parcel.reel.timeline);
    }
    reel_free(&reel);
    return ok;
}
