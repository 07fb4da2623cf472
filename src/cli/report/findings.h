/* What a diff found, put into words for the terminal, JSON and the report. */
#pragma once

#include <stdio.h>

#include "diff/diff.h"

enum { FINDING_BYTES = DIAG_ERROR_BYTES };

/* "same", "changed" and so on. */
const char *diff_verdict_name(enum verdict verdict);

/* Says how a pair differs, or what its error is, in `buffer` or in text that the pair keeps. */
const char *diff_finding(const struct pair *pair, char buffer[FINDING_BYTES]);

/* Says how a frame differs, in `buffer`. */
const char *diff_frame_finding(const struct changed_frame *frame, char buffer[FINDING_BYTES]);

/* Says how many files differ, in `buffer`. */
const char *diff_summary(const struct diff *diff, char buffer[FINDING_BYTES]);

/* The lines for a pair that differs. */
void diff_print_text(FILE *stream, const struct pair *pair);

/* A line for any pair. */
void diff_print_json(FILE *stream, const struct pair *pair);
