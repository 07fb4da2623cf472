#include "discover/name.h"

#include <ctype.h>
#include <string.h>

#include "base/path.h"
#include "codec/formats.h"
#include "sheet/atlas.h"

enum { WORD_LETTERS = 4 }; /* a suffix this long is not met by chance, and needs no separator */

#define SUFFIX(word) .text = (word), .length = sizeof(word) - 1

/* Longer ones first, so that basecolor is not taken for color. */
static const struct suffix suffixes[] = {
    {SUFFIX("basecolor"), MAP_ALBEDO},
    {SUFFIX("normalmap"), MAP_NORMAL},
    {SUFFIX("occlusion"), MAP_OCCLUSION},
    {SUFFIX("emission"), MAP_EMISSION},
    {SUFFIX("emissive"), MAP_EMISSION},
    {SUFFIX("material"), MAP_MATERIAL},
    {SUFFIX("specular"), MAP_SPECULAR},
    {SUFFIX("diffuse"), MAP_ALBEDO},
    {SUFFIX("normals"), MAP_NORMAL},
    {SUFFIX("albedo"), MAP_ALBEDO},
    {SUFFIX("height"), MAP_DEPTH, .is_height = true},
    {SUFFIX("normal"), MAP_NORMAL},
    {SUFFIX("color"), MAP_ALBEDO},
    {SUFFIX("depth"), MAP_DEPTH},
    {SUFFIX("base"), MAP_ALBEDO},
    {SUFFIX("diff"), MAP_ALBEDO},
    {SUFFIX("norm"), MAP_NORMAL},
    {SUFFIX("spec"), MAP_SPECULAR},
    {SUFFIX("col"), MAP_ALBEDO},
    {SUFFIX("nor"), MAP_NORMAL, .needs_proof = true},
    {SUFFIX("nrm"), MAP_NORMAL},
    {SUFFIX("ao"), MAP_OCCLUSION},
    {SUFFIX("id"), MAP_MATERIAL},
    {SUFFIX("d"), MAP_ALBEDO},
    {SUFFIX("e"), MAP_EMISSION, .hints_at_compass = true},
    {SUFFIX("n"), MAP_NORMAL, .needs_proof = true},
    {SUFFIX("o"), MAP_OCCLUSION},
    {SUFFIX("s"), MAP_SPECULAR, .hints_at_compass = true},
    {SUFFIX("w"), MAP_ROLE_COUNT, .hints_at_compass = true},
};

static enum name_kind kind_of(const char *text)
{
    const struct format *format = format_by_extension(text);
    if (format)
        return format->read ? NAME_IMAGE : NAME_FOREIGN_IMAGE;
    return atlas_has_extension(text) ? NAME_ATLAS : NAME_OTHER;
}

static bool is_separator(char c)
{
    return c == '_' || c == '-' || c == '.';
}

/* As in orangeNorm, wallNORM and UINormal, but not in ABNORMAL. */
static bool starts_at_capital(const unsigned char *word)
{
    return isupper(word[0]) && (!isupper(word[-1]) || islower(word[1]));
}

/* Looks for a suffix of at least `min_length` letters that ends at `end`. */
static bool take_suffix(struct name *name, int end, int min_length)
{
    const char *text = name->text;
    int last = end > 0 ? tolower((unsigned char)text[end - 1]) : 0;
    for (size_t i = 0; isalpha(last) && i < COUNT_OF(suffixes); i++) {
        const struct suffix *suffix = &suffixes[i];
        int start = end - suffix->length;
        if (suffix->text[suffix->length - 1] != last || start < 0 || suffix->length < min_length ||
            strncasecmp(text + start, suffix->text, suffix->length) != 0)
            continue;
        bool is_separated = start > 1 && is_separator(text[start - 1]);
        if (is_separated ||
            (suffix->length >= WORD_LETTERS &&
             (start == 0 || starts_at_capital((const unsigned char *)text + start)))) {
            name->suffix = suffix;
            name->base_length = start - is_separated;
            return true;
        }
    }
    return false;
}

static int before_separator(const char *text, int end)
{
    return end - (end > 0 && is_separator(text[end - 1]));
}

static int before_digits(const char *text, int end)
{
    while (end > 0 && isdigit((unsigned char)text[end - 1]))
        end--;
    return end;
}

/* Where a word about the size starts that ends at `end`: @2x, @1.5x, _4k, or a nine-patch's .9. */
static int before_size(const char *text, int end)
{
    int unit = end > 2 ? tolower((unsigned char)text[end - 1]) : 0;
    if (unit == '9' && text[end - 2] == '.')
        return end - 2;
    int start = unit == 'x' || unit == 'k' ? before_digits(text, end - 1) : 0;
    if (start == 0 || start == end - 1)
        return end;
    if (unit == 'x' && text[start - 1] == '.')
        start = before_digits(text, start - 1);
    return start > 0 && (text[start - 1] == '@' || is_separator(text[start - 1])) ? start - 1 : end;
}

/* Looks for the suffix of a normal map that says where green points: NormalGL, nor_dx. */
static bool take_convention(struct name *name, int end, int min_length)
{
    static const struct convention {
        const char *text;
        int green_sign;
    } conventions[] = {{"opengl", 1}, {"ogl", 1}, {"gl", 1}, {"directx", -1}, {"dx", -1}};
    for (size_t i = 0; i < COUNT_OF(conventions); i++) {
        const char *word = conventions[i].text;
        int start = end - (int)strlen(word);
        struct name with = *name;
        if (start <= 0 || strncasecmp(name->text + start, word, strlen(word)) != 0)
            continue;
        bool is_separated = is_separator(name->text[start - 1]);
        if (take_suffix(&with, start - is_separated, is_separated ? min_length : WORD_LETTERS) &&
            with.suffix->role == MAP_NORMAL) {
            *name = with;
            name->green_sign = conventions[i].green_sign;
            return true;
        }
    }
    return false;
}

static void find_suffix(struct name *name)
{
    const char *text = name->text;
    int end = name->stem_length;
    for (int earlier; (earlier = before_size(text, end)) < end;)
        end = earlier;
    int number = before_digits(text, end), min_length = number < end ? WORD_LETTERS : 1;
    name->tail_at = number < end ? before_separator(text, number) : end;
    if ((take_suffix(name, name->tail_at, min_length) ||
         take_convention(name, name->tail_at, min_length)) &&
        name->base_length == 0)
        name->tail_at = number; /* normal_001 goes with 001 */
}

/* The stem of an atlas leaves out an inner extension: walk.atlas.txt, walk.png.json. */
static int atlas_stem_length(const char *text, int length)
{
    char stem[KEY_BYTES];
    snprintf(stem, sizeof stem, "%.*s", length, text);
    const char *inner = path_extension(stem);
    return strcasecmp(inner, ".atlas") == 0 || format_by_extension(stem) ? (int)(inner - stem)
                                                                         : length;
}

struct name name_parse(const char *path)
{
    const char *text = path_name(path);
    struct name name = {
        .text = text, .kind = kind_of(text), .stem_length = (int)(path_extension(text) - text)};
    if (name.kind == NAME_ATLAS)
        name.stem_length = atlas_stem_length(text, name.stem_length);
    else if (name.stem_length < KEY_BYTES)
        find_suffix(&name);
    return name;
}

char *name_key(const struct name *name, enum name_key which, char key[KEY_BYTES])
{
    bool is_base = which == KEY_BASE;
    int head = min_int(is_base ? name->base_length : name->stem_length, KEY_BYTES - 1);
    int tail = is_base ? name->stem_length - name->tail_at : 0;
    memcpy(key, name->text, head);
    memcpy(key + head, name->text + name->tail_at, tail);
    key[head + tail] = '\0';
    return key;
}
