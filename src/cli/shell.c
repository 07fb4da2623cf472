#include "cli/shell.h"

#include <ctype.h>
#include <string.h>

#include "base/common.h"
#include "base/utf8.h"

static bool needs_quotes(const char *word)
{
    for (const char *c = word; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("_-+=.,/:%@", *c))
            return true;
    return *word == '\0' || *word == '='; /* zsh expands =name */
}

void shell_write_word(FILE *stream, const char *word)
{
    if (!needs_quotes(word)) {
        fputs(word, stream);
        return;
    }
    putc('\'', stream);
    for (const unsigned char *c = (const unsigned char *)word; *c;) {
        int length = utf8_length(c);
        if (*c == '\'')
            fputs("'\\''", stream);
        else if (length == 0 || (iscntrl(*c) && *c != '\n')) /* $() would drop a newline */
            fprintf(stream, "'\"$(printf '\\%03o')\"'", *c);
        else
            fwrite(c, 1, (size_t)length, stream);
        c += max_int(length, 1);
    }
    putc('\'', stream);
}
