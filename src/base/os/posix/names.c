#include "base/os/names.h"

#include <locale.h>
#include <pthread.h>
#include <wctype.h>
#ifdef __APPLE__
#include <xlocale.h>
#define UNICODE_LOCALE "UTF-8"
#else
#define UNICODE_LOCALE "C.UTF-8"
#endif

size_t names_root_length(const char *path)
{
    return *path == '/';
}

char *names_use_slashes(char *path)
{
    return path;
}

static locale_t unicode;

static void load_unicode(void)
{
    unicode = newlocale(LC_CTYPE_MASK, UNICODE_LOCALE, (locale_t)0);
}

uint32_t names_capital(uint32_t character)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_unicode);
    return unicode ? (uint32_t)towupper_l((wint_t)character, unicode) : character;
}

bool names_expand_wildcards(const char *word, struct string_list *paths, struct diag *diag)
{
    (void)word, (void)paths, (void)diag;
    return true;
}
