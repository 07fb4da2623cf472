/* The file .celbake-sync: what the last run read, and what it made from that. */
#pragma once

#include <stdio.h>

#include "base/string_list.h"
#include "job/sync/stamp.h"

enum entry_kind {
    ENTRY_READ = 'r',  /* a file or a folder that the run looked at */
    ENTRY_INPUT = 'i', /* the outputs after it are its own; its checksum is of all they came from */
    ENTRY_OUTPUT = 'o',
    ENTRY_PENDING = 'p', /* an output that a run was about to write, after the time `changed` */
};

/* Paths start at the output folder, so that a project can be moved. */
struct record_entry {
    enum entry_kind kind;
    const char *path;
    struct stamp stamp;
    int input; /* of an output: the number of that entry */
};

/* Starts as {0}. */
struct record {
    uint64_t
        command; /* a checksum of the run, if the stamps alone can show it to be done; else 0 */
    int writer;  /* the owner of the temporary files of a run that has not ended; else 0 */
    struct record_entry *entries;
    size_t count, capacity;
    const struct record_entry **sorted; /* by kind and path, once record_index() is called */
    char *text;
    struct string_list paths;
};

/* Takes over `text`, which has a NUL after `size` bytes. False, with the record left empty, if it
 * is damaged in any way; `diag` fails only for lack of memory. */
bool record_parse(struct record *record, char *text, size_t size, struct diag *diag);

/* Copies the path. An output belongs to the last input. */
bool record_add(struct record *record, enum entry_kind kind, const char *path, struct stamp stamp,
                struct diag *diag);

bool record_index(struct record *record, struct diag *diag);

/* NULL if there is none. */
const struct record_entry *record_find(const struct record *record, enum entry_kind kind,
                                       const char *path);
const struct record_entry *record_find_caselessly(const struct record *record, enum entry_kind kind,
                                                  const char *path);

void record_write(const struct record *record, FILE *stream);
void record_free(struct record *record);

INLINE bool entry_is_output(const struct record_entry *entry)
{
    return entry->kind == ENTRY_OUTPUT || entry->kind == ENTRY_PENDING;
}
