/* What -o means: the path and the format of each output. */
#pragma once

#include "codec/codec.h"
#include "sheet/export/export.h"

struct destination {
    const char *given;
    enum image_format format; /* never IMAGE_AUTO */
    bool is_folder;           /* one that holds no {name} or {step} */
    bool names_inputs;        /* so there may be several */
    bool is_stream;           /* standard output, a pipe or a device: nothing can lie beside it */
    bool names_steps;         /* so each step of --animate gets its own outputs */
    bool names_format;        /* by its extension */
    bool is_animation;        /* frames go into it one after another */
    const struct export_format *export; /* if -o names an atlas that can be made anew, else NULL */
    char *folder;                       /* what is fixed of the path, up to a slash */

    char *stem;                  /* the pattern of an output's path, less its extension */
    const char *extension;       /* of the images */
    const char *atlas_extension; /* if -o names the atlas file, else NULL */
};

/* `format` is what the settings say. Free the destination even if this fails. */
bool destination_parse(struct destination *destination, const char *given, enum image_format format,
                       bool is_animated, struct diag *diag);

void destination_free(struct destination *destination);

/* Whether the frames of all inputs can go into it. */
INLINE bool destination_collects(const struct destination *destination)
{
    return !destination->names_inputs && (destination->is_animation || destination->export);
}

struct output_name {
    const char *below;  /* folders to keep: "", or ends in a slash */
    const char *source; /* the path whose stem is {name} */
    int step;
    const char *extension;
};

/* To be freed. */
char *destination_path(const struct destination *destination, const struct output_name *name,
                       struct diag *diag);
