/* The atlas files of a run, each read once, and which of them has an image as a page. */
#pragma once

#include "base/os/identity.h"
#include "discover/listing.h"
#include "sheet/atlas.h"

struct atlas_file {
    struct identity identity;
    char *path;
    struct atlas *atlas;
    char *flaw;         /* why there is no atlas */
    bool is_other_file; /* which does not set out to be one */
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

/* Sets *found to the atlas in the listing whose stem begins the image's and which has it as a
 * page, or to NULL. */
bool atlas_files_discover(struct atlas_files *files, const struct listing *listing,
                          const char *image, const struct atlas_file **found, int *page,
                          struct diag *diag);

/* Which page an image stands for, in an atlas that was named for it. */
bool atlas_file_choose_page(const struct atlas_file *file, const char *image, int *page,
                            struct diag *diag);

void atlas_files_free(struct atlas_files *files);
