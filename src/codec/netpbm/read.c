/* PAM, PPM and PGM: a header of words, then samples of one or two bytes or, in the plain kinds, as
 * decimal numbers. What video pipes carry, 8-bit RGB and RGBA, is only copied. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/decoder.h"
#include "codec/netpbm/netpbm.h"
#include "codec/rgb.h"

enum { WORD_BYTES = 32 };

struct netpbm_source {
    struct decoder base;
    const char *kind; /* for messages */
    bool is_plain;
    int64_t width, height, channels, max_value;
    size_t row_bytes;
    uint8_t *stored; /* a strip, in the binary form */
};

static bool fail(const struct netpbm_source *self, const char *cause, struct diag *diag)
{
    return input_fail_corrupt(self->base.input, self->kind, cause, diag);
}

/* Reads the next word, and the one blank after it. A comment counts as the newline that ends it. */
static bool read_word(struct netpbm_source *self, char word[WORD_BYTES], struct diag *diag)
{
    struct byte_input *input = self->base.input;
    int length = 0;
    memset(word, 0, WORD_BYTES);
    for (bool is_in_comment = false; input_peek(input, 1, diag);) {
        if (input->next == input->end)
            return (length > 0 && self->is_plain) || input_fail_truncated(input, diag);
        uint8_t byte = input->buffer[input->next++];
        is_in_comment = byte == '#' || (is_in_comment && byte != '\n' && byte != '\r');
        if (is_in_comment || (isspace(byte) && length == 0))
            continue;
        if (isspace(byte))
            return true;
        if (length == WORD_BYTES - 1)
            return fail(self, "a word is too long", diag);
        word[length++] = (char)byte;
    }
    return false;
}

static bool read_number(struct netpbm_source *self, int64_t *number, struct diag *diag)
{
    char word[WORD_BYTES], *end;
    if (!read_word(self, word, diag))
        return false;
    *number = strtoll(word, &end, 10);
    return (isdigit((uint8_t)*word) && !*end) || fail(self, "a number is missing", diag);
}

/* The number of channels says what they are, unless the tuple type says otherwise. */
static bool read_pam_fields(struct netpbm_source *self, struct diag *diag)
{
    char word[WORD_BYTES];
    while (read_word(self, word, diag)) {
        int64_t *field = strcmp(word, "WIDTH") == 0    ? &self->width
                         : strcmp(word, "HEIGHT") == 0 ? &self->height
                         : strcmp(word, "DEPTH") == 0  ? &self->channels
                         : strcmp(word, "MAXVAL") == 0 ? &self->max_value
                                                       : NULL;
        if (strcmp(word, "ENDHDR") == 0)
            return true;
        if (strncmp(word, "CMYK", 4) == 0)
            return diag_fail(diag, "%s: is a CMYK PAM; export it as RGB", self->base.source.name);
        if (field && !read_number(self, field, diag))
            break;
    }
    return false;
}

static bool read_fields(struct netpbm_source *self, struct diag *diag)
{
    char magic[WORD_BYTES];
    self->kind = "Netpbm image";
    if (!read_word(self, magic, diag))
        return false;
    if (strlen(magic) != 2)
        return fail(self, "no blank after its signature", diag);
    self->is_plain = magic[1] <= '3';
    if (magic[1] == '7') {
        self->kind = "PAM";
        return read_pam_fields(self, diag);
    }
    self->channels = magic[1] == '3' || magic[1] == '6' ? 3 : 1;
    self->kind = self->channels == 3 ? "PPM" : "PGM";
    return read_number(self, &self->width, diag) && read_number(self, &self->height, diag) &&
           read_number(self, &self->max_value, diag);
}

static bool read_header(struct decoder *decoder, struct diag *diag)
{
    struct netpbm_source *self = (struct netpbm_source *)decoder;
    struct row_source *source = &decoder->source;
    if (!read_fields(self, diag))
        return false;
    if (self->width == 0 || self->height == 0)
        return fail(self, "it has no size", diag);
    if (self->channels < 1 || self->channels > 4)
        return fail(self, "DEPTH is not from 1 to 4", diag);
    if (self->max_value < 1 || self->max_value > UINT16_MAX)
        return fail(self, "MAXVAL is not from 1 to 65535", diag);
    if (!image_size_check(source->name, self->width, self->height, diag))
        return false;
    source->width = (int)self->width;
    source->height = (int)self->height;
    source->has_alpha = self->channels % 2 == 0;
    source->is_deep = self->max_value > UINT8_MAX;
    decoder->decoded_format =
        self->max_value == UINT8_MAX && self->channels >= 3 ? PIXEL_RGBA8 : PIXEL_RGBA16;
    self->row_bytes = (size_t)(self->width * self->channels) << source->is_deep;
    if (!input_check_size(decoder->input, (int64_t)self->row_bytes * self->height, diag))
        return false;
    self->stored = memory_alloc(DECODE_ROWS, self->row_bytes, diag);
    return self->stored != NULL;
}

static bool read_plain(struct netpbm_source *self, size_t bytes, struct diag *diag)
{
    for (uint8_t *out = self->stored; out < self->stored + bytes;) {
        int64_t sample;
        if (!read_number(self, &sample, diag))
            return false;
        if (sample > self->max_value)
            return fail(self, "a sample is past MAXVAL", diag);
        if (self->base.source.is_deep)
            *out++ = (uint8_t)(sample >> 8);
        *out++ = (uint8_t)sample;
    }
    return true;
}

/* Any layout, to PIXEL_RGBA16. */
static void widen_row(const struct netpbm_source *self, const uint8_t *stored, uint16_t *row)
{
    int channels = (int)self->channels, is_deep = self->base.source.is_deep;
    int most = (int)self->max_value;
    double scale = (double)UINT16_MAX / most;
    for (int x = 0; x < self->width; x++, row += 4) {
        uint16_t samples[4] = {0};
        for (int i = 0; i < channels; i++, stored += 1 + is_deep) {
            int sample = is_deep ? stored[0] << 8 | stored[1] : stored[0];
            samples[i] = (uint16_t)(min_int(sample, most) * scale + 0.5);
        }
        for (int i = 0; i < 3; i++)
            row[i] = samples[channels < 3 ? 0 : i];
        row[3] = channels % 2 ? UINT16_MAX : samples[channels - 1];
    }
}

static bool decode(struct decoder *decoder, uint8_t *const *rows, int count, struct diag *diag)
{
    struct netpbm_source *self = (struct netpbm_source *)decoder;
    size_t bytes = self->row_bytes * count;
    if (!(self->is_plain ? read_plain(self, bytes, diag)
                         : input_read(decoder->input, self->stored, bytes, diag)))
        return false;
    for (int i = 0; i < count; i++) {
        const uint8_t *stored = self->stored + self->row_bytes * i;
        if (decoder->decoded_format == PIXEL_RGBA16)
            widen_row(self, stored, (uint16_t *)rows[i]);
        else if (self->channels == 3)
            rgba_from_rgb(rows[i], stored, decoder->source.width);
        else
            memcpy(rows[i], stored, self->row_bytes);
    }
    return true;
}

static void release(struct decoder *decoder)
{
    free(((struct netpbm_source *)decoder)->stored);
}

bool netpbm_read_document(struct document *document, struct byte_input *input,
                          const struct read_request *request, struct diag *diag)
{
    static const struct decoder_type type = {sizeof(struct netpbm_source), read_header, decode,
                                             release};
    (void)request;
    return decoder_open(document, &type, input, diag);
}
