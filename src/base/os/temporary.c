/* A signal handler may run on any thread and can take no lock, yet it has to see a list that
 * agrees with the disk. So threads count themselves in while they change either. A signal that
 * finds the count at 0 cleans up at once; else the last thread to leave does it. Each side writes
 * its own variable before it reads the other's, so one of them always sees both. This takes no
 * system call, where blocking the signals would take four a file. */
#include "base/os/temporary.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <unistd.h>

#include "base/path.h"

#define NAME_START ".celbake-%d-"

enum { NAME_BYTES = 48 };

struct temporary {
    LIST_ENTRY(temporary) link;
    bool exists;
    char path[];
};

static LIST_HEAD(, temporary) existing;
static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_int holders, pending_signal;
static _Thread_local int hold_depth;

void temporary_remove_all(void)
{
    for (struct temporary *file = LIST_FIRST(&existing); file; file = LIST_NEXT(file, link))
        unlink(file->path);
}

static void clean_up_and_die(int number)
{
    temporary_remove_all();
    signal(number, SIG_DFL);
    raise(number);
}

static void on_signal(int number)
{
    pending_signal = number;
    if (holders == 0)
        clean_up_and_die(number);
}

void temporary_catch_signals(void)
{
    static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE, SIGALRM,
                                SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, before;
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        if (sigaction(fatal[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(fatal[i], &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* the write fails instead, and that is reported */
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
        pause(); /* another thread is about to end the process */
}

static void set_exists(struct temporary *temporary, bool exists)
{
    pthread_mutex_lock(&list_lock);
    if (exists)
        LIST_INSERT_HEAD(&existing, temporary, link);
    else
        LIST_REMOVE(temporary, link);
    temporary->exists = exists;
    pthread_mutex_unlock(&list_lock);
}

struct temporary *temporary_create(const char *target, int *descriptor)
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
        *descriptor = open(temporary->path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    } while (*descriptor < 0 && errno == EEXIST);
    if (*descriptor >= 0)
        set_exists(temporary, true);
    temporary_release_signals();
    if (*descriptor >= 0)
        return temporary;
    free(temporary);
    return NULL;
}

bool temporary_rename(struct temporary *temporary, const char *target)
{
    temporary_hold_signals();
    bool ok = rename(temporary->path, target) == 0;
    if (ok)
        set_exists(temporary, false);
    temporary_release_signals();
    return ok;
}

void temporary_free(struct temporary *temporary)
{
    if (temporary && temporary->exists) {
        temporary_hold_signals();
        unlink(temporary->path);
        set_exists(temporary, false);
        temporary_release_signals();
    }
    free(temporary);
}

int temporary_owner(void)
{
    return getpid();
}

void temporary_sweep(const char *folder, int owner)
{
    char start[NAME_BYTES];
    size_t length = (size_t)snprintf(start, sizeof start, NAME_START, owner);
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (strncmp(entry->d_name, start, length) == 0)
            unlinkat(dirfd(listing), entry->d_name, 0);
    if (listing)
        closedir(listing);
}
