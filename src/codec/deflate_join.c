/* libdeflate marks the last block of every call as final, and says neither where that block
 * starts nor at which bit it ends. Blocks state no length, so those before it are stepped over,
 * code by code, with tables that hold nothing but how many bits to skip.
 *
 * The final block needs no such walk. Only zeros follow its end-of-block code, so the last set bit
 * of the stream is the last set bit of that code. (RFC 1951 has the format.) */
#include "codec/deflate_join.h"

#include <endian.h>
#include <string.h>

enum { BLOCK_STORED, BLOCK_FIXED, BLOCK_DYNAMIC };

enum {
    MAX_CODE_BITS = 15,
    END_OF_BLOCK = 256,
    LITERAL_SYMBOLS = 288, /* with the end of the block, and the lengths of matches */
    DISTANCE_SYMBOLS = 32,
    HEADER_SYMBOLS = 19,
};

/* A table entry is a count of bits, with flags or a header's symbol above it. */
enum { SKIP_MASK = 63, IS_MATCH = 64, IS_END = 128, HEADER_LENGTH_BITS = 3 };

struct bits {
    const uint8_t *bytes;
    size_t at;
};

struct code {
    int symbols;
    uint8_t lengths[LITERAL_SYMBOLS];
    uint16_t words[LITERAL_SYMBOLS]; /* as they lie in the stream: first bit lowest */
    uint16_t by_length[LITERAL_SYMBOLS];
    int used; /* entries of by_length */
};

struct table {
    uint32_t mask;
    uint8_t entries[1 << MAX_CODE_BITS];
};

/* At least the next 57 bits. */
static uint64_t peek(struct bits bits)
{
    uint64_t word;
    memcpy(&word, bits.bytes + bits.at / 8, sizeof word);
    return le64toh(word) >> bits.at % 8;
}

static int take(struct bits *bits, int count)
{
    int value = (int)(peek(*bits) & ((1U << count) - 1));
    bits->at += (size_t)count;
    return value;
}

/* Gives the symbols the words of the canonical Huffman code for their lengths. */
static void assign_words(struct code *code)
{
    int starts[MAX_CODE_BITS + 2] = {0};
    for (int symbol = 0; symbol < code->symbols; symbol++)
        starts[code->lengths[symbol] + 1] += code->lengths[symbol] > 0;
    for (int length = 1; length <= MAX_CODE_BITS; length++)
        starts[length + 1] += starts[length];
    code->used = starts[MAX_CODE_BITS + 1];
    for (int symbol = 0; symbol < code->symbols; symbol++)
        if (code->lengths[symbol] > 0)
            code->by_length[starts[code->lengths[symbol]]++] = (uint16_t)symbol;

    /* Counting with the bits reversed: set the highest clear bit, and clear those above it. */
    unsigned word = 0;
    for (int i = 0; i < code->used; i++) {
        int symbol = code->by_length[i];
        code->words[symbol] = (uint16_t)word;
        unsigned clear_bits = ~word & ((1U << code->lengths[symbol]) - 1);
        unsigned highest = 1U << (31 - __builtin_clz(clear_bits | 1));
        word = (word & (highest - 1)) | highest;
    }
}

/* Each entry is the word's length plus extra(symbol). The table doubles as the words get longer. */
INLINE void fill_table(struct table *table, const struct code *code, int (*extra)(int symbol))
{
    size_t size = 1;
    table->entries[0] = 0;
    for (int i = 0; i < code->used; i++) {
        int symbol = code->by_length[i], length = code->lengths[symbol];
        for (; size < (size_t)1 << length; size *= 2)
            memcpy(table->entries + size, table->entries, size);
        table->entries[code->words[symbol]] = (uint8_t)(length + extra(symbol));
    }
    table->mask = (uint32_t)size - 1;
}

static int header_extra(int symbol)
{
    return symbol << HEADER_LENGTH_BITS;
}

static int literal_extra(int symbol)
{
    if (symbol <= END_OF_BLOCK)
        return symbol == END_OF_BLOCK ? IS_END : 0;
    return IS_MATCH + (symbol >= 265 && symbol < 285 ? (symbol - 261) / 4 : 0);
}

static int distance_extra(int symbol)
{
    return max_int(symbol / 2 - 1, 0);
}

static void set_fixed_lengths(struct code *literals, struct code *distances)
{
    literals->symbols = LITERAL_SYMBOLS;
    memset(literals->lengths, 8, LITERAL_SYMBOLS);
    memset(literals->lengths + 144, 9, END_OF_BLOCK - 144);
    memset(literals->lengths + END_OF_BLOCK, 7, 280 - END_OF_BLOCK);
    distances->symbols = DISTANCE_SYMBOLS;
    memset(distances->lengths, 5, DISTANCE_SYMBOLS);
}

/* The code in which a dynamic block's header states the lengths of the other two. */
static void read_header_code(struct bits *bits, struct table *table)
{
    static const uint8_t order[HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    struct code code = {.symbols = HEADER_SYMBOLS};
    int count = take(bits, 4) + 4;
    for (int i = 0; i < count; i++)
        code.lengths[order[i]] = (uint8_t)take(bits, 3);
    assign_words(&code);
    fill_table(table, &code, header_extra);
}

static void read_dynamic_lengths(struct bits *bits, struct code *literals, struct code *distances)
{
    literals->symbols = take(bits, 5) + 257;
    distances->symbols = take(bits, 5) + 1;
    struct table table;
    read_header_code(bits, &table);
    uint8_t lengths[LITERAL_SYMBOLS + DISTANCE_SYMBOLS] = {0};
    for (int i = 0, previous = 0; i < literals->symbols + distances->symbols;) {
        int entry = table.entries[peek(*bits) & table.mask], symbol = entry >> HEADER_LENGTH_BITS;
        bits->at += entry % (1 << HEADER_LENGTH_BITS);
        int repeats = symbol < 16    ? 1
                      : symbol == 16 ? 3 + take(bits, 2)
                      : symbol == 17 ? 3 + take(bits, 3)
                                     : 11 + take(bits, 7);
        previous = symbol < 16 ? symbol : symbol == 16 ? previous : 0;
        while (repeats-- > 0)
            lengths[i++] = (uint8_t)previous;
    }
    memcpy(literals->lengths, lengths, (size_t)literals->symbols);
    memcpy(distances->lengths, lengths + literals->symbols, (size_t)distances->symbols);
}

static void skip_codes(struct bits *position, const struct code *literals,
                       const struct code *distances)
{
    struct table literal, distance;
    fill_table(&literal, literals, literal_extra);
    fill_table(&distance, distances, distance_extra);
    struct bits bits = *position;
    for (unsigned entry = 0; !(entry & IS_END);) {
        uint64_t word = peek(bits);
        entry = literal.entries[word & literal.mask];
        unsigned further = distance.entries[word >> (entry & SKIP_MASK) & distance.mask];
        bits.at += (entry & SKIP_MASK) + (entry & IS_MATCH ? further : 0);
    }
    *position = bits;
}

/* The bit after the end-of-block code that holds the stream's last set bit. */
static size_t final_block_end(const uint8_t *stream, size_t size, const struct code *literals)
{
    while (stream[size - 1] == 0)
        size--;
    size_t last_set = 8 * (size - 1) + (size_t)(31 - __builtin_clz(stream[size - 1]));
    int last_set_in_word = 31 - __builtin_clz(literals->words[END_OF_BLOCK]);
    return last_set + (size_t)(literals->lengths[END_OF_BLOCK] - last_set_in_word);
}

/* Moves from a block's type to its end. */
static void skip_block(struct bits *bits, size_t size, bool is_final)
{
    int type = take(bits, 2);
    if (type == BLOCK_STORED) {
        bits->at = (bits->at + 7) / 8 * 8;
        size_t length = (size_t)take(bits, 16);
        bits->at += 16 + 8 * length;
        return;
    }
    struct code literals, distances;
    if (type == BLOCK_FIXED)
        set_fixed_lengths(&literals, &distances);
    else
        read_dynamic_lengths(bits, &literals, &distances);
    assign_words(&literals);
    if (is_final && literals.words[END_OF_BLOCK] != 0) {
        bits->at = final_block_end(bits->bytes, size, &literals);
        return;
    }
    assign_words(&distances);
    skip_codes(bits, &literals, &distances);
}

size_t deflate_leave_open(uint8_t *stream, size_t size)
{
    memset(stream + size, 0, DEFLATE_JOIN_ROOM);
    struct bits bits = {stream, 0};
    size_t start;
    bool is_final;
    do {
        start = bits.at;
        is_final = take(&bits, 1);
        skip_block(&bits, size, is_final);
    } while (!is_final);
    stream[start / 8] ^= (uint8_t)(1 << start % 8);

    /* An empty stored block: three zero bits, zeros up to a byte, a length of 0, its complement. */
    size = (bits.at + 3 + 7) / 8 + 4;
    stream[size - 2] = stream[size - 1] = 0xff;
    return size;
}
