/* Which existing files an output may replace, so that a slip in -o destroys nothing. */
#pragma once

#include "base/diag.h"

/* An empty file may always be replaced. */
enum replaceable {
    REPLACE_ANY,
    REPLACE_IMAGE,       /* in a format that is written */
    REPLACE_BAKED_IMAGE, /* one with our mark */
    REPLACE_ATLAS,
    REPLACE_PAGE,
    REPLACE_DEPFILE,
};

bool replacing_is_allowed(const char *path, enum replaceable what);

/* The same, as an error that points to --force. */
bool replacing_check(const char *path, enum replaceable what, struct diag *diag);
