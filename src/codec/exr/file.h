/* An EXR in memory, with the headers of its parts as OpenEXRCore has read them. */
#pragma once

#include <openexr.h>

#include "codec/input.h"

enum { EXR_MOST_CHANNELS = 4096 };

struct exr_part {
    const char *name; /* or NULL */
    const exr_attr_chlist_t *channels;
    exr_attr_box2i_t data_window;
    exr_storage_t storage;
    exr_compression_t compression;
};

struct exr_file {
    const struct byte_input *input; /* for messages */
    uint8_t *bytes;
    size_t size;
    size_t header_size; /* of all parts; the table of chunks follows */
    exr_context_t context;

    struct exr_part *parts;
    int part_count;
    int left, top, width, height; /* the display window */
};

/* Reads all of `input`, which stays the caller's. Close the file even if this fails. */
bool exr_file_open(struct exr_file *file, struct byte_input *input, struct diag *diag);
void exr_file_close(struct exr_file *file);

/* Says what a result of the library means for this file. True if it is success. */
bool exr_file_check(const struct exr_file *file, exr_result_t result, struct diag *diag);

/* The first attribute of this name and type in any part, or NULL. */
const exr_attribute_t *exr_file_attribute(const struct exr_file *file, const char *name,
                                          exr_attribute_type_t type);

static inline bool exr_part_is_deep(const struct exr_part *part)
{
    return part->storage != EXR_STORAGE_SCANLINE && part->storage != EXR_STORAGE_TILED;
}
