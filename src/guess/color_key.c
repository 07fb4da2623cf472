#include "guess/color_key.h"

#include "image/rgba8.h"

bool key_tally_add(struct key_tally *tally, const struct frame_rows *rows)
{
    struct rect rect = rows->frame->source;
    for (int y = rows->first; y < rows->end && !tally->is_ruled_out; y++) {
        const uint32_t *row = frame_row(rows, rows->albedo, y);
        bool has_corners = y == rect.y || y == rect.y + rect.height - 1;
        if (has_corners && (row[0] != KEY_MAGENTA || row[rect.width - 1] != KEY_MAGENTA)) {
            tally->is_ruled_out = true;
            break;
        }
        uint32_t differences = 0;
        for (int x = 0; x < rect.width; x++)
            differences |= row[x] ^ KEY_MAGENTA;
        tally->has_art |= differences != 0;
        tally->is_ruled_out = byte_of(differences, 3) != 0;
    }
    return !tally->is_ruled_out;
}

bool key_tally_is_keyed(const struct key_tally *tally)
{
    return !tally->is_ruled_out && tally->has_art;
}
