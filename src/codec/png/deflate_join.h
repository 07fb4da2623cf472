/* Lets one deflate stream run on into another. */
#pragma once

#include "base/common.h"

/* How many bytes after a stream must be there to be read and written. */
enum { DEFLATE_JOIN_ROOM = 16 };

/* Makes a stream's final block an ordinary one, and pads it to a whole byte with an empty block.
 * Returns the new size. The stream is trusted: it must come straight from a compressor. */
size_t deflate_leave_open(uint8_t *stream, size_t size);
