/* cJSON says roughly where it gave up, and never why. So after a failure the text is read again,
 * token by token up to that place, in search of the slips that people make. */
#include "base/json.h"

#include <ctype.h>
#include <errno.h>
#include <pthread.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

#define BLANKS " \t\r\n"

struct fault {
    const char *at, *cause;
};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Moves *at past the string that it points to, or to its flaw, which it returns. */
static const char *skip_string(const char **at)
{
    const char *c = *at + 1;
    for (; *c != '"'; c++) {
        if (*c == '\0' || *c == '\n')
            return "this string has no closing quote";
        if (*c == '\\' && (*++c == '\0' || !strchr("\"\\/bfnrtu", *c))) {
            *at = c - 1;
            return "a backslash starts no escape here; write \\\\, or / in a path";
        }
    }
    *at = c + 1;
    return NULL;
}

static const char *skip_word(const char **at)
{
    const char *word = *at;
    size_t length = strcspn(word, BLANKS ",:[]{}\"/");
    bool is_literal = (length == 4 && (starts_with(word, "true") || starts_with(word, "null"))) ||
                      (length == 5 && starts_with(word, "false"));
    if (*word == '.' || *word == '+')
        return "a number must start with a digit or a minus";
    if (!is_literal && strspn(word, "0123456789+-.eE") != length)
        return "this text needs double quotes";
    *at += length;
    return NULL;
}

/* The same for any token. `previous` is the first character of the token before. */
static const char *skip_token(const char **at, char previous)
{
    const char *token = *at;
    if (*token == '/' || (*token == '#' && !isxdigit((unsigned char)token[1])))
        return "JSON allows no comment; remove it";
    if (*token == '\'' || starts_with(token, "\xE2\x80\x9C") || starts_with(token, "\xE2\x80\x9D"))
        return "JSON needs straight double quotes";
    if (*token == ',' && strspn(token + 1 + strspn(token + 1, BLANKS), "]}") > 0)
        return "JSON allows no trailing comma; remove it";
    if (!strchr(",:]}", *token) && !strchr(",:[{", previous))
        return "a comma or a colon is missing before this";
    if (strchr(",:[]{}", *token)) {
        ++*at;
        return NULL;
    }
    return *token == '"' ? skip_string(at) : skip_word(at);
}

static struct fault find_fault(const char *text, const char *stop)
{
    const char *at = text + strspn(text, BLANKS);
    char previous = '\0';
    for (int depth = 0; *at && at <= stop; at += strspn(at, BLANKS)) {
        char first = *at;
        bool is_surplus = previous && depth == 0 && first != '/' && first != '#';
        depth += (first == '[' || first == '{') - (first == ']' || first == '}');
        if (is_surplus)
            return (struct fault){at, "more text follows the end of the JSON"};
        if (depth > CJSON_NESTING_LIMIT)
            return (struct fault){at, "brackets are nested too deeply"};
        const char *cause = skip_token(&at, previous);
        if (cause)
            return (struct fault){at, cause};
        previous = first;
    }
    if (!previous)
        return (struct fault){at, "it is empty, and JSON was expected"};
    return (struct fault){stop, *stop ? "this is not valid JSON here"
                                      : "the JSON ends too soon; close its brackets"};
}

static void report(struct fault fault, const char *text, const char *name, struct diag *diag)
{
    size_t line = 1, column = 1;
    for (const char *c = text; c < fault.at; c++) {
        line += *c == '\n';
        column = *c == '\n' ? 1 : column + ((*c & 0xC0) != 0x80);
    }
    diag_fail(diag, "%s: line %zu, column %zu: %s", name, line, column, fault.cause);
}

cJSON *json_parse(const char *text, const char *name, struct diag *diag)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* each parse writes a global */
    const char *stop = text;
    pthread_mutex_lock(&lock);
    errno = 0;
    cJSON *json = cJSON_ParseWithLengthOpts(text, strlen(text) + 1, &stop, true);
    bool lacked_memory = errno == ENOMEM;
    pthread_mutex_unlock(&lock);
    if (!json && lacked_memory)
        memory_fail(diag);
    else if (!json)
        report(find_fault(text, stop), text, name, diag);
    return json;
}

void json_write_string(FILE *stream, const char *text)
{
    if (!text) {
        fputs("null", stream);
        return;
    }
    fputc('"', stream);
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        int length = utf8_length(c);
        if (length == 0)
            fputs("\\ufffd", stream); /* a file name may hold any bytes, and JSON may not */
        else if (*c == '"' || *c == '\\')
            fprintf(stream, "\\%c", *c);
        else if (c[0] == 0xC2 && c[1] < 0xA0) /* a C1 control */
            fprintf(stream, "\\u%04x", c[1]);
        else if (iscntrl(*c))
            fprintf(stream, "\\u%04x", *c);
        else
            fwrite(c, 1, (size_t)length, stream);
        c += max_int(length, 1);
    }
    fputc('"', stream);
}
