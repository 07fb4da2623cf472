/* A heading, an entry a line, and a checksum of all that. A line is a letter, five numbers of
 * sixteen hexadecimal digits, and a path that ends in a NUL, since it may hold any other byte. */
#include "job/sync/record.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"

#define HEADING "celbake-sync 1 "
#define NUMBER "%016" PRIx64 " "

enum { NUMBER_BYTES = 17, STAMP_BYTES = 2 + 5 * NUMBER_BYTES };

static bool take_number(const char **at, const char *end, uint64_t *number)
{
    if (end - *at < NUMBER_BYTES)
        return false;
    *number = 0;
    for (int i = 0; i < NUMBER_BYTES - 1; i++) /* the checksum vouches for the digits */
        *number = *number << 4 | (((*at)[i] & 15) + ((*at)[i] >> 6 & 1) * 9);
    *at += NUMBER_BYTES;
    return true;
}

/* An output is deleted by this path, so it must not lead out of the folder. */
static bool stays_inside(const char *path)
{
    size_t length = strlen(path);
    return length > 0 && !path_is_absolute(path) && strncmp(path, "../", 3) != 0 &&
           !strstr(path, "/../") && path[length - 1] != '/';
}

static bool append(struct record *record, struct record_entry entry, struct diag *diag)
{
    if (!memory_reserve(&record->entries, &record->capacity, record->count + 1, sizeof entry, diag))
        return false;
    int before = record->count ? record->entries[record->count - 1].input : -1;
    entry.input = entry.kind == ENTRY_INPUT ? (int)record->count : before;
    record->entries[record->count++] = entry;
    return true;
}

static bool take_entry(struct record *record, const char **at, const char *end, struct diag *diag)
{
    struct record_entry entry = {.kind = (enum entry_kind)(unsigned char)**at};
    struct stamp *stamp = &entry.stamp;
    if (end - *at < STAMP_BYTES || !**at || !strchr("riop", **at))
        return false;
    *at += 2;
    uint64_t *numbers[] = {&stamp->size, &stamp->modified, &stamp->changed, &stamp->inode,
                           &stamp->checksum};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        take_number(at, end, numbers[i]);
    entry.path = *at;
    *at += strlen(*at) + 2;
    return *at <= end && append(record, entry, diag) &&
           (!entry_is_output(&entry) ||
            (stays_inside(entry.path) && record->entries[record->count - 1].input >= 0));
}

bool record_parse(struct record *record, char *text, size_t size, struct diag *diag)
{
    *record = (struct record){.text = text};
    uint64_t checksum = 0, writer = 0;
    bool ok = size >= strlen(HEADING) + 3 * NUMBER_BYTES + 1 &&
              strncmp(text, HEADING, strlen(HEADING)) == 0;
    const char *at = text + (ok ? strlen(HEADING) : 0),
               *end = text + (ok ? size - NUMBER_BYTES : 0), *tail = end;
    ok = ok && take_number(&tail, text + size, &checksum) &&
         checksum == checksum_bytes(0, text, (size_t)(end - text)) &&
         take_number(&at, end, &record->command) && take_number(&at, end, &writer);
    record->writer = (int)(writer & INT32_MAX);
    for (at += ok; ok && at < end;)
        ok = take_entry(record, &at, end, diag);
    if (!ok)
        record_free(record);
    return ok;
}

bool record_add(struct record *record, enum entry_kind kind, const char *path, struct stamp stamp,
                struct diag *diag)
{
    return string_list_add(&record->paths, path, diag) &&
           append(record,
                  (struct record_entry){kind, record->paths.items[record->paths.count - 1],
                                        .stamp = stamp},
                  diag);
}

static int compare_caselessly(const void *a, const void *b)
{
    const struct record_entry *left = *(const struct record_entry *const *)a,
                              *right = *(const struct record_entry *const *)b;
    return left->kind != right->kind ? (int)left->kind - (int)right->kind
                                     : path_compare_caselessly(left->path, right->path);
}

static int compare_entries(const void *a, const void *b)
{
    int order = compare_caselessly(a, b);
    return order ? order
                 : strcmp((*(const struct record_entry *const *)a)->path,
                          (*(const struct record_entry *const *)b)->path);
}

bool record_index(struct record *record, struct diag *diag)
{
    free(record->sorted);
    if (!(record->sorted = memory_alloc(record->count, sizeof(void *), diag)))
        return false;
    for (size_t i = 0; i < record->count; i++)
        record->sorted[i] = &record->entries[i];
    qsort(record->sorted, record->count, sizeof(void *), compare_entries);
    return true;
}

static const struct record_entry *find(const struct record *record, enum entry_kind kind,
                                       const char *path, int (*compare)(const void *, const void *))
{
    const struct record_entry *key = &(struct record_entry){kind, .path = path};
    const struct record_entry **found =
        bsearch(&key, record->sorted, record->count, sizeof(void *), compare);
    return found ? *found : NULL;
}

const struct record_entry *record_find(const struct record *record, enum entry_kind kind,
                                       const char *path)
{
    return find(record, kind, path, compare_entries);
}

const struct record_entry *record_find_caselessly(const struct record *record, enum entry_kind kind,
                                                  const char *path)
{
    return find(record, kind, path, compare_caselessly);
}

static void write_bytes(FILE *stream, uint64_t *checksum, const char *bytes, size_t count)
{
    fwrite(bytes, 1, count, stream);
    *checksum = checksum_bytes(*checksum, bytes, count);
}

void record_write(const struct record *record, FILE *stream)
{
    char line[STAMP_BYTES + 1];
    uint64_t checksum = 0;
    snprintf(line, sizeof line, HEADING NUMBER NUMBER "\n", record->command,
             (uint64_t)record->writer);
    write_bytes(stream, &checksum, line, strlen(line));
    for (size_t i = 0; i < record->count; i++) {
        const struct record_entry *entry = &record->entries[i];
        const struct stamp *stamp = &entry->stamp;
        snprintf(line, sizeof line, "%c " NUMBER NUMBER NUMBER NUMBER NUMBER, entry->kind,
                 stamp->size, stamp->modified, stamp->changed, stamp->inode, stamp->checksum);
        write_bytes(stream, &checksum, line, STAMP_BYTES);
        write_bytes(stream, &checksum, entry->path, strlen(entry->path) + 1);
        write_bytes(stream, &checksum, "\n", 1);
    }
    fprintf(stream, "%016" PRIx64 "\n", checksum);
}

void record_free(struct record *record)
{
    free(record->entries);
    free(record->sorted);
    free(record->text);
    string_list_free(&record->paths);
    *record = (struct record){0};
}
