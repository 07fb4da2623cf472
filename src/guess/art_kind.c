#include "guess/art_kind.h"

const char *const art_kind_names[] = {"pixel", "scene", "photo", "drawn", NULL};
