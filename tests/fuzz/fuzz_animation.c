/* A GIF, an APNG or a WebP is read or refused with a message.
 * A PNG's chunks get right checksums first, or nearly every mutation would stop at the door. */
#include "../unit/codec_support.h"
#include "codec/png/chunk.h"

enum { MOST_PIXELS = 1 << 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void reseal_chunks(uint8_t *file, size_t size)
{
    for (size_t at = PNG_SIGNATURE_BYTES; at + CHUNK_HEAD_BYTES + CHUNK_TAIL_BYTES <= size;) {
        size_t length = load_big_endian(file + at);
        if (length > size - at - CHUNK_HEAD_BYTES - CHUNK_TAIL_BYTES)
            return;
        char type[4];
        memcpy(type, file + at + 4, sizeof type);
        at += png_chunk_seal(file + at, type, length);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *file = memcpy(malloc(size + 1), data, size);
    if (size > 0 && file[0] == 0x89)
        reseal_chunks(file, size);
    read_or_refuse(file, size, MOST_PIXELS);
    free(file);
    return 0;
}
