/* The XML of Sparrow and Starling: a <TextureAtlas> of <SubTexture>s. A rotated frame was turned
 * clockwise, its size is given as it lies on the page, and frameX and frameY are negated.
 * HaxeFlixel's flipX and flipY mirror the whole untrimmed frame. */
#include <expat.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "sheet/contents.h"

struct reader {
    struct atlas *atlas;
    struct diag *diag;
    XML_Parser parser;
    int skipped; /* blank lines before the declaration, which XML does not allow */
    bool has_stopped;
};

struct attribute {
    const char *key, *value;
    struct span span; /* between the quotes */
};

/* The attributes of the tag that expat is reporting. */
struct xml_tag {
    const XML_Char **next, **end;
    int at;
};

static const struct {
    const char *key;
    enum meaning meaning;
} frame_numbers[] = {
    {"x", FIELD_X},
    {"y", FIELD_Y},
    {"width", FIELD_LYING_WIDTH},
    {"height", FIELD_LYING_HEIGHT},
    {"w", FIELD_LYING_WIDTH}, /* Sparrow 1 */
    {"h", FIELD_LYING_HEIGHT},
    {"frameX", FIELD_MINUS_LEFT},
    {"frameY", FIELD_MINUS_TOP},
    {"frameWidth", FIELD_FULL_WIDTH},
    {"frameHeight", FIELD_FULL_HEIGHT},
    {"pivotX", FIELD_INSET},
    {"pivotY", FIELD_INSET},
};

static bool same(const char *a, const char *b)
{
    return strcasecmp(a, b) == 0;
}

static bool is_true(const char *value)
{
    return same(value, "true") || same(value, "1");
}

static int position(const struct reader *reader)
{
    return reader->skipped + max_int((int)XML_GetCurrentByteIndex(reader->parser), 0);
}

/* Expat gives the attributes in the order of the text, so each is the next thing in quotes. */
static bool next_attribute(const char *text, struct xml_tag *tag, struct attribute *attribute)
{
    if (tag->next == tag->end)
        return false;
    const char *open = strpbrk(text + tag->at, "\"'"), *close = strchr(open + 1, *open);
    struct span span = {(int)(open + 1 - text), (int)(close - text)};
    *attribute = (struct attribute){tag->next[0], tag->next[1], span};
    tag->next += 2;
    tag->at = span.end + 1;
    return true;
}

static double number_of(struct attribute attribute)
{
    return atlas_parse_number(attribute.value, strlen(attribute.value));
}

static bool read_number(struct reader *reader, struct draft *draft, struct attribute attribute,
                        enum meaning meaning)
{
    return atlas_add_number(reader->atlas, draft, attribute.key, meaning, attribute.span,
                            number_of(attribute), reader->diag);
}

static bool read_page(struct reader *reader, struct xml_tag tag)
{
    struct atlas *atlas = reader->atlas;
    if (atlas->page_count)
        return atlas_fail(atlas, tag.at, NULL, reader->diag, "one TextureAtlas lies in another");
    struct span all = {0, (int)strlen(atlas->text)};
    struct atlas_page *page = atlas_add_page(atlas, all, reader->diag);
    bool ok = page != NULL;
    struct attribute pma = {0};
    int name_end = tag.at + (int)strlen("<TextureAtlas");
    for (struct attribute attribute; ok && next_attribute(atlas->text, &tag, &attribute);) {
        if (same(attribute.key, "imagePath"))
            ok = atlas_add_text(atlas, FIELD_PAGE_IMAGE, attribute.span, attribute.value,
                                reader->diag);
        else if (same(attribute.key, "width"))
            ok = read_number(reader, NULL, attribute, FIELD_PAGE_WIDTH);
        else if (same(attribute.key, "height"))
            ok = read_number(reader, NULL, attribute, FIELD_PAGE_HEIGHT);
        else if (same(attribute.key, "premultipliedAlpha") || same(attribute.key, "pma"))
            pma = attribute;
    }
    if (!ok || (page->is_premultiplied = pma.value && is_true(pma.value)))
        return ok;
    return atlas_add_text(atlas, FIELD_NOT_PREMULTIPLIED,
                          pma.value ? pma.span : (struct span){name_end, name_end},
                          pma.value ? "true" : " premultipliedAlpha=\"true\"", reader->diag);
}

static bool read_frame_attribute(struct reader *reader, struct draft *draft,
                                 struct attribute attribute)
{
    bool is_pivot_y = same(attribute.key, "pivotY");
    if (is_pivot_y || same(attribute.key, "pivotX")) {
        draft->landmarks.has_pivot = true;
        draft->landmarks.pivot[is_pivot_y] = (float)number_of(attribute);
    }
    for (size_t i = 0; i < COUNT_OF(frame_numbers); i++)
        if (same(attribute.key, frame_numbers[i].key))
            return read_number(reader, draft, attribute, frame_numbers[i].meaning);
    if (same(attribute.key, "duration"))
        draft->milliseconds = number_of(attribute);
    draft->flips_x |= same(attribute.key, "flipX") && is_true(attribute.value);
    draft->flips_y |= same(attribute.key, "flipY") && is_true(attribute.value);
    if (!same(attribute.key, "rotated"))
        return true;
    draft->turn = is_true(attribute.value) ? TURN_CLOCKWISE : TURN_NONE;
    return draft->turn != TURN_NONE || same(attribute.value, "false") ||
           same(attribute.value, "0") ||
           atlas_fail(reader->atlas, attribute.span.start, draft->name, reader->diag,
                      "rotated must be true or false");
}

static bool read_frame(struct reader *reader, struct xml_tag tag)
{
    struct atlas *atlas = reader->atlas;
    char number[16];
    snprintf(number, sizeof number, "%d", atlas->entry_count);
    struct draft draft = {.name = number, .at = tag.at};
    for (const XML_Char **pair = tag.next; pair < tag.end; pair += 2)
        if (same(pair[0], "name"))
            draft.name = pair[1];
    for (struct attribute attribute; next_attribute(atlas->text, &tag, &attribute);)
        if (!read_frame_attribute(reader, &draft, attribute))
            return false;
    /* Starling takes no notice of an offset without a size. */
    draft.ignores_trim = draft.value[FIELD_FULL_WIDTH] <= 0 || draft.value[FIELD_FULL_HEIGHT] <= 0;
    return atlas_add_entry(atlas, &draft, "x, y, width and height", reader->diag);
}

static void stop(struct reader *reader)
{
    reader->has_stopped = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void on_element(void *context, const XML_Char *name, const XML_Char **attributes)
{
    struct reader *reader = context;
    struct xml_tag tag = {attributes, attributes + XML_GetSpecifiedAttributeCount(reader->parser),
                          position(reader)};
    bool is_page = same(name, "TextureAtlas");
    if (reader->atlas->page_count == 0)
        reader->atlas->is_other_file = !is_page;
    if (reader->atlas->is_other_file || (is_page && !read_page(reader, tag)) ||
        (same(name, "SubTexture") && !read_frame(reader, tag)))
        stop(reader);
}

/* Entities could multiply without end, and could hide fields from being written back. */
static void on_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                       const XML_Char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    struct reader *reader = context;
    if (!has_declarations)
        return;
    atlas_fail(reader->atlas, position(reader), NULL, reader->diag,
               "the DOCTYPE declares entities or defaults, which an atlas may not; remove it");
    stop(reader);
}

static void on_declaration(void *context, const XML_Char *version, const XML_Char *encoding,
                           int standalone)
{
    (void)version, (void)standalone;
    ((struct reader *)context)->atlas->needs_ascii = encoding && !same(encoding, "UTF-8");
}

static bool parse(struct reader *reader)
{
    XML_Parser parser = reader->parser;
    XML_SetUserData(parser, reader);
    XML_SetXmlDeclHandler(parser, on_declaration);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    XML_SetStartElementHandler(parser, on_element);
    const char *text = reader->atlas->text + reader->skipped;
    if (XML_Parse(parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK)
        return true;
    if (reader->has_stopped)
        return false;
    if (XML_GetErrorCode(parser) == XML_ERROR_NO_MEMORY)
        return memory_fail(reader->diag);
    return atlas_fail(reader->atlas, position(reader), NULL, reader->diag, "bad XML: %s",
                      XML_ErrorString(XML_GetErrorCode(parser)));
}

/* Flash declares it and writes UTF-8. Real UTF-16 never gets this far. */
static bool claims_utf16(const char *text)
{
    const char *claim = strcasestr(text, "UTF-16");
    return claim && claim < text + strcspn(text, ">");
}

static bool read_sparrow(struct atlas *atlas, struct diag *diag)
{
    /* This stands if the text breaks off before its first element. */
    atlas->is_other_file = !strcasestr(atlas->text, "<TextureAtlas");
    struct reader reader = {.atlas = atlas,
                            .diag = diag,
                            .parser = XML_ParserCreate(claims_utf16(atlas->text) ? "UTF-8" : NULL),
                            .skipped = (int)strspn(atlas->text, " \t\r\n")};
    if (!reader.parser)
        return memory_fail(diag);
    bool is_read = parse(&reader);
    XML_ParserFree(reader.parser);
    return is_read;
}

void xml_write_text(FILE *stream, const char *text)
{
    for (const char *c = text; *c; c++) {
        if (strchr("&<>\"'\t\r\n", *c))
            fprintf(stream, "&#%d;", *c);
        else
            fputc(*c, stream);
    }
}

static bool write_image_name(const struct atlas *atlas, const char *name, FILE *stream)
{
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        if ((*c < ' ' && !strchr("\t\r\n", *c)) || (*c > 127 && atlas->needs_ascii))
            return false;
    xml_write_text(stream, name);
    return true;
}

const struct atlas_format sparrow_format = {".xml", read_sparrow, write_image_name};
