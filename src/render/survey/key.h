/* albedo.key: a colour of the albedo that counts as clear. */
#pragma once

#include "render/render.h"

/* Makes the art's albedo clear where the look's key is, in the rows that it holds and in those to
 * come. Without a look, the key is guessed, and no note is made. */
bool key_apply(const struct bake *bake, struct diag *diag);

/* Clears the opaque pixels of this colour, which is an opaque RGBA8 pixel. */
void key_out(uint8_t *const *rows, int count, int width, uint32_t key);
