/* Map matching: which files of a folder are the maps of which albedo, going by their names. */
#pragma once

#include "discover/listing.h"

/* Sets *map to the albedo's map in this role, or to NULL. Two candidates are an error.
 * `has_normals` says that the albedo has a normal map from elsewhere. */
bool match_map(const struct listing *listing, const struct name *albedo, enum map_role role,
               bool has_normals, const struct listed **map, struct diag *diag);

/* Sets *albedo to an image whose map this is, or to NULL. With `checks_normals`, a file that is
 * named like a normal map has to hold normals too. */
bool match_albedo(const struct listing *listing, const struct name *map, bool checks_normals,
                  const struct listed **albedo, struct diag *diag);
