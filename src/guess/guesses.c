#include "guess/guesses.h"

#include <stdio.h>

#include "guess/art_kind.h"

const char *const guess_names[GUESS_COUNT] = {
    [GUESS_GREEN] = "normal.green",
    [GUESS_SPACE] = "normal.space",
    [GUESS_NORMALS] = "holds_normals",
    [GUESS_EDGE] = "frames.edge",
    [GUESS_BASIS] = "frames.basis",
    [GUESS_KEY] = "albedo.key",
    [GUESS_ART] = "art",
};

const char *guess_word(const struct guesses *guesses, enum guess_name name,
                       char buffer[GUESS_WORD_BYTES])
{
    static const char *const words[GUESS_COUNT][3] = {
        [GUESS_GREEN] = {"up", "down"},
        [GUESS_SPACE] = {"sheet", "sprite"},
        [GUESS_NORMALS] = {"no", "yes"},
        [GUESS_EDGE] = {[EDGES_CLOSED] = "closed", [EDGES_OPEN] = "open", [EDGES_MIXED] = "auto"},
        [GUESS_BASIS] = {"100%"},
        [GUESS_KEY] = {"none", "#ff00ff"},
    };
    struct guess guess = guesses->of[name];
    if (!guess.is_made)
        return NULL;
    if (name == GUESS_BASIS && guess.value > 0) {
        snprintf(buffer, GUESS_WORD_BYTES, "%d", guess.value);
        return buffer;
    }
    return name == GUESS_ART ? art_kind_names[guess.value] : words[name][guess.value];
}

void guess_record(struct guesses *guesses, enum guess_name name, int value)
{
    if (guesses)
        guesses->of[name] = (struct guess){true, value};
}
