#include "image/document.h"

#include <stdlib.h>

void document_close(struct document *document)
{
    for (int role = 0; role < MAP_ROLE_COUNT; role++)
        source_close(document->maps[role].source);
    free(document->layout.frames);
    timeline_free(&document->timeline);
    *document = (struct document){0};
}
