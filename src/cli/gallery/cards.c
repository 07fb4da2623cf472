#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/gallery/gallery.h"
#include "cli/setup.h"

/* A value ends at a comma, except inside a JSON list, object or string. */
static size_t value_length(const char *text)
{
    const char *c = text;
    bool in_string = false;
    for (int depth = 0; *c && (*c != ',' || depth > 0 || in_string); c++) {
        if (in_string && *c == '\\' && c[1])
            c++;
        else if (*c == '"')
            in_string = !in_string;
        else if (!in_string)
            depth += (*c == '[' || *c == '{') - (*c == ']' || *c == '}');
    }
    return (size_t)(c - text);
}

static bool add_choice(struct axis *axis, const char *variation, const char *value, size_t length,
                       struct diag *diag)
{
    for (; length && isspace((unsigned char)*value); value++)
        length--;
    while (length && isspace((unsigned char)value[length - 1]))
        length--;
    if (length == 0)
        return diag_fail(diag, "--vary %s: a value is empty; write it as KEY=A,B,C", variation);
    int prefix = axis->of_presets ? 0 : (int)strcspn(variation, "=") + 1;
    char *choice = memory_printf(diag, "%.*s%.*s", prefix, variation, (int)length, value);
    return string_list_take(&axis->choices, choice, diag);
}

static bool parse_axis(struct axis *axis, const char *variation, struct diag *diag)
{
    const char *at = strchr(variation, '=');
    if (!at || at == variation)
        return diag_fail(diag, "--vary %s: not KEY=A,B,C; write it as --vary outline.width=1,2,4",
                         variation);
    axis->of_presets = strncmp(variation, "preset=", strlen("preset=")) == 0;
    while (*at++) {
        size_t length = value_length(at);
        if (!add_choice(axis, variation, at, length, diag))
            return false;
        at += length;
    }
    return true;
}

static bool list_presets(struct axis *axis, struct diag *diag)
{
    axis->of_presets = true;
    for (int i = 0; preset_builtin_name(i); i++)
        if (!string_list_add(&axis->choices, preset_builtin_name(i), diag))
            return false;
    return true;
}

static bool find_axes(struct gallery *gallery, struct diag *diag)
{
    const char **variations = gallery->options->variations.items;
    int count = gallery->options->variations.count;
    if (count > MAX_AXES)
        return diag_fail(diag, "--vary: is given %d times; a page has room for two keys", count);
    if (count == 2 && strncmp(variations[0], variations[1], strcspn(variations[0], "=") + 1) == 0)
        return diag_fail(diag, "--vary %s: this key is varied already; list its values once",
                         variations[1]);
    gallery->axis_count = max_int(count, 1);
    for (int i = 0; i < count; i++)
        if (!parse_axis(&gallery->axes[i], variations[i], diag))
            return false;
    return count > 0 || list_presets(&gallery->axes[0], diag);
}

/* The settings come about as those of the card's command do: from its words, in their order. */
static bool load_card(struct card *card, struct gallery *gallery, struct diag *diag)
{
    const struct options *options = gallery->options;
    struct options own = *options;
    own.sets.items = memory_alloc((size_t)own.sets.count + MAX_AXES, sizeof(char *), diag);
    if (!own.sets.items)
        return false;
    for (int i = 0; i < own.sets.count; i++)
        own.sets.items[i] = options->sets.items[i];
    for (int i = 0; i < MAX_AXES; i++)
        if (card->assignments[i])
            own.sets.items[own.sets.count++] = card->assignments[i];
    card->preset = setup_preset(&own, card->preset_name, diag);
    free(own.sets.items);
    if (card->preset && (card->styles = preview_load_styles(&gallery->preview, card->preset, diag)))
        preview_expect(&gallery->preview, card->styles);
    return card->styles != NULL;
}

static bool deal_card(struct gallery *gallery, size_t index, struct diag *diag)
{
    struct card *card = &gallery->cards[index];
    const char *choices[MAX_AXES] = {"", ""};
    for (int i = gallery->axis_count - 1; i >= 0; i--) {
        const struct axis *axis = &gallery->axes[i];
        choices[i] = axis->choices.items[index % axis->choices.count];
        index /= axis->choices.count;
        *(axis->of_presets ? &card->preset_name : &card->assignments[i]) = choices[i];
    }
    card->title = memory_printf(diag, "%s%s%s", choices[0], *choices[1] ? "\n" : "", choices[1]);
    return card->title && load_card(card, gallery, diag);
}

bool gallery_deal_cards(struct gallery *gallery, struct diag *diag)
{
    if (!find_axes(gallery, diag))
        return false;
    size_t count = 1;
    for (int i = 0; i < gallery->axis_count; i++)
        count *= gallery->axes[i].choices.count;
    if (count > LIMIT_STEPS)
        return diag_fail(diag, "--vary: makes %zu pictures, and the limit is %d; list fewer values",
                         count, LIMIT_STEPS);
    if (!(gallery->cards = memory_zeroed(count, sizeof *gallery->cards, diag)))
        return false;
    while (gallery->card_count < count)
        if (!deal_card(gallery, gallery->card_count++, diag))
            return false;
    return true;
}

void gallery_free_cards(struct gallery *gallery)
{
    for (size_t i = 0; i < gallery->card_count; i++) {
        styles_free(gallery->cards[i].styles);
        preset_free(gallery->cards[i].preset);
        free(gallery->cards[i].title);
    }
    free(gallery->cards);
    for (int i = 0; i < MAX_AXES; i++)
        string_list_free(&gallery->axes[i].choices);
}
