/* Any text is a palette within the limit, or an error that names the file. */
#include "../unit/codec_support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct diag diag = {0};
    struct palette palette;
    const char *path = path_of(data, size);
    if (codec_read_palette(path, &palette, &diag)
            ? palette.count < 1 || palette.count > LIMIT_PALETTE_COLORS
            : !strstr(diag.error, path))
        abort();
    return 0;
}
