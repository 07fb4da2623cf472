/* The kind of art, which the rules of a preset may ask about. */
#pragma once

#include "base/common.h"

enum art_kind { ART_PIXEL, ART_SCENE, ART_PHOTO, ART_DRAWN, ART_KIND_COUNT };

/* "pixel", "scene" and so on, ended by NULL. */
extern const char *const art_kind_names[];
