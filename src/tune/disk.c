/* The page's view of the disk: what has changed there, and saving. */
#include <string.h>

#include "tune/tuner.h"

/* A file that holds no preset, as while an editor writes it, is a state like any other. */
static struct look_state read_state(struct look_file *file)
{
    struct look_state state;
    look_file_read(file, &state, &(struct diag){0});
    return state;
}

/* Ends the reply with a FileState in page/saving.js. */
static bool write_state(FILE *reply, struct look_file *file, struct diag *diag)
{
    struct look_state state = read_state(file);
    fprintf(reply, "\"file\":{\"stamp\":\"%s\",\"preset\":", state.stamp);
    bool ok = look_write_json(reply, state.preset, diag);
    fputs("}}", reply);
    cJSON_Delete(state.preset);
    return ok;
}

bool answer_status(void *context, const struct request *request, FILE *reply, struct diag *diag)
{
    (void)request;
    struct tuner *tuner = context;
    subjects_notice_changes(&tuner->subjects);
    fprintf(reply, "{\"revision\":%d,", tuner->subjects.revision);
    return write_state(reply, &tuner->file, diag);
}

bool answer_save(void *context, const struct request *request, FILE *reply, struct diag *diag)
{
    struct look_file *file = &((struct tuner *)context)->file;
    if (!file->path)
        return diag_fail(diag, "there is no file to save to; start the tuner with -o look.json");
    struct preset *preset = look_file_load(file, request->body, diag);
    struct look_state state = read_state(file);
    bool loses_nothing =
        !*state.stamp || strcmp(state.stamp, request_argument(request, "replaces")) == 0;
    bool ok = preset && (!loses_nothing || look_file_write(file, request->body, diag));
    cJSON_Delete(state.preset);
    preset_free(preset);
    fprintf(reply, "{\"isSaved\":%s,", loses_nothing ? "true" : "false");
    return ok && write_state(reply, file, diag);
}
