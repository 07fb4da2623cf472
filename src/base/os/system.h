/* The calls on which the files of this folder are built, and which posix/ and windows/ each supply.
 * They allocate nothing, and fail with errno set. */
#pragma once

#include <limits.h>

#include "base/os/files.h"

/* For writing, with the permissions of the file `like` if that is not NULL. Fails with EEXIST. */
int system_create(const char *path, const struct file_status *like);

/* For writing to a pipe or a device. */
int system_open_stream(const char *path);

/* Where a link leads, from its own folder. Fails for anything else. */
bool system_read_link(const char *path, char text[PATH_MAX]);

/* The absolute form of a path, which need not exist or be tidy. */
bool system_absolute_path(const char *path, char absolute[PATH_MAX]);

/* The one absolute path of something that exists. */
bool system_real_path(const char *path, char real[PATH_MAX]);

bool system_make_folder(const char *path);

/* `type` is FILE_UNKNOWN where only file_status() can tell. Returns false to stop the listing. */
typedef bool entry_visitor(void *context, const char *name, enum file_type type);

/* Visits each entry of a folder, in no order; "." and ".." may be among them. */
bool system_list_folder(const char *path, entry_visitor *visit, void *context);

/* Has `handler` called, on any thread, for each signal that would end the process. A signal that is
 * being ignored stays so. */
void system_catch_fatal_signals(void (*handler)(int number));

/* Has `handler` called instead for the next Ctrl-C, or request to end. */
void system_catch_next_stop(void (*handler)(int number));

/* Ends the process as that signal would have. */
void system_die_of(int number);

/* A socket that listens on 127.0.0.1, or -1; `*port` is as for service_listen(). */
intptr_t system_listen(int *port);

bool system_random_bytes(void *bytes, size_t count);
