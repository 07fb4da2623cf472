/* Telling whether two paths lead to one file. */
#pragma once

#include "base/diag.h"

/* {0} is no file. */
struct identity {
    uint64_t device, inode;
};

INLINE bool identity_equal(struct identity a, struct identity b)
{
    return a.device == b.device && a.inode == b.inode;
}

/* For qsort() and tsearch(), of anything that starts with a struct identity. */
int identity_compare(const void *a, const void *b);

/* Follows links. "-" is standard input. */
bool identity_of(const char *path, struct identity *identity, struct diag *diag);

/* The one absolute path of a folder, which need not exist yet; to be freed. "" is the current. */
char *identity_real_folder(const char *path, struct diag *diag);

/* Whether two paths in real folders would name one file, which need not exist yet: they are equal,
 * or differ only in letter case on a disk that ignores it. */
bool identity_same_place(const char *a, const char *b);
