#include "codec/byte_buffer.h"

#include <string.h>

#include "base/memory.h"

enum { READ_STEP = 1 << 20 };

uint8_t *byte_buffer_extend(struct byte_buffer *buffer, size_t count, struct diag *diag)
{
    /* One more, so that there is an address even for none. */
    if (!memory_reserve(&buffer->data, &buffer->capacity, buffer->size + count + 1, 1, diag))
        return NULL;
    buffer->size += count;
    return buffer->data + buffer->size - count;
}

bool byte_buffer_add(struct byte_buffer *buffer, const void *bytes, size_t count, struct diag *diag)
{
    uint8_t *room = byte_buffer_extend(buffer, count, diag);
    return room && memcpy(room, bytes, count);
}

bool byte_buffer_read(struct byte_buffer *buffer, struct byte_input *input, size_t count,
                      struct diag *diag)
{
    while (count > 0) {
        size_t step = count < READ_STEP ? count : READ_STEP;
        uint8_t *room = byte_buffer_extend(buffer, step, diag);
        if (!room || !input_read(input, room, step, diag))
            return false;
        count -= step;
    }
    return true;
}
