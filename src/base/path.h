/* Paths as text: nothing here touches the disk. */
#pragma once

#include "base/diag.h"

/* Whether it is "-", which stands for standard input or output. Accepts NULL. */
bool path_is_dash(const char *path);

/* Whether it starts at a root or a drive, and so cannot be put below a folder. */
bool path_is_absolute(const char *path);

/* What follows the last slash, or the drive. */
const char *path_name(const char *path);

/* The name's extension with its dot, or the path's end. A leading dot starts no extension. */
const char *path_extension(const char *path);

/* The path of `name` in the folder that holds `neighbour`, to be freed. An absolute name stays. */
char *path_beside(const char *neighbour, const char *name, struct diag *diag);

/* The path of `name` in `folder`, to be freed. */
char *path_join(const char *folder, const char *name, struct diag *diag);

/* What `path` has after the folder `top`, less the slash, or NULL if it is not `top` or below it.
 * Both are absolute and tidy. */
const char *path_below(const char *top, const char *path);

/* The order in which people count: walk_2 comes before walk_10. */
int path_compare_naturally(const char *a, const char *b);

/* An order in which paths that differ only in letter case are equal. */
int path_compare_caselessly(const char *a, const char *b);

/* The way from the folder `from` to `path`, to be freed: on another drive, `path` itself. Both are
 * absolute and tidy. */
char *path_relative(const char *from, const char *path, struct diag *diag);

/* Takes ".", ".." and needless slashes out of an absolute path, in place. */
void path_tidy(char *path);
