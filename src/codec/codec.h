/* Image and palette files, as rows. */
#pragma once

#include <stdio.h>

#include "codec/formats.h"
#include "image/bitmap.h"

/* Opens a file in any format that is read, told by its content. `path` may be a pipe, or "-" for
 * standard input. Another format is an error that names it and says what to export. Close the
 * document even if this fails. */
bool codec_open_document(struct document *document, const char *path,
                         const struct read_request *request, struct diag *diag);

/* The same for a file in memory, which must outlive the document. */
bool codec_open_document_bytes(struct document *document, const char *bytes, size_t size,
                               const char *name, const struct read_request *request,
                               struct diag *diag);

/* Standard input may hold images end to end, and each opening of "-" gives the next. Once all rows
 * of one are read, this waits for the start of another or for the end. A JPEG's own further
 * pictures, padding and junk at the end are passed over. */
bool codec_stream_has_more(bool *more, struct diag *diag);

/* Opens a file for its picture alone. */
struct row_source *codec_open(const char *path, struct diag *diag);

/* The same for a file in memory, which must outlive the source. */
struct row_source *codec_open_bytes(const char *bytes, size_t size, const char *name,
                                    struct diag *diag);

bool codec_read_bitmap(const char *path, struct bitmap *picture, struct diag *diag);

/* Reads a .gpl, .hex, .pal or .png palette. */
bool codec_read_palette(const char *path, struct palette *palette, struct diag *diag);

/* Returns a sink that writes to `stream`, which stays the caller's to flush and close. IMAGE_AUTO
 * is PNG. `name` is for messages, and must outlive the sink. */
struct row_sink *codec_create(FILE *stream, const char *name, const struct encode_params *params,
                              struct diag *diag);

/* Whether a regular file is there, with the mark that every image of ours has. */
bool codec_file_is_ours(const char *path);

/* Writes a line with the name and version of each library behind the codecs. */
void codec_write_versions(FILE *stream);
