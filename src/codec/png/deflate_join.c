/* libdeflate marks the last block of every call as final, and says neither where that block
 * starts nor at which bit it ends. Blocks state no length, so those before it are stepped over,
 * code by code, with tables that hold nothing but how many bits to skip.
 *
 * The final block needs no such walk. Only zeros follow its end-of-block code, so the last set bit
 * of the stream is the last set bit of that code. (RFC 1951 has the format.) */
#include "codec/png/deflate_join.h"

#include <string.h>

enum { BLOCK_STORED, BLOCK_FIXED, BLOCK_DYNAMIC };

enum {
    MAX_CODE_BITS = 15,
    END_OF_BLOCK = 256,
    LITERAL_SYMBOLS = 288, /* with the end of the block, and the lengths of matches */
    DISTANCE_SYMBOLS = 32,
    HEADER_SYMBOLS = 19,
    HEADER_CODE_BITS = 7,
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

/* At least the next 57 bits. */
static uint64_t peek(struct bits bits)
{
    uint64_t word;
    memcpy(&word, bits.bytes + bits.at / 8, sizeof word);
    return word >> bits.at % 8;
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

static int longest_word(const struct code *code)
{
    return code->used ? code->lengths[code->by_length[code->used - 1]] : 0;
}

/* The entry for any `width` bits that start with a word is its length plus extra(symbol). */
INLINE void fill_table(uint8_t *table, int width, const struct code *code, int (*extra)(int symbol))
{
    table[0] = 0;
    for (int length = 1, i = 0; length <= width; length++) {
        size_t half = (size_t)1 << (length - 1);
        memcpy(table + half, table, half);
        for (; i < code->used && code->lengths[code->by_length[i]] == length; i++)
            table[code->words[code->by_length[i]]] = (uint8_t)(length + extra(code->by_length[i]));
    }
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
static void read_header_code(struct bits *bits, uint8_t table[1 << HEADER_CODE_BITS])
{
    static const uint8_t order[HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    struct code code = {.symbols = HEADER_SYMBOLS};
    int count = take(bits, 4) + 4;
    for (int i = 0; i < count; i++)
        code.lengths[order[i]] = (uint8_t)take(bits, 3);
    assign_words(&code);
    fill_table(table, HEADER_CODE_BITS, &code, header_extra);
}

static void read_dynamic_lengths(struct bits *bits, struct code *literals, struct code *distances)
{
    literals->symbols = take(bits, 5) + 257;
    distances->symbols = take(bits, 5) + 1;
    uint8_t table[1 << HEADER_CODE_BITS];
    read_header_code(bits, table);
    uint8_t lengths[LITERAL_SYMBOLS + DISTANCE_SYMBOLS] = {0};
    for (int i = 0, previous = 0; i < literals->symbols + distances->symbols;) {
        int entry = table[peek(*bits) % sizeof table], symbol = entry >> HEADER_LENGTH_BITS;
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

/* Each code's place depends on the one before, so the time goes in waiting for table entries. The
 * bits are kept in a register and topped up off that path, and there is no branch to mispredict:
 * after the length of a match, the next look-up simply goes to the other table. */
static void skip_codes(struct bits *bits, const struct code *literals, const struct code *distances)
{
    uint8_t literal[1 << MAX_CODE_BITS], distance[1 << MAX_CODE_BITS];
    int width = max_int(longest_word(literals), longest_word(distances));
    fill_table(literal, width, literals, literal_extra);
    fill_table(distance, width, distances, distance_extra);
    uint64_t mask = (1U << width) - 1, word = peek(*bits);
    const uint8_t *table = literal;
    for (size_t at = bits->at;;) {
        uint64_t ahead = peek((struct bits){bits->bytes, at});
        unsigned entry = table[word & mask];
        word = ahead >> (entry & SKIP_MASK);
        at += entry & SKIP_MASK;
        table = entry & IS_MATCH ? distance : literal;
        if (entry & IS_END) {
            bits->at = at;
            return;
        }
    }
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
