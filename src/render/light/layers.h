/* The shadow and highlight layers: albedo * shadow + highlight is the lit picture. */
#pragma once

#include "render/light/light.h"

/* Replaces the lit picture by the layer that is asked for. */
void layers_split(const struct surface *surface, const struct lighting *lit);
