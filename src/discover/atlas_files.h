/* A cache of the atlas files of a run, and the lookup from an image to the atlas that has it as a
 * page. */
#pragma once

#include "base/os/identity.h"
#include "discover/listing.h"
#include "sheet/atlas.h"

struct atlas_file {
    struct identity identity;
    char *path;
    struct atlas *atlas;
    char *error;        /* the error, if `atlas` is NULL */
    bool is_other_file; /* it is no atlas at all, such as a preset */
    struct atlas_page_file {
        struct identity identity;
        char *path; /* NULL if the image is missing */
    } * pages;
    int page_count;
};

/* Starts as {.index = index}. */
struct atlas_files {
    struct name_index index;
    void *tree;
};

const struct atlas_file *atlas_files_read(struct atlas_files *files, const char *path,
                                          struct diag *diag);

/* Looks for an atlas whose stem is a prefix of the image's stem, and which lists the image as a
 * page. Sets *found to that, or to NULL. */
bool atlas_files_discover(struct atlas_files *files, const struct listing *listing,
                          const char *image, const struct atlas_file **found, int *page,
                          struct diag *diag);

/* Which page of an atlas that --atlas named is this image. */
bool atlas_file_choose_page(const struct atlas_file *file, const char *image, int *page,
                            struct diag *diag);

void atlas_files_free(struct atlas_files *files);
