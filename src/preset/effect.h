/* Settings that do nothing while another one is as it is, such as the azimuth of a point light. */
#pragma once

#include "preset/preset.h"

enum { IDLE_REASON_BYTES = 128 };

/* Whether the key that `assignment` starts with has no effect. If so, `reason` says why, as in
 * "lights.0.type is point". The preset has no rules. */
bool preset_key_is_idle(const struct preset *preset, const char *assignment,
                        char reason[IDLE_REASON_BYTES]);
