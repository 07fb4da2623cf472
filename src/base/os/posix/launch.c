#include "base/os/launch.h"

#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/path.h"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define OPENER "open"
extern char **environ;
#else
#define OPENER "xdg-open"
#endif

static bool find_self(char self[PATH_MAX])
{
#ifdef __APPLE__
    char started[PATH_MAX];
    return _NSGetExecutablePath(started, &(uint32_t){PATH_MAX}) == 0 && realpath(started, self);
#else
    return readlink("/proc/self/exe", self, PATH_MAX - 1) > 0;
#endif
}

bool launch_companion(const char *name, char *const *arguments, struct diag *diag)
{
    char self[PATH_MAX] = "";
    size_t count = 0;
    while (arguments[count])
        count++;
    bool knows_self = find_self(self);
    char *beside = path_beside(self, name, diag);
    char **words = beside ? memory_alloc(count + 2, sizeof *words, diag) : NULL;
    if (words) {
        words[0] = beside;
        memcpy(words + 1, arguments, (count + 1) * sizeof *words);
        if (knows_self)
            execv(beside, words);
        execvp(name, words);
        diag_fail_errno(diag, "%s: cannot be run; install it beside celbake", name);
    }
    free(words);
    free(beside);
    return false;
}

/* In a process group of its own, Ctrl-C in the terminal does not reach it. */
static bool spawn_detached(char *const *words, posix_spawn_file_actions_t *actions)
{
    posix_spawnattr_t attributes;
    pid_t child;
    if (posix_spawnattr_init(&attributes) != 0)
        return false;
    bool ok = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP) == 0;
    for (int descriptor = STDIN_FILENO; ok && descriptor <= STDERR_FILENO; descriptor++)
        ok = posix_spawn_file_actions_addopen(actions, descriptor, "/dev/null", O_RDWR, 0) == 0;
    ok = ok && posix_spawnp(&child, words[0], actions, &attributes, words, environ) == 0;
    posix_spawnattr_destroy(&attributes);
    return ok;
}

bool launch_browser(const char *address)
{
    const char *chosen = getenv("BROWSER");
    const char *const programs[] = {chosen, OPENER};
    bool ok = false;
    for (size_t i = chosen && *chosen ? 0 : 1; !ok && i < COUNT_OF(programs); i++) {
        posix_spawn_file_actions_t actions;
        if (posix_spawn_file_actions_init(&actions) != 0)
            return false;
        ok = spawn_detached((char *const[]){(char *)programs[i], (char *)address, NULL}, &actions);
        posix_spawn_file_actions_destroy(&actions);
    }
    return ok;
}
