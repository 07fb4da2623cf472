/* Listing folders and walking their trees. Dot files and dot folders are skipped, and links are
 * followed unless they loop. */
#pragma once

#include "base/string_list.h"

/* Whether `path` is a folder, or a link to one. */
bool folder_exists(const char *path);

/* Makes the folders that the file `path` needs. Returns false with errno set. */
bool folder_make_for(const char *path);

/* Waits until no other process holds the folder, and holds it until descriptor_close() or the end
 * of the process. Returns -1 with errno set. A file system without locks holds nothing. */
int folder_lock(const char *path);

/* Removes a folder if it is empty. */
bool folder_remove(const char *path);

/* Adds the names of a folder's files to `names`, in no order. "" is the current folder. */
bool folder_list(const char *path, struct string_list *names, struct diag *diag);

/* The same, and the names of the folders in it to `folders`. Either list may be NULL. */
bool folder_list_all(const char *path, struct string_list *files, struct string_list *folders,
                     struct diag *diag);

/* `below` is the folder's path from the root: "" for the root itself, else it ends in a slash.
 * The visitor may take over the sorted `names`, and leave that list empty. */
typedef bool folder_visitor(void *context, const char *below, struct string_list *names,
                            struct diag *diag);

/* Visits `root`, and then the folders in it in sorted order, except the folder `skip` (or NULL).
 * A folder that fails makes the walk fail, but does not keep it from the others. */
bool folder_walk(const char *root, const char *skip, folder_visitor *visit, void *context,
                 struct diag *diag);

/* Such a walk, which gives the paths from `root` of the files whose names are `wanted`, sorted. */
bool folder_find(const char *root, const char *skip, bool (*wanted)(const char *name),
                 struct string_list *paths, struct diag *diag);
