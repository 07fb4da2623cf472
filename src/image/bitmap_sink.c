/* Between bitmaps and sinks. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "image/bitmap.h"
#include "image/pipeline/pipeline.h"
#include "image/rgba8.h"

struct bitmap_sink {
    struct row_sink sink;
    struct bitmap *bitmap;
    struct bitmap_facts *facts; /* or NULL */
};

static int strip_rows(const struct row_sink *sink, int width, int height)
{
    (void)sink;
    (void)height;
    return pipeline_strip_rows(width);
}

static bool begin(struct row_sink *sink, const struct sink_header *header, struct diag *diag)
{
    struct bitmap_sink *self = (struct bitmap_sink *)sink;
    if (self->facts) {
        self->facts->metrics = header->metrics;
        self->facts->palette = header->palette ? *header->palette : (struct palette){0};
    }
    return bitmap_allocate(self->bitmap, header->width, header->height, diag);
}

static bool pack(struct row_sink *sink, int strip, uint8_t *const *rows, int worker,
                 struct diag *diag)
{
    (void)worker;
    (void)diag;
    struct bitmap *bitmap = ((struct bitmap_sink *)sink)->bitmap;
    int count = pipeline_strip_rows(bitmap->width);
    for (int y = strip * count; y < min_int((strip + 1) * count, bitmap->height); y++)
        memcpy(bitmap_at(bitmap, 0, y), rows[y], (size_t)bitmap->width * sizeof *bitmap->pixels);
    return true;
}

static bool write_nothing(struct row_sink *sink, int strip, struct diag *diag)
{
    (void)sink;
    (void)strip;
    (void)diag;
    return true;
}

static void close_sink(struct row_sink *sink)
{
    free(sink);
}

struct row_sink *bitmap_sink_create(struct bitmap *bitmap, bool keeps_alpha, struct diag *diag)
{
    struct bitmap_sink *self = memory_alloc(1, sizeof *self, diag);
    if (!self)
        return NULL;
    *self = (struct bitmap_sink){{.keeps_alpha = keeps_alpha,
                                  .strip_rows = strip_rows,
                                  .begin = begin,
                                  .pack = pack,
                                  .write = write_nothing,
                                  .close = close_sink},
                                 bitmap,
                                 NULL};
    return &self->sink;
}

struct row_sink *bitmap_sink_report(struct row_sink *sink, struct bitmap_facts *facts)
{
    if (sink)
        ((struct bitmap_sink *)sink)->facts = facts;
    return sink;
}

struct copying {
    const struct bitmap *bitmap;
    struct row_window *window;
};

static bool copy_strip(void *context, struct task *task, struct diag *diag)
{
    (void)diag;
    const struct copying *copying = context;
    const struct bitmap *bitmap = copying->bitmap;
    for (int y = task->rows.first; y < task->rows.end; y++)
        memcpy(copying->window->rows[y], bitmap_at(bitmap, 0, y),
               (size_t)bitmap->width * sizeof *bitmap->pixels);
    return true;
}

bool bitmap_write(const struct bitmap *bitmap, struct row_sink *sink, struct image_metrics metrics,
                  int threads, struct diag *diag)
{
    return bitmap_write_with(bitmap, sink,
                             (struct sink_header){.workers = threads, .metrics = metrics}, diag);
}

bool bitmap_write_with(const struct bitmap *bitmap, struct row_sink *sink,
                       struct sink_header header, struct diag *diag)
{
    header.width = bitmap->width;
    header.height = bitmap->height;
    header.has_alpha = sink->keeps_alpha && !all_are_opaque((const uint32_t *)bitmap->pixels,
                                                            header.width * header.height);
    header.workers = pipeline_useful_threads(header.width, header.height, header.workers);
    struct copying copying = {.bitmap = bitmap};
    struct pipeline *pipeline = pipeline_new(diag);
    struct node *node = pipeline_add(pipeline, &(struct node_plan){
                                                   .name = "copy",
                                                   .height = bitmap->height,
                                                   .strip_rows = pipeline_strip_rows(bitmap->width),
                                                   .run = copy_strip,
                                                   .context = &copying,
                                               });
    copying.window = node_make_output(node, bitmap->width, PIXEL_RGBA8);
    pipeline_add_sink(pipeline, node, sink, &header);
    return pipeline_run(pipeline, header.workers, NULL);
}
