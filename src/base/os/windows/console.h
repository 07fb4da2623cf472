/* The console, which the shell gets back as it lent it. */
#pragma once

/* Has it show UTF-8 and obey escape sequences, until the process exits. */
void console_prepare(void);

void console_restore(void);
