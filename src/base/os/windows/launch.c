#include "base/os/launch.h"

#include "base/memory.h"
#include "base/os/windows/wide.h"
#include "base/path.h"

#include <shellapi.h>

enum { LIMIT_COMMAND_LINE = 32767 };

/* Backslashes are plain, unless a double quote follows them. */
static char *add_quoted(char *end, const char *word)
{
    *end++ = '"';
    for (const char *at = word; *at; *end++ = *at++) {
        char next = at[strspn(at, "\\")];
        if (*at == '"' || (*at == '\\' && (next == '"' || !next)))
            *end++ = '\\';
    }
    return stpcpy(end, "\" ");
}

static bool make_command_line(const char *program, char *const *arguments,
                              wchar_t line[LIMIT_COMMAND_LINE], struct diag *diag)
{
    size_t size = 2 * strlen(program) + sizeof "\"\" ";
    for (char *const *word = arguments; *word; word++)
        size += 2 * strlen(*word) + sizeof "\"\" ";
    char *text = memory_alloc(size, 1, diag);
    if (!text)
        return false;
    for (char *end = add_quoted(text, program); *arguments; arguments++)
        end = add_quoted(end, *arguments);
    bool ok = MultiByteToWideChar(CP_UTF8, 0, text, -1, line, LIMIT_COMMAND_LINE);
    free(text);
    return ok || diag_fail(diag, "the command is too long for Windows; name a folder instead");
}

/* Ctrl-C reaches the companion too, and is its to answer. */
static BOOL WINAPI ignore_event(DWORD event)
{
    return event <= CTRL_BREAK_EVENT;
}

/* No process can become another, so this one waits, and takes the other along if it is killed. */
static void end_with(PROCESS_INFORMATION child)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, child.hProcess);
    SetConsoleCtrlHandler(ignore_event, TRUE);
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    exit((int)status);
}

/* Only beside this one: a search would try the current folder first, which may be anybody's. */
bool launch_companion(const char *name, char *const *arguments, struct diag *diag)
{
    wchar_t program[PATH_MAX], line[LIMIT_COMMAND_LINE];
    char self[PATH_MAX], path[PATH_MAX];
    STARTUPINFOW start = {.cb = sizeof start};
    PROCESS_INFORMATION child;
    if ((GetModuleFileNameW(NULL, program, PATH_MAX) || wide_fail()) &&
        wide_to_path(program, self) &&
        snprintf(path, sizeof path, "%.*s%s.exe", (int)(path_name(self) - self), self, name) > 0 &&
        wide_from_utf8(path, program) && make_command_line(name, arguments, line, diag) &&
        (CreateProcessW(program, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child) ||
         wide_fail()))
        end_with(child);
    return diag_fail_errno(diag, "%s: cannot be run; install it beside celbake", name);
}

static bool shell_opens(const wchar_t *file, const wchar_t *parameter)
{
    return (intptr_t)ShellExecuteW(NULL, L"open", file, parameter, NULL, SW_SHOWNORMAL) > 32;
}

bool launch_browser(const char *address)
{
    wchar_t wide[PATH_MAX];
    const wchar_t *chosen = _wgetenv(L"BROWSER");
    return wide_from_utf8(address, wide) &&
           ((chosen && *chosen && shell_opens(chosen, wide)) || shell_opens(wide, NULL));
}
