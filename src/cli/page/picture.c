#include "cli/page/picture.h"

#include <string.h>

#include "base/kernel.h"
#include "codec/codec.h"
#include "image/pipeline/pipeline.h"

struct excerpt excerpt_of_whole(int width, int height, int side)
{
    return (struct excerpt){{0, 0, width, height}, max_int(max_int(width, height) / side, 1)};
}

struct cut {
    struct bitmap *out;
    const struct bitmap *picture;
    struct excerpt excerpt;
    uint32_t *sums; /* for each worker, four to a column */
};

/* Colours are weighted by alpha, so that what is hidden stays so. */
KERNEL(static, add_row, (uint32_t *restrict sums, const uint8_t *restrict row, int width),
       (sums, row, width))
{
    EACH (x, width) {
        uint32_t alpha = row[4 * x + 3];
        sums[4 * x] += alpha * row[4 * x];
        sums[4 * x + 1] += alpha * row[4 * x + 1];
        sums[4 * x + 2] += alpha * row[4 * x + 2];
        sums[4 * x + 3] += alpha;
    }
}

static void store_mean(uint8_t *pixel, const uint32_t *sums, int columns, int rows)
{
    float total[4] = {0};
    for (int x = 0; x < columns; x++)
        for (int channel = 0; channel < 4; channel++)
            total[channel] += (float)sums[4 * x + channel];
    float per_alpha = total[3] > 0 ? 1 / total[3] : 0;
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = (uint8_t)(total[channel] * per_alpha + 0.5f);
    pixel[3] = (uint8_t)(total[3] / (float)(columns * rows) + 0.5f);
}

static void cut_row(const struct cut *cut, int y, int worker)
{
    struct rect rect = cut->excerpt.rect;
    int shrink = cut->excerpt.shrink, rows = min_int(shrink, rect.height - y * shrink);
    size_t samples = 4 * (size_t)rect.width;
    uint32_t *sums = cut->sums + samples * (size_t)worker;
    if (shrink == 1) {
        memcpy(bitmap_at(cut->out, 0, y), bitmap_at(cut->picture, rect.x, rect.y + y), samples);
        return;
    }
    memset(sums, 0, samples * sizeof *sums);
    for (int row = 0; row < rows; row++)
        add_row(sums, bitmap_at(cut->picture, rect.x, rect.y + y * shrink + row), rect.width);
    for (int x = 0; x < cut->out->width; x++)
        store_mean(bitmap_at(cut->out, x, y), sums + 4 * x * shrink,
                   min_int(shrink, rect.width - x * shrink), rows);
}

static bool cut_strip(void *context, struct task *task, struct diag *diag)
{
    (void)diag;
    for (int y = task->rows.first; y < task->rows.end; y++)
        cut_row(context, y, task->worker);
    return true;
}

bool picture_cut(struct bitmap *out, const struct bitmap *picture, struct excerpt excerpt,
                 int threads, struct diag *diag)
{
    struct rect rect = excerpt.rect;
    if (!bitmap_allocate(out, divide_up(rect.width, excerpt.shrink),
                         divide_up(rect.height, excerpt.shrink), diag))
        return false;
    threads = pipeline_useful_threads(rect.width, rect.height, threads);
    struct pipeline *pipeline = pipeline_new(diag);
    size_t samples = 4 * (size_t)rect.width * (size_t)threads;
    struct cut cut = {out, picture, excerpt, pipeline_alloc(pipeline, samples, sizeof *cut.sums)};
    pipeline_add(pipeline, &(struct node_plan){.name = "cut",
                                               .height = out->height,
                                               .strip_rows = pipeline_strip_rows(rect.width),
                                               .run = cut_strip,
                                               .context = &cut});
    return pipeline_run(pipeline, threads, NULL);
}

bool picture_encode(struct buffer *png, const struct bitmap *picture, int threads,
                    struct diag *diag)
{
    const struct encode_params params = {.format = IMAGE_PNG, .compression = COMPRESSION_DEFAULT};
    if (!buffer_open(png, diag))
        return false;
    struct row_sink *sink = codec_create(png->stream, "the page", &params, diag);
    if (sink)
        bitmap_write(picture, sink, (struct image_metrics){0}, threads, diag);
    sink_close(sink);
    return buffer_close(png, diag);
}
