#include "discover/nine_patch.h"

#include <strings.h>

#include "discover/name.h"

void nine_patch_lay_out(struct layout *layout, const char *path)
{
    struct name name = name_parse(path);
    struct rect art = rect_grow((struct rect){0, 0, layout->width, layout->height}, -1);
    if (!layout->is_plain || rect_is_empty(art) || name.stem_length <= 2 ||
        strcasecmp(name.text + name.stem_length - 2, ".9.png") != 0)
        return;
    layout->frames[0] =
        (struct frame){art, art, .full_width = art.width, .full_height = art.height};
    layout->is_plain = false;
    layout->has_guides = true;
}
