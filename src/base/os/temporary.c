/* A signal handler may run on any thread and can take no lock, yet it has to see a list that
 * agrees with the disk. So threads count themselves in while they change either. A signal that
 * finds the count at 0 cleans up at once; else the last thread to leave does it. Each side writes
 * its own variable before it reads the other's, so one of them always sees both. This takes no
 * system call, where blocking the signals would take four a file. */
#include "base/os/temporary.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "base/os/system.h"
#include "base/path.h"

#define NAME_START ".celbake-%d-"

enum { NAME_BYTES = 48 };

struct temporary {
    struct temporary *next, **link; /* `link` is what points to this one */
    bool exists;
    char path[];
};

static struct temporary *existing;
static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_int holders, pending_signal;
static _Thread_local int hold_depth;

void temporary_remove_all(void)
{
    for (struct temporary *file = existing; file; file = file->next)
        file_remove(file->path);
}

static void clean_up_and_die(int number)
{
    temporary_remove_all();
    system_die_of(number);
}

static void on_signal(int number)
{
    pending_signal = number;
    if (holders == 0)
        clean_up_and_die(number);
}

void temporary_catch_signals(void)
{
    system_catch_fatal_signals(on_signal);
}

void temporary_release_signals(void)
{
    if (--hold_depth == 0 && --holders == 0 && pending_signal)
        clean_up_and_die(pending_signal);
}

void temporary_hold_signals(void)
{
    if (hold_depth++ > 0)
        return;
    holders++;
    if (!pending_signal)
        return;
    temporary_release_signals();
    for (;;)
        clock_sleep(INT32_MAX); /* another thread is about to end the process */
}

static void enlist(struct temporary *temporary)
{
    pthread_mutex_lock(&list_lock);
    temporary->next = existing;
    temporary->link = &existing;
    if (existing)
        existing->link = &temporary->next;
    existing = temporary;
    temporary->exists = true;
    pthread_mutex_unlock(&list_lock);
}

static void delist(struct temporary *temporary)
{
    pthread_mutex_lock(&list_lock);
    *temporary->link = temporary->next;
    if (temporary->next)
        temporary->next->link = temporary->link;
    pthread_mutex_unlock(&list_lock);
    temporary->exists = false;
}

struct temporary *temporary_create(const char *target, const struct file_status *like,
                                   int *descriptor)
{
    static atomic_uint serial;
    size_t folder_length = (size_t)(path_name(target) - target);
    struct temporary *temporary = malloc(sizeof *temporary + folder_length + NAME_BYTES);
    if (!temporary)
        return NULL;
    memcpy(temporary->path, target, folder_length);
    temporary_hold_signals();
    do {
        snprintf(temporary->path + folder_length, NAME_BYTES, NAME_START "%u", temporary_owner(),
                 serial++);
        *descriptor = system_create(temporary->path, like);
    } while (*descriptor < 0 && errno == EEXIST);
    if (*descriptor >= 0)
        enlist(temporary);
    temporary_release_signals();
    if (*descriptor >= 0)
        return temporary;
    free(temporary);
    return NULL;
}

const char *temporary_path(const struct temporary *temporary)
{
    return temporary->path;
}

bool temporary_rename(struct temporary *temporary, const char *target)
{
    temporary_hold_signals();
    bool ok = file_rename(temporary->path, target);
    if (ok)
        delist(temporary);
    temporary_release_signals();
    return ok;
}

void temporary_free(struct temporary *temporary)
{
    if (temporary && temporary->exists) {
        temporary_hold_signals();
        file_remove(temporary->path);
        delist(temporary);
        temporary_release_signals();
    }
    free(temporary);
}

int temporary_owner(void)
{
    return getpid();
}

struct sweep {
    const char *folder;
    char start[NAME_BYTES];
};

static bool remove_if_left(void *context, const char *name, enum file_type type)
{
    const struct sweep *sweep = context;
    char path[PATH_MAX];
    if (type != FILE_FOLDER && strncmp(name, sweep->start, strlen(sweep->start)) == 0 &&
        snprintf(path, sizeof path, "%s/%s", sweep->folder, name) < PATH_MAX)
        file_remove(path);
    return true;
}

void temporary_sweep(const char *folder, int owner)
{
    struct sweep sweep = {.folder = folder};
    snprintf(sweep.start, sizeof sweep.start, NAME_START, owner);
    system_list_folder(folder, remove_if_left, &sweep);
}
