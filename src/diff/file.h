/* One side of a comparison. It is streamed from its path, unless its bytes are held: a pipe must
 * be held if it is to be copied or shown afterwards. */
#pragma once

#include "image/document.h"

struct diff_file {
    char *path;
    bool exists, is_regular;
    int width, height, frame_count; /* once it has been opened; an animation has a frame's size */
    char *bytes;                    /* or NULL */
    size_t size;
};

/* Takes over `path`, and looks at what is there. NULL, from an allocation, is a failure. */
bool diff_file_init(struct diff_file *file, char *path);

/* Or anything else that cannot be read twice. */
INLINE bool diff_file_is_pipe(const struct diff_file *file)
{
    return file->exists && !file->is_regular;
}

/* Reads the file into `bytes`, unless it is there. */
bool diff_file_hold(struct diff_file *file, struct diag *diag);

/* Drops the bytes, if they can be read again. */
void diff_file_release(struct diff_file *file);

/* Close the document even if this fails. */
bool diff_file_open(struct diff_file *file, struct document *document, struct diag *diag);

/* False also when that cannot be told without using up a pipe, or a file cannot be read. */
bool diff_files_have_same_bytes(const struct diff_file *a, const struct diff_file *b);

/* Writes the file to `path`, whole or not at all. */
bool diff_file_copy(struct diff_file *file, const char *path, struct diag *diag);

void diff_file_free(struct diff_file *file);
