/* Telling whether a file is as it was, mostly without reading it.
 *
 * As in git's index, a file is unchanged if its size, inode and both times are. The time of the
 * last change cannot be set back, so an older file that is moved in shows too. A file that changed
 * within one tick of the clock before it was stamped could change again unseen: such a stamp is not
 * trusted, and the contents decide. */
#pragma once

#include "base/diag.h"

enum { STAMP_TICK = 20000000 }; /* nanoseconds; longer than any system timer takes */

struct stamp {
    uint64_t size, modified, changed, inode; /* `changed` is 0 if they are not trusted */
    uint64_t checksum;                       /* of the contents, or 0 if they were not read */
};

/* Without a checksum. What changed after `since` is not trusted, and nor is what is missing. */
struct stamp stamp_take(const char *path, int64_t since);

bool stamp_shows_no_change(struct stamp now, struct stamp before);

/* With one: that of `before` (or NULL) if it still holds. It stays 0 for what cannot be read. */
struct stamp stamp_take_whole(const char *path, const struct stamp *before);

uint64_t checksum_bytes(uint64_t so_far, const void *bytes, size_t count);

/* Accepts NULL, which differs from "". */
uint64_t checksum_text(uint64_t so_far, const char *text);
