/* Words for a POSIX shell. */
#pragma once

#include <stdio.h>

/* Writes `word` so that the shell reads it back as one word with the same bytes, even after it has
 * been through a page and the clipboard, which carry only UTF-8 text. */
void shell_write_word(FILE *stream, const char *word);
