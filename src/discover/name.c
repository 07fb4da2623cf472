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
    {SUFFIX("norm"), MAP_NORMAL},
    {SUFFIX("spec"), MAP_SPECULAR},
    {SUFFIX("nrm"), MAP_NORMAL},
    {SUFFIX("ao"), MAP_OCCLUSION},
    {SUFFIX("id"), MAP_MATERIAL},
    {SUFFIX("d"), MAP_ALBEDO},
    {SUFFIX("e"), MAP_EMISSION, .hints_at_compass = true},
    {SUFFIX("n"), MAP_NORMAL},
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
            name->number_at = end;
            return true;
        }
    }
    return false;
}

static void find_suffix(struct name *name)
{
    int end = name->stem_length;
    while (end > 0 && isdigit((unsigned char)name->text[end - 1]))
        end--;
    if (end == name->stem_length)
        take_suffix(name, end, 1);
    else if (take_suffix(name, end - (end > 0 && is_separator(name->text[end - 1])),
                         WORD_LETTERS) &&
             name->base_length == 0)
        name->number_at = end; /* normal_001 goes with 001 */
}

struct name name_parse(const char *path)
{
    static const char inner[] = ".atlas";
    const int inner_length = (int)strlen(inner);
    const char *text = path_name(path), *extension = path_extension(text);
    struct name name = {
        .text = text, .kind = kind_of(text), .stem_length = (int)(extension - text)};
    if (name.kind == NAME_ATLAS && strcasecmp(extension, ".txt") == 0 &&
        name.stem_length >= inner_length)
        name.stem_length -= inner_length;
    else if (name.kind != NAME_ATLAS && name.stem_length < KEY_BYTES)
        find_suffix(&name);
    return name;
}

char *name_key(const struct name *name, enum name_key which, char key[KEY_BYTES])
{
    bool is_base = which == KEY_BASE;
    int head = min_int(is_base ? name->base_length : name->stem_length, KEY_BYTES - 1);
    int tail = is_base ? name->stem_length - name->number_at : 0;
    memcpy(key, name->text, head);
    memcpy(key + head, name->text + name->number_at, tail);
    key[head + tail] = '\0';
    return key;
}
