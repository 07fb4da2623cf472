/* What is at a path, and unbuffered reading. */
#pragma once

#include "base/os/identity.h"

enum file_type {
    FILE_UNKNOWN, /* missing or out of reach; errno says which */
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_LINK,
    FILE_STREAM, /* a pipe, a socket or a device */
};

struct file_status {
    enum file_type type;
    unsigned permissions; /* in the system's own bits */
    int64_t size;
    struct identity identity;
    int64_t modified, changed; /* in nanoseconds; only the first can be set by a program */
};

/* Follows links. */
struct file_status file_status(const char *path);

/* Does not follow a link at the end of the path. */
struct file_status link_status(const char *path);

struct file_status descriptor_status(int descriptor);

/* Whether every process finds the same regular file there, unlike at /dev/stdin. */
bool file_is_lasting(const char *path);

/* The path that leads to standard output. */
extern const char *standard_output_path;

/* Opens `path` for reading, or gives standard input for "-". Returns -1 with errno set. */
int descriptor_open(const char *path);

/* Returns how many bytes there were: 0 at the end, or -1 with errno set. */
ptrdiff_t descriptor_read(int descriptor, void *bytes, size_t count);

/* Leaves standard input open, and accepts -1. */
void descriptor_close(int descriptor);

/* Removes a file or a link, and never a folder. Returns false with errno set. */
bool file_remove(const char *path);

/* Replaces `to` in one step. Returns false with errno set. */
bool file_rename(const char *from, const char *to);

/* Sets the time of a file or a folder to now, if it may. */
void file_touch(const char *path);

/* The absolute and tidy form of a path, with no link followed; to be freed. */
char *file_absolute_path(const char *path, struct diag *diag);
