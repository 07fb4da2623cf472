/* Preloaded into the program, this makes one allocation or one write fail.
 *
 *     FAIL_ALLOCATION=N   the Nth allocation returns NULL
 *     FAIL_WRITE=N        the disk is full at the Nth call that creates, writes or renames a file
 *     FAULT_REPORT=FILE   gets, at the end, the counts of both and of the blocks still allocated
 *
 * The C library writes its streams by calls that cannot be replaced. So a stream is made to fail
 * by putting /dev/full under it, and the error then takes the way that a real one would. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);

static atomic_long allocations, writes, live_blocks;
static long failing_allocation, failing_write;
static int (*real_fflush)(FILE *), (*real_fclose)(FILE *);

static long number_from(const char *variable)
{
    const char *text = getenv(variable);
    return text ? strtol(text, NULL, 10) : 0;
}

static void find_real(void *function, const char *name)
{
    void *address = dlsym(RTLD_NEXT, name);
    memcpy(function, &address, sizeof address);
}

__attribute__((constructor)) static void start(void)
{
    find_real(&real_fflush, "fflush");
    find_real(&real_fclose, "fclose");
    allocations = 0;
    failing_allocation = number_from("FAIL_ALLOCATION");
    failing_write = number_from("FAIL_WRITE");
}

__attribute__((destructor)) static void report(void)
{
    const char *path = getenv("FAULT_REPORT");
    char line[80];
    int length = snprintf(line, sizeof line, "%ld %ld %ld\n", allocations, writes, live_blocks);
    int file = path ? creat(path, 0666) : -1;
    if (file >= 0 && write(file, line, length) != length)
        abort();
}

static bool fails(atomic_long *count, long failing, int error)
{
    if (++*count != failing)
        return false;
    errno = error;
    return true;
}

static bool allocation_fails(void)
{
    return fails(&allocations, failing_allocation, ENOMEM);
}

static bool write_fails(void)
{
    return fails(&writes, failing_write, ENOSPC);
}

static void *counted(void *block)
{
    live_blocks += block != NULL;
    return block;
}

void *malloc(size_t size)
{
    return allocation_fails() ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size)
{
    return allocation_fails() ? NULL : counted(__libc_calloc(count, size));
}

void *realloc(void *block, size_t size)
{
    if (!block)
        return malloc(size);
    return allocation_fails() ? NULL : __libc_realloc(block, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return allocation_fails() ? NULL : counted(__libc_memalign(alignment, size));
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = aligned_alloc(alignment, size);
    return *block ? 0 : ENOMEM;
}

void free(void *block)
{
    live_blocks -= block != NULL;
    __libc_free(block);
}

static void fill_disk_in_turn(FILE *stream)
{
    bool is_output = stream && fileno(stream) > STDERR_FILENO &&
                     (fcntl(fileno(stream), F_GETFL) & O_ACCMODE) != O_RDONLY;
    if (is_output && write_fails())
        dup2(openat(AT_FDCWD, "/dev/full", O_WRONLY), fileno(stream));
}

size_t fwrite(const void *bytes, size_t size, size_t count, FILE *stream)
{
    fill_disk_in_turn(stream);
    flockfile(stream);
    size_t written = (fwrite_unlocked)(bytes, size, count, stream);
    funlockfile(stream);
    return written;
}

int fflush(FILE *stream)
{
    fill_disk_in_turn(stream);
    return real_fflush(stream);
}

/* A network file system may report a full disk no earlier than this. */
int fclose(FILE *stream)
{
    if (!real_fclose) /* a library's constructor may come before ours */
        start();
    bool is_output = (fcntl(fileno(stream), F_GETFL) & O_ACCMODE) == O_WRONLY;
    int result = real_fclose(stream);
    return is_output && write_fails() ? EOF : result;
}

int open(const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return flags & O_CREAT && write_fails() ? -1 : openat(AT_FDCWD, path, flags, mode);
}

int mkdir(const char *path, mode_t mode)
{
    return write_fails() ? -1 : mkdirat(AT_FDCWD, path, mode);
}

int rename(const char *from, const char *to)
{
    return write_fails() ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
