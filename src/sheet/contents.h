/* What an atlas file holds, whatever its format.
 *
 * The file is kept as text. A format's reader only points out its pages, its entries, and the
 * fields: the places in the text that hold a number or a name that baking can change, each with
 * its meaning. Geometry and writing are then the same for every format, and whatever no reader
 * knows about is written back byte for byte. */
#pragma once

#include "sheet/atlas.h"

/* Bytes of the atlas's text. */
struct span {
    int start, end;
};

enum meaning {
    /* An entry's rectangle on the page, in whole pixels. */
    FIELD_X,
    FIELD_Y,
    FIELD_WIDTH, /* upright */
    FIELD_HEIGHT,
    FIELD_LYING_WIDTH, /* as it lies on the page */
    FIELD_LYING_HEIGHT,
    /* Its upright art within the untrimmed frame. */
    FIELD_ART_WIDTH, /* less than the rectangle's where there is an empty ring around the art */
    FIELD_ART_HEIGHT,
    FIELD_LEFT,
    FIELD_TOP,
    FIELD_MINUS_LEFT,
    FIELD_MINUS_TOP,
    FIELD_BOTTOM,
    FIELD_FULL_WIDTH,
    FIELD_FULL_HEIGHT,
    /* What is measured in the untrimmed frame, such as pivots and nine-patch borders. */
    FIELD_SHARE_OF_WIDTH,
    FIELD_SHARE_OF_HEIGHT,
    FIELD_INSET,  /* pixels from one of its sides */
    FIELD_LENGTH, /* pixels that padding does not change */
    FIELD_SPAN,   /* pixels from one side to the other */
    /* A point of its mesh, on the page. */
    FIELD_MESH_X,
    FIELD_MESH_Y,
    /* A page. */
    FIELD_PAGE_WIDTH,
    FIELD_PAGE_HEIGHT,
    /* Names of files. */
    FIELD_PAGE_IMAGE,
    FIELD_PAGE_NORMAL_MAP, /* these two in JSON alone */
    FIELD_RELATED_FILE,
    /* What the file does not say yet. The span may be empty. */
    FIELD_NOT_PREMULTIPLIED, /* the text says that it is; "" if the file cannot */
    FIELD_MISSING_OFFSETS,   /* the text comes before left, bottom, full width and full height */
    FIELD_MEANING_COUNT,
};

INLINE bool is_of_rectangle(enum meaning meaning)
{
    return meaning <= FIELD_LYING_HEIGHT;
}

struct field {
    struct span span;
    enum meaning meaning;
    int entry; /* for the meanings that belong to one */
    double value;
    const char *text; /* for the meanings that are not numbers */
};

/* A frame as the file lists it. Several may share one frame of the layout. */
struct entry {
    char *name;
    int at;           /* in the text, for messages */
    struct rect rect; /* as it lies on the page; may be empty */
    enum turn turn;
    bool flips_x, flips_y;       /* already part of `turn`, `left` and `top` */
    int ring;                    /* empty pixels on each side of the art, within `rect` */
    int left, top;               /* of the upright art within the untrimmed frame */
    int full_width, full_height; /* as stated: the art may reach beyond */
    int frame;                   /* its index in the page's layout, or NO_FRAME if it is empty */
    int milliseconds;            /* or 0 */
    int first_triangle, triangle_count; /* of its mesh */
    struct landmarks landmarks;
};

struct triangle {
    double points[3][2]; /* on the page */
};

struct atlas_page {
    struct span span;  /* holds all of the page's fields, and goes when the page is left out */
    const char *image; /* or NULL */
    int width, height; /* as stated, or 0 */
    bool is_premultiplied;
    int first_entry, entry_count;
    int frame_count; /* in its layout */
};

struct atlas {
    char *path, *text;
    const struct atlas_format *format;
    struct atlas_page *pages;
    struct entry *entries;
    struct field *fields; /* in the order of the text, once it is read */
    struct triangle *triangles;
    size_t page_capacity, entry_capacity, field_capacity, triangle_capacity;
    int page_count, entry_count, field_count, triangle_count;
    /* The file's own animations, if it has one page. If there are frames, their `index` picks
     * entries, in another order than the file's. */
    struct timeline stated;
    struct string_list texts; /* of the fields */
    char *skeleton;           /* see atlas_skeleton() */
    bool is_one_figure;       /* its frames are the parts of that */
    int figure_side;          /* then the longest side of any */
    bool is_placed_elsewhere; /* another file places each rectangle by its corner, in pixels */
    const char *mesh_owner;   /* the name of an entry that is a polygon mesh, or NULL */
    bool is_other_file;       /* until a reader sees that the text sets out to be an atlas */
    bool needs_ascii;         /* the text declares another encoding than UTF-8 */
};

struct atlas_format {
    const char *extension; /* the usual one */
    /* May fail without a message while atlas->is_other_file holds. */
    bool (*read)(struct atlas *atlas, struct diag *diag);
    /* Writes what replaces a FIELD_PAGE_IMAGE. False if the format cannot hold that name. */
    bool (*write_image_name)(const struct atlas *atlas, const char *name, FILE *stream);
};

extern const struct atlas_format json_format, libgdx_format, sparrow_format;

/* Writes text for an attribute's value. */
void xml_write_text(FILE *stream, const char *text);

/* An entry while it is read. Starts as {0}, but for its name and place. */
struct draft {
    const char *name;
    int at;
    enum turn turn;
    bool flips_x, flips_y; /* the untrimmed frame is shown mirrored */
    bool ignores_trim;     /* the file says that it is not trimmed, whatever its numbers are */
    double milliseconds;
    struct landmarks landmarks;
    bool has[FIELD_MEANING_COUNT];
    int value[FIELD_MEANING_COUNT];
};

/* Starts a page, to which the entries and fields that follow belong. */
struct atlas_page *atlas_add_page(struct atlas *atlas, struct span span, struct diag *diag);

/* Adds a field that is not a number, with a copy of `text`. */
bool atlas_add_text(struct atlas *atlas, enum meaning meaning, struct span span, const char *text,
                    struct diag *diag);

/* Takes the last four fields, a nine-patch's borders, as two pairs of opposite ones. A
 * pair that is 0 stays so under padding, which leaves a three-slice a three-slice. */
void atlas_keep_three_slice(struct atlas *atlas);

/* Adds a number of the entry `draft`, or of the page if that is NULL. `key` is what the file calls
 * it, and `value` is NAN for what is not a number. */
bool atlas_add_number(struct atlas *atlas, struct draft *draft, const char *key,
                      enum meaning meaning, struct span span, double value, struct diag *diag);

/* Ends an entry, and returns it until the next call. `rectangle_keys` tells the user what is
 * missing if it has no rectangle. */
struct entry *atlas_add_entry(struct atlas *atlas, const struct draft *draft,
                              const char *rectangle_keys, struct diag *diag);

/* An entry that is not empty, as a frame that stays where it is. */
struct frame entry_frame(const struct entry *entry);

/* Whether most frames are named for parts of a body, and for several different ones. */
bool atlas_names_one_figure(const struct atlas *atlas);

/* Sets atlas->skeleton if there is one. */
bool atlas_find_skeleton(struct atlas *atlas, struct diag *diag);

/* The length of an atlas file's name without its extension. */
int atlas_stem_length(const char *name);

/* The decimal number that is all of these bytes but for spaces, or NAN. */
double atlas_parse_number(const char *text, size_t length);

/* Fails with the file, the line of the byte `at`, and the frame's name unless that is NULL. */
PRINTF_LIKE(5, 6)
bool atlas_fail(const struct atlas *atlas, int at, const char *frame_name, struct diag *diag,
                const char *format, ...);
