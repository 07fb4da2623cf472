/* Writing an atlas: its own text, with new values in the fields that have changed. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "sheet/rewrite.h"

struct writer {
    const struct atlas *atlas;
    const struct atlas_output *output;
    FILE *stream;
    int copied;                /* the text before this is dealt with */
    const struct field *field; /* the next one */
};

static void copy_up_to(struct writer *writer, int end)
{
    fwrite(writer->atlas->text + writer->copied, 1, end - writer->copied, writer->stream);
    writer->copied = end;
}

static void skip_field(struct writer *writer)
{
    copy_up_to(writer, writer->field->span.start);
    writer->copied = writer->field->span.end;
}

static bool write_number(struct writer *writer, const struct baked_page *baked, struct diag *diag)
{
    const struct field *field = writer->field;
    double value = field_baked_value(writer->atlas, field, baked);
    if (value == field->value)
        return true;
    if (fabs(value) > LIMIT_IMAGE_SIDE)
        return atlas_fail(writer->atlas, field->span.start, NULL, diag,
                          "once baked, %.10g would be %.10g, past the limit of %d pixels",
                          field->value, value, LIMIT_IMAGE_SIDE);
    skip_field(writer);
    fprintf(writer->stream, "%.10g", value);
    return true;
}

static bool write_image_name(struct writer *writer, const char *name, struct diag *diag)
{
    const struct atlas *atlas = writer->atlas;
    if (strcmp(name, writer->field->text) == 0)
        return true;
    skip_field(writer);
    return atlas->format->write_image_name(atlas, name, writer->stream) ||
           diag_fail(diag, "%s: its format cannot name a page \"%s\"; choose a plainer name",
                     file_display_name(atlas->path), name);
}

/* A normal map keeps the old layout, so an engine would light a changed page wrongly with it. */
static bool write_file_name(struct writer *writer, const struct baked_page *baked,
                            struct diag *diag)
{
    const struct field *field = writer->field;
    const struct atlas_output *output = writer->output;
    bool fits = field->meaning != FIELD_PAGE_NORMAL_MAP || !baked_page_has_moved(baked);
    char *path = path_beside(writer->atlas->path, field->text, diag);
    const char *name =
        path && fits && output->name_of ? output->name_of(output->context, path, diag) : NULL;
    free(path);
    if (!fits)
        diag_note(diag, "its normal map does not fit the new page, so the new atlas names none");
    else if (!name)
        diag_note(diag, "the new atlas has null for \"%.150s\", which this run does not write",
                  field->text);
    if (!name || strcmp(name, field->text) != 0) {
        skip_field(writer);
        json_write_string(writer->stream, name);
    }
    return !diag_failed(diag);
}

static void write_premultiplied(struct writer *writer, struct diag *diag)
{
    if (!writer->output->is_premultiplied)
        return;
    if (!*writer->field->text)
        diag_note(diag, "its atlas has no way to say that the page is premultiplied");
    skip_field(writer);
    fputs(writer->field->text, writer->stream);
}

/* Only Spine's padding makes a frame differ from its rectangle where it did not before. */
static void write_missing_offsets(struct writer *writer, const struct baked_page *baked)
{
    static const enum meaning meanings[] = {FIELD_LEFT, FIELD_BOTTOM, FIELD_FULL_WIDTH,
                                            FIELD_FULL_HEIGHT};
    if (!writer->atlas->skeleton || baked->layout->pad == 0)
        return;
    struct field field = *writer->field;
    const struct entry *entry = &writer->atlas->entries[field.entry];
    int height = rect_swap(entry->rect, entry->turn).height;
    const int values[] = {entry->left, entry->full_height - height - entry->top, 0, 0};
    skip_field(writer);
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        field.meaning = meanings[i];
        field.value = values[i];
        fprintf(writer->stream, "%s%.10g", i ? "," : field.text,
                field_baked_value(writer->atlas, &field, baked));
    }
}

static bool write_field(struct writer *writer, const struct baked_page *baked, struct diag *diag)
{
    switch (writer->field->meaning) {
    case FIELD_PAGE_IMAGE:
        return write_image_name(writer, baked->image_name, diag);
    case FIELD_PAGE_NORMAL_MAP:
    case FIELD_RELATED_FILE:
        return write_file_name(writer, baked, diag);
    case FIELD_NOT_PREMULTIPLIED:
        write_premultiplied(writer, diag);
        return true;
    case FIELD_MISSING_OFFSETS:
        write_missing_offsets(writer, baked);
        return true;
    default:
        return write_number(writer, baked, diag);
    }
}

static bool write_up_to(struct writer *writer, int end, const struct baked_page *baked,
                        struct diag *diag)
{
    const struct field *last = writer->atlas->fields + writer->atlas->field_count;
    for (; writer->field < last && writer->field->span.end <= end; writer->field++)
        if (!write_field(writer, baked, diag))
            return false;
    copy_up_to(writer, end);
    return true;
}

static void leave_out(struct writer *writer, int end)
{
    const struct field *last = writer->atlas->fields + writer->atlas->field_count;
    while (writer->field < last && writer->field->span.end <= end)
        writer->field++;
    writer->copied = end;
}

bool atlas_write(const struct atlas *atlas, const struct atlas_output *output, FILE *stream,
                 struct diag *diag)
{
    struct writer writer = {atlas, output, stream, 0, atlas->fields};
    const struct baked_page *first = output->pages; /* stands in for what belongs to no page */
    while (!first->layout)
        first++;
    bool ok = write_up_to(&writer, atlas->pages[0].span.start, first, diag);
    for (int i = 0; ok && i < atlas->page_count; i++) {
        const struct baked_page *baked = &output->pages[i];
        if (baked == first) /* a page brings the separator before it only if it follows another */
            writer.copied = atlas->pages[i].span.start;
        if (baked->layout)
            ok = write_up_to(&writer, atlas->pages[i].span.end, baked, diag);
        else
            leave_out(&writer, atlas->pages[i].span.end);
    }
    return ok && write_up_to(&writer, (int)strlen(atlas->text), first, diag);
}
