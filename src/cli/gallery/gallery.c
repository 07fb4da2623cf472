#include "cli/gallery/gallery.h"

#include "base/file.h"
#include "base/os/folder.h"
#include "base/os/output.h"
#include "base/os/terminal.h"
#include "cli/commands.h"
#include "cli/message.h"
#include "discover/name.h"
#include "job/overwrite_check.h"
#include "job/replacing.h"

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

static bool guard_files(const struct gallery *gallery, const char *page, struct diag *diag)
{
    struct overwrite_check overwrite_check = {0};
    bool ok = overwrite_check_write(&overwrite_check, page, "-o", diag) &&
              overwrite_check_read_input(&overwrite_check, &gallery->preview.input, diag);
    for (const struct card *card = gallery->cards; card < gallery->cards + gallery->card_count;
         card++)
        for (int i = 0; ok && i < card->styles->count; i++)
            ok = overwrite_check_read_style(&overwrite_check, card->preset,
                                            &card->styles->by_kind[i], diag);
    ok = ok && overwrite_check_check(&overwrite_check, diag);
    overwrite_check_free(&overwrite_check);
    return ok && (gallery->options->force || replacing_check(page, REPLACE_PAGE, diag));
}

int command_gallery(const struct options *options)
{
    struct diag diag = {0};
    struct gallery gallery = {.options = options};
    struct output page = {0};
    const char *input = options->operands.items[0], *path = options->output ? options->output : "-";
    if (check_operands(options, &diag) && preview_init(&gallery.preview, input, options, &diag) &&
        gallery_deal_cards(&gallery, &diag) && preview_find(&gallery.preview, &diag) &&
        guard_files(&gallery, path, &diag) && preview_open(&gallery.preview, &diag) &&
        output_open(&page, path, &diag) && gallery_write_page(&gallery, page.stream, &diag))
        output_commit(&page, 1, &diag);
    output_free(&page);
    preview_close(&gallery.preview);
    gallery_free_cards(&gallery);
    return message_finish(&diag, file_display_name(input), STATUS_DONE);
}
