/* A statement ends with its line, unless a string or a bracket is open: a scene holds whole
 * shaders and scripts as strings, and their text may look like anything. */
#include "preset/godot/resource.h"

#include <ctype.h>
#include <string.h>

bool excerpt_is(struct excerpt excerpt, const char *text)
{
    return excerpt_skip(&excerpt, text) && excerpt.length == 0;
}

bool excerpt_skip(struct excerpt *excerpt, const char *prefix)
{
    int length = (int)strlen(prefix);
    if (excerpt->length < length || strncmp(excerpt->start, prefix, (size_t)length) != 0)
        return false;
    *excerpt = (struct excerpt){excerpt->start + length, excerpt->length - length};
    return true;
}

static struct excerpt trimmed(const char *start, const char *end)
{
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (start < end && isspace((unsigned char)end[-1]))
        end--;
    return (struct excerpt){start, (int)(end - start)};
}

static void skip_blanks_and_comments(struct godot_scanner *scanner)
{
    while (isspace((unsigned char)*scanner->at) || *scanner->at == ';') {
        scanner->line += *scanner->at == '\n';
        scanner->at += *scanner->at == ';' ? strcspn(scanner->at, "\n") : 1;
    }
}

/* Returns false if the text ends while something is open. */
static bool skip_statement(struct godot_scanner *scanner)
{
    bool is_quoted = false, is_escaped = false;
    int depth = 0;
    for (char c; (c = *scanner->at); scanner->at++) {
        if (!is_quoted && depth <= 0 && (c == '\n' || c == ';'))
            break;
        scanner->line += c == '\n';
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = is_quoted && c == '\\' && !is_escaped;
        if (!is_quoted)
            depth += (c == '[' || c == '(' || c == '{') - (c == ']' || c == ')' || c == '}');
    }
    return !is_quoted && depth <= 0;
}

bool godot_next(struct godot_scanner *scanner, struct statement *statement, struct diag *diag)
{
    skip_blanks_and_comments(scanner);
    const char *start = scanner->at;
    *statement = (struct statement){.is_heading = *start == '[', .line = scanner->line};
    if (!*start)
        return false;
    if (!skip_statement(scanner))
        return diag_fail(diag,
                         "%s: line %d: a quote or bracket is never closed; save the file "
                         "again in Godot",
                         scanner->name, statement->line);
    const char *end = scanner->at;
    const char *cut = statement->is_heading ? start + strcspn(start, " \t]")
                                            : memchr(start, '=', (size_t)(end - start));
    if (!cut || cut >= end)
        return diag_fail(diag,
                         "%s: line %d: neither [a heading] nor NAME = VALUE; give a .tres or "
                         ".tscn file",
                         scanner->name, statement->line);
    statement->name = trimmed(start + statement->is_heading, cut);
    statement->rest = trimmed(cut + 1, end);
    return true;
}

struct excerpt godot_attribute(const struct statement *heading, const char *name)
{
    const char *start = heading->rest.start, *end = start + heading->rest.length;
    for (const char *at = start; at < end; at++) {
        struct excerpt value = {at, (int)(end - at)};
        if ((at == start || at[-1] == ' ') && excerpt_skip(&value, name) &&
            excerpt_skip(&value, "=")) {
            const char *stops = excerpt_skip(&value, "\"") ? "\"" : " ]";
            return (struct excerpt){value.start,
                                    min_int((int)strcspn(value.start, stops), value.length)};
        }
    }
    return (struct excerpt){"", 0};
}
