/* Godot's text resources (.tres) and scenes (.tscn), as a series of statements. */
#pragma once

#include "base/diag.h"

/* A stretch of the file's text, without blanks at its ends. */
struct excerpt {
    const char *start;
    int length;
};

/* Either a section's heading, "[name attributes]", or a property, "name = value". */
struct statement {
    bool is_heading;
    struct excerpt name, rest;
    int line;
};

/* Starts as {name, text, 1}. */
struct godot_scanner {
    const char *name, *at;
    int line;
};

/* Returns false at the end of the text, and on an error. */
bool godot_next(struct godot_scanner *scanner, struct statement *statement, struct diag *diag);

/* The value of a heading's attribute, without its quotes; empty if there is none. */
struct excerpt godot_attribute(const struct statement *heading, const char *name);

bool excerpt_is(struct excerpt excerpt, const char *text);

/* Drops `prefix` from the start of an excerpt, if it is there. */
bool excerpt_skip(struct excerpt *excerpt, const char *prefix);
