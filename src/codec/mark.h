/* Every image that we write says so, in its format's own way and at a fixed place: an editor that
 * carries the words over into its own file seldom puts them there. */
#pragma once

#define MARK_COMMENT "Software: celbake"  /* in a JPEG, a GIF and a PAM */
#define MARK_PNG_TEXT "Software\0celbake" /* a tEXt chunk */

/* A WebP's Exif chunk: a TIFF header, and a directory of one entry, the Software tag. */
#define MARK_EXIF "II*\0\x08\0\0\0\1\0\x31\x01\2\0\x08\0\0\0\x1a\0\0\0\0\0\0\0celbake\0"
