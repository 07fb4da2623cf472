/* The preset that is being tuned, as a file.
 *
 * The page edits its JSON, and sends all of that with each request. So what is shown is what Save
 * writes, and two tabs share nothing but the disk. The JSON may name only those files that the
 * page was told of, and the page is told only of those that the command line led to. */
#pragma once

#include "base/json.h"
#include "base/string_list.h"
#include "preset/preset.h"

/* Starts with its path. */
struct look_file {
    const char *path;         /* from -o; or NULL, and the browser downloads it */
    struct string_list known; /* the names that the page may use, as seen from the file's folder */
};

enum { LOOK_STAMP_BYTES = 20 };

/* What is on disk. Starts as {0}. */
struct look_state {
    char stamp[LOOK_STAMP_BYTES]; /* changes with the contents; "" if there are none */
    cJSON *preset;                /* NULL unless they are one; to be deleted */
};

/* What messages and the command call the file. */
const char *look_file_name(const struct look_file *file);

/* Fails if the file holds anything but a preset, and fills in the stamp even then. */
bool look_file_read(struct look_file *file, struct look_state *state, struct diag *diag);

/* Makes the paths in JSON that start from the working folder start from the file's, and lets the
 * page use them. */
bool look_file_adopt(struct look_file *file, cJSON *json, struct diag *diag);

/* Loads text from the page as if it stood in the file. */
struct preset *look_file_load(const struct look_file *file, const char *text, struct diag *diag);

/* Whole or not at all. */
bool look_file_write(const struct look_file *file, const char *text, struct diag *diag);

/* Writes JSON on one line. Accepts NULL, for null. */
bool look_write_json(FILE *stream, const cJSON *json, struct diag *diag);
