/* Compiles a file into the program. The Makefile rebuilds what includes this header whenever an
 * embedded file changes. */
#pragma once

/* Defines `const char name[]`, a name that is unique in the program, as the text of the file at
 * `path` from the project's root:
 *
 *     EMBED(gallery_css, "src/cli/gallery.css");
 */
#define EMBED(name, path)              \
    __asm__(".pushsection .rodata\n"   \
            ".globl " #name "\n"       \
            ".hidden " #name "\n"      \
            ".balign 16\n" #name ":\n" \
            ".incbin \"" path "\"\n"   \
            ".byte 0\n"                \
            ".popsection");            \
    extern const char name[] /* NOLINT(bugprone-macro-parentheses) */
