/* Any text as a Godot file: it gives a whole preset, or a message and nothing else. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "preset/godot/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_import(const char *path, const char *id)
{
    struct diag diag = {0};
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        abort();
    bool ok = godot_import(path, id, stream, &diag);
    fclose(stream);
    if (ok == diag_failed(&diag) || (ok ? !strstr(text, "\n}\n") : length > 0))
        abort();
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[32];
    int file = memfd_create("scene", 0);
    if (file < 0 || write(file, data, size) != (ssize_t)size)
        abort();
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    check_import(path, NULL);
    check_import(path, "1");
    close(file);
    return 0;
}
