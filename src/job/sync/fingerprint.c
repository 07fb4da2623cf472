#include "job/sync/fingerprint.h"

#include <stdlib.h>

#include "base/os/buffer.h"
#include "job/sync/stamp.h"

bool fingerprint_preset(uint64_t *sum, const struct preset *preset, struct diag *diag)
{
    struct buffer text;
    if (!buffer_open(&text, diag))
        return false;
    preset_write(preset, text.stream, diag);
    if (!buffer_close(&text, diag))
        return false;
    *sum = checksum_text(*sum, text.bytes);
    free(text.bytes);
    return true;
}

uint64_t fingerprint_options(const struct plan *plan, const struct frame_request *frames)
{
    const struct look_request *request = &plan->request;
    const double numbers[] = {request->steps, request->art, frames->fps, plan->destination->format,
                              plan->destination->is_folder};
    uint64_t sum = checksum_bytes(checksum_text(0, CELBAKE_VERSION), numbers, sizeof numbers);
    for (int i = 0; i < request->range_count; i++)
        sum = checksum_text(sum, request->ranges[i]);
    for (int role = 0; role < MAP_ROLE_COUNT; role++)
        sum = checksum_text(sum, plan->choices->request.layers[role]);
    return checksum_text(sum, frames->tag);
}

uint64_t fingerprint_page(uint64_t sum, const struct job_page *page)
{
    const struct input *input = &page->input;
    const unsigned facts[] = {input->normal_was_discovered, input->depth_is_height, input->found,
                              input->request.maps, (unsigned)input->page};
    return checksum_bytes(sum, facts, sizeof facts);
}
