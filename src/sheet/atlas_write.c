/* Writing an atlas: its own text, with new values in the fields that have changed. */
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "sheet/contents.h"

struct writer {
    const struct atlas *atlas;
    FILE *stream;
    int copied;                /* the text before this is dealt with */
    const struct field *field; /* the next one */
};

static void copy_up_to(struct writer *writer, int end)
{
    fwrite(writer->atlas->text + writer->copied, 1, end - writer->copied, writer->stream);
    writer->copied = end;
}

/* The new value of a field that places an entry's pixels. The stored pixels and the untrimmed frame
 * grow alike, so offsets stay, except that a ring around the art now counts as art. */
static double moved_value(const struct field *field, const struct entry *entry,
                          const struct frame *frame, int pad)
{
    struct rect whole = rect_unturn(entry->rect, entry->turn, entry->rect);
    struct rect kept = rect_unturn(frame->source, entry->turn, entry->rect);
    struct rect art = rect_grow(whole, -entry->ring), padded = rect_grow(kept, pad);
    const int outcome[FIELD_MEANING_COUNT] = {
        [FIELD_X] = frame->target.x,
        [FIELD_Y] = frame->target.y,
        [FIELD_WIDTH] = padded.width,
        [FIELD_HEIGHT] = padded.height,
        [FIELD_LYING_WIDTH] = frame->target.width,
        [FIELD_LYING_HEIGHT] = frame->target.height,
        /* The rest are changes: they keep a fraction, or another tool's idea of the art's size. */
        [FIELD_ART_WIDTH] = padded.width - art.width,
        [FIELD_ART_HEIGHT] = padded.height - art.height,
        [FIELD_LEFT] = kept.x - art.x,
        [FIELD_TOP] = kept.y - art.y,
    };
    return outcome[field->meaning] + (is_of_rectangle(field->meaning) ? 0 : field->value);
}

static double padded_share(double share, int length, int pad)
{
    return (share * length + pad) / (length + 2 * pad);
}

/* A size of 0 stands for the rectangle's own, and goes on doing so. */
static bool is_unstated_size(const struct field *field)
{
    enum meaning meaning = field->meaning;
    return field->value < 0.5 && (meaning == FIELD_ART_WIDTH || meaning == FIELD_ART_HEIGHT ||
                                  meaning == FIELD_FULL_WIDTH || meaning == FIELD_FULL_HEIGHT);
}

static double entry_value(const struct field *field, const struct entry *entry,
                          const struct layout *layout)
{
    int pad = layout->pad;
    if (is_unstated_size(field))
        return field->value;
    switch (field->meaning) {
    case FIELD_FULL_WIDTH:
    case FIELD_FULL_HEIGHT:
        return field->value + 2 * pad;
    case FIELD_SHARE_OF_WIDTH:
        return padded_share(field->value, entry->full_width, pad);
    case FIELD_SHARE_OF_HEIGHT:
        return padded_share(field->value, entry->full_height, pad);
    default:
        if (entry->frame != NO_FRAME)
            return moved_value(field, entry, &layout->frames[entry->frame], pad);
        /* An empty rectangle only has to stay on the page. */
        return is_of_rectangle(field->meaning) ? 0 : field->value;
    }
}

static double new_value(const struct atlas *atlas, const struct field *field,
                        const struct layout *layout)
{
    switch (field->meaning) {
    case FIELD_PAGE_WIDTH:
        return layout->width;
    case FIELD_PAGE_HEIGHT:
        return layout->height;
    case FIELD_INSET:
        return field->value + layout->pad;
    default:
        return entry_value(field, &atlas->entries[field->entry], layout);
    }
}

static void skip_field(struct writer *writer)
{
    copy_up_to(writer, writer->field->span.start);
    writer->copied = writer->field->span.end;
}

static bool write_number(struct writer *writer, const struct layout *layout, struct diag *diag)
{
    const struct field *field = writer->field;
    double value = layout->pad ? new_value(writer->atlas, field, layout) : field->value;
    if (value == field->value)
        return true;
    if (fabs(value) > LIMIT_IMAGE_SIDE)
        return atlas_fail(writer->atlas, field->span.start, NULL, diag,
                          "with padding, %.10g would be %.10g, past the limit of %d pixels",
                          field->value, value, LIMIT_IMAGE_SIDE);
    skip_field(writer);
    fprintf(writer->stream, "%.10g", value);
    return true;
}

static bool write_image_name(struct writer *writer, const struct atlas_page *page, const char *name,
                             struct diag *diag)
{
    const struct atlas *atlas = writer->atlas;
    if (strcmp(name, page->image) == 0)
        return true;
    skip_field(writer);
    return atlas->format->write_image_name(atlas, name, writer->stream) ||
           diag_fail(diag, "%s: its format cannot name a page \"%s\"; choose a plainer name",
                     file_display_name(atlas->path), name);
}

/* The map keeps the old layout, so an engine would light the padded page wrongly with it. */
static void drop_normal_map(struct writer *writer, struct diag *diag)
{
    skip_field(writer);
    fputs("null", writer->stream);
    diag_note(diag, "its normal map does not fit the padded page, so the new atlas names none");
}

static bool write_field(struct writer *writer, const struct atlas_page *page,
                        const struct baked_page *baked, struct diag *diag)
{
    if (writer->field->meaning == FIELD_PAGE_IMAGE)
        return write_image_name(writer, page, baked->image_name, diag);
    if (writer->field->meaning != FIELD_PAGE_NORMAL_MAP)
        return write_number(writer, baked->layout, diag);
    if (baked->layout->pad)
        drop_normal_map(writer, diag);
    return true;
}

static bool write_page(struct writer *writer, const struct atlas_page *page,
                       const struct baked_page *baked, struct diag *diag)
{
    const struct field *end = writer->atlas->fields + writer->atlas->field_count;
    for (; writer->field < end && writer->field->span.start < page->span.end; writer->field++) {
        if (writer->field->span.start < page->span.start)
            continue; /* of a page that is left out */
        if (!write_field(writer, page, baked, diag))
            return false;
    }
    copy_up_to(writer, page->span.end);
    return true;
}

bool atlas_write(const struct atlas *atlas, const struct baked_page *pages, FILE *stream,
                 struct diag *diag)
{
    struct writer writer = {atlas, stream, 0, atlas->fields};
    copy_up_to(&writer, atlas->pages[0].span.start);
    bool is_first = true;
    for (int i = 0; i < atlas->page_count; i++) {
        const struct atlas_page *page = &atlas->pages[i];
        if (is_first) /* a page brings the separator before it only if it follows another */
            writer.copied = page->span.start;
        if (!pages[i].layout)
            writer.copied = page->span.end;
        else if (write_page(&writer, page, &pages[i], diag))
            is_first = false;
        else
            return false;
    }
    fputs(atlas->text + writer.copied, stream);
    return true;
}
