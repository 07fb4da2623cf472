/* Telling the parts of one cut-out figure, where no skeleton says so, by the names that riggers
 * give them: front-arm, lowerLeg, head_2. */
#include <assert.h>
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "sheet/contents.h"

static const char *const body_parts[] = {
    "ankle", "arm",  "body",  "chest",  "ear",   "elbow",    "eye",  "finger", "foot",  "forearm",
    "hair",  "hand", "head",  "hip",    "jaw",   "knee",     "leg",  "mouth",  "neck",  "paw",
    "shin",  "tail", "thigh", "pelvis", "torso", "shoulder", "wing", "waist",  "tongue"};

/* A game's whole atlas may well have a head or a hand among much else. */
enum { FEWEST_KINDS = 4, MOST_FRAMES_PER_PART = 2 };

/* A word ends where the letters do, or where a capital follows a small one. */
static size_t word_length(const unsigned char *word)
{
    size_t length = 0;
    while (isalpha(word[length]) && !(length && isupper(word[length]) && islower(word[length - 1])))
        length++;
    return length;
}

/* In any letter case, and also in the plural. */
static bool is_word(const char *text, size_t length, const char *word)
{
    size_t own = strlen(word);
    return strncasecmp(text, word, own) == 0 &&
           (length == own || (length == own + 1 && tolower((unsigned char)text[own]) == 's'));
}

/* A bit for each of body_parts that is a word of the name. */
static uint32_t parts_named(const char *name)
{
    static_assert(COUNT_OF(body_parts) <= 32, "each has a bit");
    uint32_t parts = 0;
    for (size_t length; *name; name += length ? length : 1) {
        length = word_length((const unsigned char *)name);
        for (size_t i = 0; length && i < COUNT_OF(body_parts); i++)
            parts |= (uint32_t)is_word(name, length, body_parts[i]) << i;
    }
    return parts;
}

bool atlas_names_one_figure(const struct atlas *atlas)
{
    uint32_t kinds = 0;
    int part_count = 0;
    for (int i = 0; i < atlas->entry_count; i++) {
        uint32_t parts = parts_named(atlas->entries[i].name);
        kinds |= parts;
        part_count += parts != 0;
    }
    return __builtin_popcount(kinds) >= FEWEST_KINDS &&
           part_count * MOST_FRAMES_PER_PART >= atlas->entry_count;
}
