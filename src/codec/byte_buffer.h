/* Bytes that grow at their end: a part of a file on its way in or out. */
#pragma once

#include "codec/input.h"

/* Starts as {0}. `data` is to be freed. */
struct byte_buffer {
    uint8_t *data;
    size_t size, capacity;
};

/* Returns the `count` new bytes, which are not set yet. */
uint8_t *byte_buffer_extend(struct byte_buffer *buffer, size_t count, struct diag *diag);

bool byte_buffer_add(struct byte_buffer *buffer, const void *bytes, size_t count,
                     struct diag *diag);

/* Grows as the bytes come, so that a false size in a short file takes no memory. */
bool byte_buffer_read(struct byte_buffer *buffer, struct byte_input *input, size_t count,
                      struct diag *diag);

static inline uint32_t load_little_endian(const uint8_t *bytes, int count)
{
    uint32_t number = 0;
    for (int i = 0; i < count; i++)
        number |= (uint32_t)bytes[i] << 8 * i;
    return number;
}

static inline void store_little_endian(uint8_t *bytes, int count, int64_t number)
{
    for (int i = 0; i < count; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}
