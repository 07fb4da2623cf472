/* Checksums of all that decides an output, apart from the contents of files. */
#pragma once

#include "job/plan.h"

/* Of a preset with its rules. */
bool fingerprint_preset(uint64_t *sum, const struct preset *preset, struct diag *diag);

/* Of the version and the options that a plan is made with, but not its preset or its inputs. */
uint64_t fingerprint_options(const struct plan *plan, const struct frame_request *frames);

/* Of how a page's files are taken, but not their names. */
uint64_t fingerprint_page(uint64_t sum, const struct job_page *page);
