/* The program's one way to start threads. */
#pragma once

#include "base/common.h"

/* Runs work(context, worker) on up to `threads` threads, with worker numbers from 0, and returns
 * when all are done. The team may be smaller than was asked for, down to the caller alone, so
 * workers take their tasks from a shared queue. Asking for one starts no thread. */
void workers_run(int threads, void (*work)(void *context, int worker), void *context);

/* Whether threads are being started. If that fails, the OpenMP runtime ends the process: gcc's by
 * exit(), and clang's by abort(). A signal handler may ask. */
bool workers_are_starting(void);
