#include "cli/gallery/gallery.h"

#include "base/file.h"
#include "base/os/folder.h"
#include "base/os/output.h"
#include "base/os/terminal.h"
#include "cli/commands.h"
#include "cli/message.h"
#include "cli/setup.h"
#include "discover/name.h"
#include "job/overwrite_check.h"

static bool check_operands(const struct options *options, struct diag *diag)
{
    const char *input = options->operands.items[0], *page = options->output;
    if (folder_exists(input))
        return diag_fail(diag, "%s: is a folder; a gallery shows one image", input);
    if (!page && stream_is_terminal(stdout))
        return diag_fail(diag, "standard output: is a terminal; add -o PAGE.html");
    if (page && name_parse(page).kind != NAME_OTHER)
        return diag_fail(diag, "%s: a gallery is a web page; end its name in .html", page);
    return true;
}

static bool find_input(const struct gallery *gallery, struct finder *finder, struct input *input,
                       struct diag *diag)
{
    struct input_choices choices;
    if (!setup_choices(&choices, gallery->options, diag))
        return false;
    for (size_t i = 0; i < gallery->card_count; i++)
        input_choices_add(&choices, &gallery->cards[i].style.settings);
    return finder_find(finder, gallery->options->operands.items[0], &choices, input, diag);
}

static bool guard_inputs(const struct gallery *gallery, const struct input *input, const char *page,
                         struct diag *diag)
{
    struct overwrite_check overwrite_check = {0};
    bool ok = overwrite_check_write(&overwrite_check, page, "-o", diag) &&
              overwrite_check_read_input(&overwrite_check, input, diag);
    for (size_t i = 0; ok && i < gallery->card_count; i++)
        ok = overwrite_check_read_style(&overwrite_check, gallery->cards[i].preset,
                                        &gallery->cards[i].style, diag);
    ok = ok && overwrite_check_check(&overwrite_check, diag);
    overwrite_check_free(&overwrite_check);
    return ok;
}

int command_gallery(const struct options *options)
{
    struct diag diag = {0};
    struct gallery gallery = {.options = options};
    struct input input;
    struct output page = {0};
    const char *path = options->output ? options->output : "-";
    struct finder *finder = finder_new(&diag);
    if (finder && check_operands(options, &diag) &&
        setup_run_options(&gallery.run_options, options, &diag) &&
        gallery_deal_cards(&gallery, &diag) && find_input(&gallery, finder, &input, &diag) &&
        guard_inputs(&gallery, &input, path, &diag) &&
        input_open_for_baking(&gallery.opened, &input, OPEN_FOR_PREVIEWS, &diag) &&
        output_open(&page, path, &diag) && gallery_write_page(&gallery, page.stream, &diag))
        output_commit(&page, 1, &diag);
    output_free(&page);
    opened_close(&gallery.opened);
    gallery_free_cards(&gallery);
    finder_free(finder);
    return message_finish(&diag, file_display_name(options->operands.items[0]), STATUS_DONE);
}
