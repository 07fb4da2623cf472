#include "job/sync/stamp.h"

#include <isa-l/crc64.h>
#include <string.h>

#include "base/os/clock.h"
#include "base/os/files.h"

uint64_t checksum_bytes(uint64_t so_far, const void *bytes, size_t count)
{
    return crc64_ecma_refl(so_far, bytes, count);
}

uint64_t checksum_text(uint64_t so_far, const char *text)
{
    return text ? checksum_bytes(so_far, text, strlen(text) + 1) : checksum_bytes(so_far, "\1", 1);
}

struct stamp stamp_take(const char *path, int64_t since)
{
    const int64_t second = 1000000000;
    struct file_status status = file_status(path);
    int64_t tick = status.changed % second ? STAMP_TICK : 2 * second; /* FAT counts in twos */
    bool is_trusted = (status.type == FILE_REGULAR || status.type == FILE_FOLDER) &&
                      status.changed < since - tick;
    return (struct stamp){(uint64_t)status.size, (uint64_t)status.modified,
                          is_trusted ? (uint64_t)status.changed : 0,
                          .inode = status.identity.inode};
}

bool stamp_shows_no_change(struct stamp now, struct stamp before)
{
    return before.changed && now.changed == before.changed && now.modified == before.modified &&
           now.size == before.size && now.inode == before.inode;
}

static uint64_t checksum_file(const char *path)
{
    uint8_t chunk[64 << 10];
    uint64_t checksum = 0;
    int descriptor = descriptor_open(path);
    ptrdiff_t count = -1;
    while (descriptor >= 0 && (count = descriptor_read(descriptor, chunk, sizeof chunk)) > 0)
        checksum = checksum_bytes(checksum, chunk, (size_t)count);
    descriptor_close(descriptor);
    return count < 0 ? 0 : checksum | 1;
}

struct stamp stamp_take_whole(const char *path, const struct stamp *before)
{
    struct stamp stamp = stamp_take(path, clock_now());
    if (before && before->checksum && stamp_shows_no_change(stamp, *before))
        stamp.checksum = before->checksum;
    else if (file_is_lasting(path)) /* reading a pipe would use it up */
        stamp.checksum = checksum_file(path);
    return stamp;
}
