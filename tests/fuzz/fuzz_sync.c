/* Any record of --sync that is accepted writes back the same entries, and names no output outside
 * its folder. The checksum is made to fit, or nothing would get past it. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/buffer.h"
#include "job/sync/record.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check(const struct record *record)
{
    struct diag diag = {0};
    struct buffer text;
    struct record again;
    if (!buffer_open(&text, &diag))
        return;
    record_write(record, text.stream);
    if (!buffer_close(&text, &diag) || !record_parse(&again, text.bytes, text.size, &diag) ||
        again.count != record->count)
        abort();
    for (size_t i = 0; i < record->count; i++) {
        const struct record_entry *entry = &record->entries[i];
        if (strcmp(entry->path, again.entries[i].path) != 0 ||
            !record_find(record, entry->kind, entry->path) ||
            (entry_is_output(entry) && (*entry->path == '/' || strstr(entry->path, "/../") ||
                                        record->entries[entry->input].kind != ENTRY_INPUT)))
            abort();
    }
    record_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { TAIL_BYTES = 17 };
    struct diag diag = {0};
    struct record record;
    char *text = malloc(size + TAIL_BYTES + 1);
    if (!text)
        return 0;
    memcpy(text, data, size);
    snprintf(text + size, TAIL_BYTES + 1, "%016" PRIx64 "\n", checksum_bytes(0, data, size));
    if (record_parse(&record, text, size + TAIL_BYTES, &diag) && record_index(&record, &diag))
        check(&record);
    record_free(&record);
    return 0;
}
