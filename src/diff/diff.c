#include "diff/diff.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/files.h"
#include "base/workers.h"
#include "diff/judge.h"

struct queue {
    struct diff *diff;
    atomic_size_t next;
};

/* Keeps the notes and the error, if any. An error becomes the verdict. */
static void pair_record(struct pair *pair, const struct diag *diag)
{
    if (diag_failed(diag))
        pair->verdict = VERDICT_ERROR;
    if (!diag_failed(diag) && diag->note_count == 0)
        return;
    if (!pair->trouble)
        pair->trouble = calloc(1, sizeof *pair->trouble);
    if (pair->trouble)
        diag_merge(pair->trouble, diag);
}

static void judge_pairs(void *context, int worker)
{
    (void)worker;
    struct queue *queue = context;
    struct diff *diff = queue->diff;
    int threads = diff->count == 1 ? diff->request->threads : 1;
    for (size_t i; (i = queue->next++) < diff->count;) {
        struct pair *pair = &diff->pairs[i];
        struct diag diag = {0};
        if (pair->is_atlas)
            diff_judge_atlases(diff, pair, &diag);
        else
            diff_judge_images(diff, pair, threads, &diag);
        pair_record(pair, &diag);
    }
}

void diff_compare(struct diff *diff)
{
    size_t threads = (size_t)diff->request->threads;
    workers_run((int)(threads < diff->count ? threads : diff->count), judge_pairs,
                &(struct queue){.diff = diff});
}

static void accept(struct pair *pair)
{
    struct diag diag = {0};
    if (diff_file_copy(&pair->actual, pair->expected.path, &diag))
        pair->action = pair->expected.exists ? ACTION_UPDATED : ACTION_ADDED;
    pair_record(pair, &diag);
}

/* Whether a folder on the way from EXPECTED to the file is a link, which may lead anywhere. */
static bool lies_behind_link(struct pair *pair)
{
    char *path = pair->expected.path;
    bool does = false;
    for (char *c = path + strlen(path) - strlen(pair->name); *c && !does; c++)
        if (*c == '/') {
            *c = '\0';
            does = link_status(path).type != FILE_FOLDER;
            *c = '/';
        }
    return does;
}

/* Removing follows no link at the end of a path either, so nothing outside EXPECTED is deleted. */
static void prune(struct pair *pair)
{
    struct diag diag = {0};
    if (lies_behind_link(pair))
        diag_note(&diag, "%s is in a linked folder, so --prune leaves it; delete it yourself",
                  pair->expected.path);
    else if (file_remove(pair->expected.path))
        pair->action = ACTION_DELETED;
    else
        diag_fail_errno(&diag, "%s: cannot delete", pair->expected.path);
    pair_record(pair, &diag);
}

void diff_update(struct diff *diff)
{
    struct pair *end = diff->pairs + diff->count;
    bool prunes = diff->request->prunes;
    for (struct pair *pair = diff->pairs; pair < end; pair++) {
        if (pair_differs(pair) && pair->actual.exists)
            accept(pair);
        prunes &= pair->verdict != VERDICT_ERROR;
    }
    for (struct pair *pair = diff->pairs; prunes && pair < end; pair++)
        if (pair->verdict == VERDICT_MISSING)
            prune(pair);
}

void diff_free(struct diff *diff)
{
    for (size_t i = 0; i < diff->count; i++) {
        struct pair *pair = &diff->pairs[i];
        diff_file_free(&pair->expected);
        diff_file_free(&pair->actual);
        diff_file_free(&pair->picture);
        free(pair->name);
        free(pair->picture_path);
        free(pair->frames);
        free(pair->trouble);
    }
    free(diff->pairs);
    free(diff->mask.pixels);
    finder_free(diff->finder);
}
