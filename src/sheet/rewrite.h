/* The numbers of an atlas once its pages are shrunk, padded and zoomed, in that order. */
#pragma once

#include "sheet/contents.h"

/* The new value of a number, or its old one if the page keeps its layout. */
double field_baked_value(const struct atlas *atlas, const struct field *field,
                         const struct baked_page *page);

bool baked_page_has_moved(const struct baked_page *page);
