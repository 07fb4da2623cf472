#include "base/os/windows/libc.h"

#include "base/os/windows/wide.h"

FILE *fopen_utf8(const char *path, const char *mode)
{
    bool reads = *mode == 'r';
    int descriptor = reads ? descriptor_open(path) : system_create(path, NULL);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, reads ? "rb" : "wb");
    if (!stream)
        descriptor_close(descriptor);
    return stream;
}

/* The library's own words for these are "Resource device", "Not enough space" and the like. */
const char *strerror_plainly(int number)
{
#undef strerror
    switch (number) {
    case EBUSY:
        return "Another program has it open";
    case EILSEQ:
        return "Windows allows no such name";
    case EINVAL:
        return _doserrno == ERROR_NO_DATA || _doserrno == ERROR_PIPE_NOT_CONNECTED
                   ? "Broken pipe"
                   : strerror(number);
    case ELOOP:
        return "Too many levels of symbolic links";
    case ENAMETOOLONG:
        return "File name too long";
    case ENOMEM:
        return "Cannot allocate memory";
    default:
        return strerror(number);
    }
}

char *stpcpy(char *to, const char *from)
{
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

char *strcasestr(const char *text, const char *word)
{
    for (size_t length = strlen(word); strncasecmp(text, word, length) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

char *strsep(char **rest, const char *separators)
{
    char *field = *rest;
    *rest = field ? strpbrk(field, separators) : NULL;
    if (*rest)
        *(*rest)++ = '\0';
    return field;
}
