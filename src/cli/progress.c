#include "cli/progress.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/terminal.h"

enum { BAR_COLUMNS = 30, DEFAULT_COLUMNS = 80 };
static const double redraw_seconds = 0.1;

void progress_start(struct progress *progress, bool is_wanted)
{
    const char *terminal = getenv("TERM");
    bool is_dumb = terminal && strcmp(terminal, "dumb") == 0;
    *progress = (struct progress){
        .is_enabled = is_wanted && !is_dumb && stream_is_terminal(stderr),
        .start = omp_get_wtime(),
    };
}

double progress_seconds(const struct progress *progress)
{
    return omp_get_wtime() - progress->start;
}

/* It stays short of the last column: a line that wraps cannot be drawn over. */
static void draw(size_t done, size_t count, double seconds)
{
    char figures[96];
    double rate = (double)done / seconds;
    long left = (long)((double)(count - done) / rate + 0.5);
    int length = snprintf(figures, sizeof figures, "%zu/%zu  %.*f/s  %ld:%02ld left", done, count,
                          rate < 10, rate, left / 60, left % 60);
    int columns = terminal_columns(stderr);
    int room = (columns ? columns : DEFAULT_COLUMNS) - 1,
        bar = min_int(BAR_COLUMNS, room - length - 3);
    putc('\r', stderr);
    if (bar > 0) {
        putc('[', stderr);
        for (int column = 0; column < bar; column++)
            putc(column * count < done * bar ? '#' : '.', stderr);
        fputs("] ", stderr);
    }
    fprintf(stderr, "%.*s\033[K", room, figures);
    fflush(stderr);
}

void progress_update(struct progress *progress, size_t done, size_t count)
{
    if (!progress->is_enabled || done >= count)
        return;
    double seconds = progress_seconds(progress);
    if (seconds - progress->last_drawn < redraw_seconds)
        return;
    draw(done, count, seconds);
    progress->last_drawn = seconds;
    progress->is_shown = true;
}

void progress_hide(struct progress *progress)
{
    if (progress->is_shown) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    progress->is_shown = false;
}
