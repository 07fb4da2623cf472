#include "diff/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/os/files.h"
#include "base/os/output.h"
#include "base/path.h"
#include "codec/codec.h"

enum { CHUNK_BYTES = 32 << 10 };

/* Twice the largest image, at 16 bits and not compressed. */
#define MAX_HELD_BYTES ((size_t)LIMIT_IMAGE_PIXELS * 16 - 1)

bool diff_file_init(struct diff_file *file, char *path)
{
    *file = (struct diff_file){.path = path, .exists = true};
    if (!path)
        return false;

    if (path_is_dash(path))
        return true;
    struct file_status status = file_status(path);
    if (status.type != FILE_UNKNOWN) {
        file->is_regular = status.type == FILE_REGULAR;
        file->size = (size_t)status.size;
    } else { /* what is there and out of reach must not pass for deleted */
        file->exists =
            link_status(path).type != FILE_UNKNOWN || (errno != ENOENT && errno != ENOTDIR);
    }
    return true;
}

bool diff_file_hold(struct diff_file *file, struct diag *diag)
{
    if (!file->bytes)
        file->bytes = file_read(file->path, MAX_HELD_BYTES, "an image", &file->size, diag);
    return file->bytes != NULL;
}

void diff_file_release(struct diff_file *file)
{
    if (!file->is_regular)
        return;
    free(file->bytes);
    file->bytes = NULL;
}

bool diff_file_open(struct diff_file *file, struct document *document, struct diag *diag)
{
    const struct read_request albedo = {0};
    if (file->bytes ? !codec_open_document_bytes(document, file->bytes, file->size,
                                                 file_display_name(file->path), &albedo, diag)
                    : !codec_open_document(document, file->path, &albedo, diag))
        return false;
    const struct row_source *picture = document->maps[MAP_ALBEDO].source;
    const struct timeline *timeline = &document->timeline;
    file->frame_count = max_int(timeline->frame_count, 1);
    file->width = file->frame_count > 1 ? timeline->frames->frame.full_width : picture->width;
    file->height = file->frame_count > 1 ? timeline->frames->frame.full_height : picture->height;
    return true;
}

static bool read_the_same(int a, int b)
{
    char chunk_a[CHUNK_BYTES], chunk_b[CHUNK_BYTES];
    for (;;) {
        ptrdiff_t count = descriptor_read(a, chunk_a, sizeof chunk_a);
        if (count < 0 || descriptor_read(b, chunk_b, sizeof chunk_b) != count ||
            memcmp(chunk_a, chunk_b, (size_t)count) != 0)
            return false;
        if (count == 0)
            return true;
    }
}

bool diff_files_have_same_bytes(const struct diff_file *a, const struct diff_file *b)
{
    if (!a->is_regular || !b->is_regular || a->size != b->size)
        return false;
    int first = descriptor_open(a->path), second = descriptor_open(b->path);
    bool same = first >= 0 && second >= 0 && read_the_same(first, second);
    descriptor_close(first);
    descriptor_close(second);
    return same;
}

bool diff_file_copy(struct diff_file *file, const char *path, struct diag *diag)
{
    struct output output = {0};
    bool ok = diff_file_hold(file, diag) && output_open(&output, path, diag);
    if (ok) {
        fwrite(file->bytes, 1, file->size, output.stream);
        ok = output_commit(&output, 1, diag);
    }
    output_free(&output);
    diff_file_release(file);
    return ok;
}

void diff_file_free(struct diff_file *file)
{
    free(file->path);
    free(file->bytes);
}
