/* The kernel of png_unfilter.c, which explains it, and defines these before each inclusion:
 *
 *     LANES              cells in a vector, and so rows at once
 *     WAVES              vectors at once, which together have no more rows than a run
 *     NAMED(name)        the name of this inclusion's copy
 *     TARGET             the attribute for its instruction set
 *     ZIP_LOW, ZIP_HIGH  the shuffles that interleave the lower, and upper, halves of each quad
 *     QUADS_LOW, _HIGH   those that interleave the quads of two vectors' lower, and upper, halves
 *     MOVE_DOWN          the shuffle that puts a vector's last cell before the cells of another */

#define CELLS NAMED(cells)
#define BYTES NAMED(bytes)
#define WAVE struct NAMED(wave)

typedef uint32_t CELLS __attribute__((vector_size(4 * LANES)));
typedef uint8_t BYTES __attribute__((vector_size(4 * LANES)));

WAVE
{
    const uint8_t *in[LANES]; /* where each lane's pixel of step 0 would lie */
    uint8_t *const *out;
    const uint8_t *above;
    int count, width;
    bool has_averages;
    BYTES uses_left, uses_up, uses_corner, averages; /* masks, from each lane's filter */
    BYTES left, corner;
};

TARGET INLINE BYTES NAMED(choose)(BYTES mask, BYTES yes, BYTES no)
{
    return (yes & mask) | (no & ~mask);
}

TARGET INLINE BYTES NAMED(lesser)(BYTES a, BYTES b)
{
    BYTES result;
    PICK(result, a, <, b);
    return result;
}

TARGET INLINE BYTES NAMED(greater)(BYTES a, BYTES b)
{
    BYTES result;
    PICK(result, a, >, b);
    return result;
}

/* Paeth's predictor without wider numbers: where the corner lies in the lowest third between the
 * other two, or below, it is the higher of them; in the highest third, or above, the lower. */
TARGET INLINE BYTES NAMED(paeth)(BYTES left, BYTES up, BYTES corner)
{
    BYTES low = NAMED(lesser)(left, up), high = NAMED(greater)(left, up);
    BYTES over_low = NAMED(greater)(corner, low) - low;
    BYTES under_high = high - NAMED(lesser)(corner, high);
    BYTES rest = NAMED(choose)((BYTES)(under_high <= over_low >> 1), low, corner);
    return NAMED(choose)((BYTES)(over_low <= under_high >> 1), high, rest);
}

TARGET INLINE CELLS NAMED(step)(WAVE *wave, CELLS filtered, uint32_t above)
{
    BYTES left = wave->left;
    BYTES up = (BYTES)SHUFFLE((CELLS){0} + above, (CELLS)left, MOVE_DOWN);
    if (wave->has_averages) /* few encoders choose it */
        filtered = (CELLS)((BYTES)filtered + (((left & up) + ((left ^ up) >> 1)) & wave->averages));
    BYTES paeth =
        NAMED(paeth)(left & wave->uses_left, up & wave->uses_up, wave->corner & wave->uses_corner);
    wave->corner = up;
    wave->left = (BYTES)filtered + paeth;
    return (CELLS)wave->left;
}

/* Within quads of four cells first, where a shuffle is one cheap instruction, then quad by quad. */
TARGET INLINE void NAMED(transpose)(CELLS square[LANES])
{
    UNROLLED
    for (int round = 0; round < __builtin_ctz(LANES); round++) {
        CELLS zipped[LANES];
        UNROLLED
        for (int i = 0; i < LANES / 2; i++) {
            if (round < 2) {
                int from = i / 2 * 4 + i % 2;
                zipped[2 * i] = SHUFFLE(square[from], square[from + 2], ZIP_LOW);
                zipped[2 * i + 1] = SHUFFLE(square[from], square[from + 2], ZIP_HIGH);
            } else {
                int to = i / 4 * 8 + i % 4;
                zipped[to] = SHUFFLE(square[i], square[i + LANES / 2], QUADS_LOW);
                zipped[(to + 4) % LANES] = SHUFFLE(square[i], square[i + LANES / 2], QUADS_HIGH);
            }
        }
        UNROLLED
        for (int i = 0; i < LANES; i++)
            square[i] = zipped[i];
    }
}

TARGET INLINE void NAMED(load)(const WAVE *wave, size_t offset, CELLS square[LANES])
{
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        CELLS row;
        memcpy(&row, wave->in[lane] + offset, sizeof row);
        square[lane] = row;
    }
    NAMED(transpose)(square);
}

/* The four bytes at `offset` in each lane, from the transposed words of the rows. */
TARGET INLINE CELLS NAMED(cells_at)(const CELLS *words, int offset)
{
    int word = offset / 4, shift = offset % 4 * 8;
    return shift ? words[word] >> shift | words[word + 1] << (32 - shift) : words[word];
}

/* At the ends of the rows, some lanes have not begun yet, or are done. */
TARGET static void NAMED(store_edge)(const WAVE *wave, int x, const CELLS square[LANES])
{
    for (int lane = 0; lane < wave->count; lane++) {
        int early = max_int(lane - x, 0);
        if (x - lane < wave->width)
            memcpy(wave->out[lane] + 4 * (x - lane + early),
                   (const uint8_t *)&square[lane] + 4 * early, sizeof(CELLS));
    }
}

TARGET INLINE void NAMED(store)(const WAVE *wave, int x, CELLS square[LANES])
{
    NAMED(transpose)(square);
    if (x == 0 || x >= wave->width || wave->count < LANES) {
        CELLS copy[LANES + 1];
        UNROLLED
        for (int lane = 0; lane <= LANES; lane++)
            copy[lane] = square[lane % LANES];
        NAMED(store_edge)(wave, x, copy);
        return;
    }
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        CELLS row = square[lane];
        memcpy(wave->out[lane] + 4 * (x - lane), &row, sizeof row);
    }
}

/* Left of a row, all must be 0. */
TARGET INLINE void NAMED(clear_before_rows)(CELLS square[LANES])
{
    CELLS begun = {0};
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        begun = SHUFFLE(~(CELLS){0}, begun, MOVE_DOWN);
        square[i] &= begun;
    }
}

TARGET INLINE void NAMED(fetch)(WAVE *wave, int x, int pixel_bytes, CELLS square[LANES])
{
    CELLS words[2 * LANES];
    size_t offset = (size_t)clamp_int(x, 0, wave->width + LANES - 2) * pixel_bytes;
    NAMED(load)(wave, offset, words);
    if (pixel_bytes > 4)
        NAMED(load)(wave, offset + sizeof(CELLS), words + LANES);
    UNROLLED
    for (int i = 0; i < LANES; i++)
        square[i] = NAMED(cells_at)(words, i * pixel_bytes);
    if (x == 0) {
        NAMED(clear_before_rows)(square);
        wave->left = wave->corner = (BYTES){0};
    }
}

/* A wave that has not begun, or is done, works on whatever it loads, and stores nothing. */
TARGET INLINE void NAMED(sweep)(WAVE waves[WAVES], int pixel_bytes, uint32_t filler)
{
    enum { LAG = 3 * LANES };
    int width = waves[0].width;
    for (int x = 0; x < width + LANES - 1 + (WAVES - 1) * LAG; x += LANES) {
        CELLS squares[WAVES][LANES];
        UNROLLED
        for (int w = 0; w < WAVES; w++)
            NAMED(fetch)(&waves[w], x - w * LAG, pixel_bytes, squares[w]);
        UNROLLED
        for (int i = 0; i < LANES; i++) {
            UNROLLED
            for (int w = 0; w < WAVES; w++) {
                uint32_t above;
                memcpy(&above, waves[w].above + 4 * (clamp_int(x - w * LAG, 0, width) + i),
                       sizeof above);
                squares[w][i] = NAMED(step)(&waves[w], squares[w][i], above) | filler;
            }
        }
        UNROLLED
        for (int w = 0; w < WAVES; w++)
            if (x >= w * LAG)
                NAMED(store)(&waves[w], x - w * LAG, squares[w]);
    }
}

/* Takes the rows from `first` on. Spare lanes repeat the last row, and are not stored. */
TARGET INLINE void NAMED(begin)(WAVE *wave, const struct unfilter_run *run, int first)
{
    size_t stride = 1 + (size_t)run->width * run->pixel_bytes;
    wave->count = clamp_int(run->count - first, 0, LANES);
    first = wave->count ? first : 0;
    wave->out = run->cells + first;
    wave->above = first == 0 ? run->above : run->cells[first - 1];

    wave->width = run->width;
    wave->has_averages = false;
    CELLS filters = {0};
    for (int lane = 0; lane < LANES; lane++) {
        const uint8_t *row = run->filtered + stride * (first + clamp_int(wave->count - 1, 0, lane));
        filters[lane] = row[0];
        wave->has_averages |= row[0] == FILTER_AVERAGE;
        wave->in[lane] = row + 1 + run->first_byte - lane * run->pixel_bytes;
    }
    wave->uses_corner = (BYTES)(filters == FILTER_PAETH);
    wave->uses_left = (BYTES)(filters == FILTER_SUB) | wave->uses_corner;
    wave->uses_up = (BYTES)(filters == FILTER_UP) | wave->uses_corner;
    wave->averages = (BYTES)(filters == FILTER_AVERAGE);
    wave->left = wave->corner = (BYTES){0};
}

TARGET static void NAMED(unfilter)(const struct unfilter_run *run)
{
    int own_bytes = run->pixel_bytes - run->first_byte;
    uint32_t filler = own_bytes < 4 ? UINT32_MAX << 8 * own_bytes : 0;
    for (int first = 0; first < run->count; first += WAVES * LANES) {
        WAVE waves[WAVES];
        UNROLLED
        for (int w = 0; w < WAVES; w++)
            NAMED(begin)(&waves[w], run, first + w * LANES);
        if (run->pixel_bytes == 1) /* a constant size keeps the square in registers */
            NAMED(sweep)(waves, 1, filler);
        else if (run->pixel_bytes == 2)
            NAMED(sweep)(waves, 2, filler);
        else if (run->pixel_bytes == 3)
            NAMED(sweep)(waves, 3, filler);
        else if (run->pixel_bytes == 4)
            NAMED(sweep)(waves, 4, 0);
        else if (run->pixel_bytes == 6)
            NAMED(sweep)(waves, 6, filler);
        else
            NAMED(sweep)(waves, 8, 0);
    }
}

#undef CELLS
#undef BYTES
#undef WAVE
#undef LANES
#undef WAVES
#undef NAMED
#undef TARGET
#undef ZIP_LOW
#undef ZIP_HIGH
#undef QUADS_LOW
#undef QUADS_HIGH
#undef MOVE_DOWN
