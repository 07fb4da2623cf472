/* How the system spells the names of files. Inside the program, a path is UTF-8 with slashes. */
#pragma once

#include "base/string_list.h"

/* The length of what a path starts from: "/", and on Windows "C:/", "C:" or "//server/share/". */
size_t names_root_length(const char *path);

/* Turns the separators of a path that a user wrote into slashes, in place. Accepts NULL. */
char *names_use_slashes(char *path);

/* The capital of a character, as a disk that ignores case has it. */
uint32_t names_capital(uint32_t character);

/* Where shells leave wildcards to the program, adds the paths that match `word`, sorted. */
bool names_expand_wildcards(const char *word, struct string_list *paths, struct diag *diag);
