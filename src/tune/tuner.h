/* The tuner, and its answers to the page. Each is a route's answer, with the tuner as context. */
#pragma once

#include "tune/look_file.h"
#include "tune/server.h"
#include "tune/subjects.h"

struct tuner {
    const struct options *options;
    struct look_file file;
    struct subjects subjects;
};

bool answer_page(void *context, const struct request *request, FILE *reply, struct diag *diag);

/* What a page needs to begin: a Start in page/tuner.js. */
bool answer_start(void *context, const struct request *request, FILE *reply, struct diag *diag);

/* The revision of the inputs, and the state of the preset's file. */
bool answer_status(void *context, const struct request *request, FILE *reply, struct diag *diag);

/* Writes the body to that file, if its stamp is still the argument `replaces`. */
bool answer_save(void *context, const struct request *request, FILE *reply, struct diag *diag);

/* Bakes with the body as its preset, and gives a Picture in page/link.js. The arguments are:
 *
 *   input      the number of the subject
 *   side       the picture is reduced, by a whole factor, to no less than this on its longer side
 *   detail     X,Y,WIDTH,HEIGHT,SHRINK of a second part
 *   draft      1 allows a draft
 *   original   1 leaves the look out
 *   thumbnail  1 gives the first frame alone */
bool answer_picture(void *context, const struct request *request, FILE *reply, struct diag *diag);
