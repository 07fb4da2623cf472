/* Each code stands for the longest string of indices that is in the dictionary, and adds that
 * string with the next index to it. A full dictionary is cleared.
 *
 * giflib has this too, but only within one open file, and so on one thread. */
#include "codec/gif/lzw.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/indices.h"

enum { CODE_BITS = 12, CODE_COUNT = 1 << CODE_BITS, SLOT_BITS = 14, BLOCK_BYTES = 255 };

struct lzw {
    uint8_t *out;
    uint32_t bits; /* that are not written yet */
    int bit_count, code_bits;
};

INLINE void put_code(struct lzw *lzw, uint32_t code)
{
    lzw->bits |= code << lzw->bit_count;
    memcpy(lzw->out, &lzw->bits, sizeof lzw->bits);
    lzw->bit_count += lzw->code_bits;
    lzw->out += lzw->bit_count / 8;
    lzw->bits >>= lzw->bit_count & ~7;
    lzw->bit_count %= 8;
}

/* Returns the end of what it wrote. The dictionary is a hash table: a slot has a string's code in
 * its low bits, and above those its prefix's code and its last index. */
static uint8_t *put_codes(uint8_t *out, const uint8_t *indices, size_t count, int root_bits)
{
    uint32_t slots[1 << SLOT_BITS] = {0};
    const uint32_t clear = 1U << root_bits, end = clear + 1;
    uint32_t next_code = end + 1, prefix = indices[0];
    struct lzw lzw = {.out = out, .code_bits = root_bits + 1};
    put_code(&lzw, clear);
    for (size_t i = 1; i < count; i++) {
        uint32_t key = prefix << 8 | indices[i];
        uint32_t slot =
            prefix ^ scrambled(indices[i]) >> (32 - SLOT_BITS); /* one step from `prefix` */
        while (slots[slot] && slots[slot] >> CODE_BITS != key)
            slot = (slot + (scrambled(key) >> (32 - SLOT_BITS) | 1)) % COUNT_OF(slots);
        if (slots[slot]) {
            prefix = slots[slot] % CODE_COUNT;
            continue;
        }
        put_code(&lzw, prefix);
        prefix = indices[i];
        if (next_code < CODE_COUNT) {
            lzw.code_bits += next_code == 1U << lzw.code_bits;
            slots[slot] = key << CODE_BITS | next_code++;
        } else {
            put_code(&lzw, clear);
            memset(slots, 0, sizeof slots);
            next_code = end + 1;
            lzw.code_bits = root_bits + 1;
        }
    }
    put_code(&lzw, prefix);
    lzw.code_bits += next_code == 1U << lzw.code_bits && next_code < CODE_COUNT;
    put_code(&lzw, end);
    return lzw.out + (lzw.bit_count > 0);
}

bool lzw_compress(struct byte_buffer *out, const uint8_t *indices, size_t count, int index_bits,
                  struct diag *diag)
{
    /* At worst each index is a code, and a few more codes clear the dictionary. */
    size_t most = (count + count / 1024 + 8) * CODE_BITS / 8;
    uint8_t *codes = memory_alloc(most, 1, diag), root_bits = (uint8_t)max_int(index_bits, 2);
    bool ok = codes && byte_buffer_add(out, &root_bits, 1, diag);
    const uint8_t *end = ok ? put_codes(codes, indices, count, root_bits) : NULL;
    for (const uint8_t *block = codes; ok;) {
        uint8_t size = (uint8_t)(end - block < BLOCK_BYTES ? end - block : BLOCK_BYTES);
        ok = byte_buffer_add(out, &size, 1, diag) && byte_buffer_add(out, block, size, diag);
        if (size == 0)
            break;
        block += size;
    }
    free(codes);
    return ok;
}
