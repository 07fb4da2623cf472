#include "job/destination.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/os/files.h"
#include "base/os/folder.h"
#include "base/os/output.h"
#include "base/path.h"
#include "discover/name.h"

static const char name_field[] = "{name}", step_field[] = "{step}";

static const char *extension_for(enum image_format format)
{
    return format_written_as(format)->extensions[0];
}

static void settle_format(struct destination *destination, enum image_format format)
{
    destination->format = format == IMAGE_AUTO ? IMAGE_PNG : format;
    destination->extension = extension_for(format);
}

static bool parse_folder(struct destination *destination, bool is_animated, struct diag *diag)
{
    const char *given = destination->given;
    bool has_step = strstr(given, step_field) != NULL;
    destination->is_folder = !has_step && !strstr(given, name_field);
    destination->stem =
        path_join(given, is_animated && !has_step ? "{name}_{step}" : name_field, diag);
    return destination->stem != NULL;
}

/* Files of other programs, which are no images and so in no row of the format table. */
static bool is_foreign_document(const char *extension)
{
    static const char *const extensions[] = {".avi", ".blend", ".clip", ".gpl", ".htm",
                                             ".kra", ".mkv",   ".mov",  ".mp4", ".ora",
                                             ".pdf", ".tscn",  ".webm", ".xcf", ".zip"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (strcasecmp(extension, extensions[i]) == 0)
            return true;
    return false;
}

/* As in ".png, .jpg or .gif". Returns `list`. */
static const char *written_extensions(char list[FORMAT_NAMES_BYTES])
{
    int length = 0;
    for (enum image_format format = IMAGE_PNG; format < IMAGE_FORMAT_COUNT; format++)
        length += snprintf(list + length, (size_t)(FORMAT_NAMES_BYTES - length), "%s%s",
                           format == IMAGE_PNG               ? ""
                           : format + 1 < IMAGE_FORMAT_COUNT ? ", "
                                                             : " or ",
                           extension_for(format));
    return list;
}

static bool take_format(struct destination *destination, enum image_format asked, struct diag *diag)
{
    const char *given = destination->given, *extension = path_extension(given);
    const struct format *named = format_by_extension(given);
    char list[FORMAT_NAMES_BYTES];
    if (strcasecmp(extension, ".html") == 0)
        return diag_fail(diag, "%s: is a web page's name; use celbake gallery, or name it %s",
                         given, written_extensions(list));
    if ((named && !named->create_sink) || is_foreign_document(extension))
        return diag_fail(diag, "%s: cannot write %s files; name it %s", given, extension,
                         written_extensions(list));
    if (!named)
        return true;
    destination->names_format = true;
    destination->format = format_output_id(named);
    return asked == IMAGE_AUTO || asked == destination->format ||
           diag_fail(diag, "%s: output.format asks for another format; name it %s", given,
                     extension_for(asked));
}

static bool parse_file(struct destination *destination, enum image_format format, struct diag *diag)
{
    const char *given = destination->given;
    struct name name = name_parse(given);
    if (!take_format(destination, format, diag))
        return false;
    destination->export = export_format_of(given);
    bool is_atlas = name.kind == NAME_ATLAS || destination->export;
    const char *extension =
        name.text +
        (name.kind == NAME_OTHER && !is_atlas ? strlen(name.text) : (size_t)name.stem_length);
    *(is_atlas ? &destination->atlas_extension : &destination->extension) = extension;
    destination->is_animation =
        !is_atlas && format_written_as(destination->format)->write_animation;
    destination->stem = memory_printf(diag, "%.*s", (int)(extension - given), given);
    return destination->stem != NULL;
}

/* Braces round a word are a mistyped field, unless a folder is called so already. */
static bool check_no_other_field(const char *given, struct diag *diag)
{
    for (const char *at = given; (at = strchr(at, '{')); at++) {
        int length =
            1 +
            (int)strspn(at + 1, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_:0123456789");
        if (!isalpha((unsigned char)at[1]) || at[length] != '}' ||
            strncmp(at, name_field, strlen(name_field)) == 0 ||
            strncmp(at, step_field, strlen(step_field)) == 0)
            continue;
        char prefix[PATH_MAX];
        snprintf(prefix, sizeof prefix, "%.*s", (int)(at + strcspn(at, "/") - given), given);
        if (!folder_exists(prefix))
            return diag_fail(diag, "%s: %.*s is no field; use {name} or {step}", given, length + 1,
                             at);
    }
    return true;
}

static bool check_fields(struct destination *destination, bool is_animated, struct diag *diag)
{
    destination->names_steps = strstr(destination->stem, step_field) != NULL;
    if (!is_animated && destination->names_steps)
        return diag_fail(diag, "%s: {step} needs --animate and --steps", destination->given);
    return check_no_other_field(destination->given, diag);
}

static bool find_fixed_folder(struct destination *destination, struct diag *diag)
{
    const char *stem = destination->stem;
    const char *name = strstr(stem, name_field), *step = strstr(stem, step_field);
    const char *end = name && (!step || name < step) ? name : step ? step : path_name(stem);
    while (end > stem && end[-1] != '/')
        end--;
    destination->names_inputs = name != NULL;
    destination->folder = memory_printf(diag, "%.*s", (int)(end - stem), stem);
    return destination->folder != NULL;
}

static bool find_if_stream(struct destination *destination, struct diag *diag)
{
    char *target = output_final_path(destination->given, diag);
    if (!target)
        return false;
    enum file_type type = link_status(target).type;
    destination->is_stream =
        path_is_dash(destination->given) || (type != FILE_UNKNOWN && type != FILE_REGULAR);
    free(target);
    return true;
}

bool destination_parse(struct destination *destination, const char *given, enum image_format format,
                       bool is_animated, struct diag *diag)
{
    *destination = (struct destination){.given = given};
    settle_format(destination, format);
    bool is_folder = !path_is_dash(given) && (!*path_name(given) || folder_exists(given));
    bool ok = is_folder
                  ? parse_folder(destination, is_animated, diag)
                  : parse_file(destination, format, diag) && find_if_stream(destination, diag);
    return ok && check_fields(destination, is_animated, diag) &&
           find_fixed_folder(destination, diag);
}

void destination_free(struct destination *destination)
{
    free(destination->stem);
    free(destination->folder);
}

static bool skip_field(const char **at, const char *field)
{
    bool is_there = strncmp(*at, field, strlen(field)) == 0;
    *at += is_there ? strlen(field) : 0;
    return is_there;
}

/* The kept folders go in front of the part of the path that has the first {name}. Steps have four
 * digits, which suits any number of them up to the limit. */
char *destination_path(const struct destination *destination, const struct output_name *name,
                       struct diag *diag)
{
    struct name source = name_parse(name->source);
    const char *at = destination->stem, *below_at = strstr(at, name_field);
    while (below_at && below_at > at && below_at[-1] != '/')
        below_at--;
    char path[PATH_MAX + 1];
    int length = 0;
    while (*at && length < PATH_MAX) {
        char *end = path + length;
        size_t room = sizeof path - length;
        if (at == below_at) {
            length += snprintf(end, room, "%s", name->below);
            below_at = NULL;
        } else if (skip_field(&at, name_field)) {
            length += snprintf(end, room, "%.*s", source.stem_length, source.text);
        } else if (skip_field(&at, step_field)) {
            length += snprintf(end, room, "%04d", name->step);
        } else {
            path[length++] = *at++;
        }
    }
    if (length < PATH_MAX)
        return memory_printf(diag, "%.*s%s", length, path, name->extension);
    diag_fail(diag, "%s: its output's path would be too long", name->source);
    return NULL;
}
