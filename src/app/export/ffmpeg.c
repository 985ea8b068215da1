#include "app/export/ffmpeg.h"

#include <string.h>

/* The command line has room for twice the options, and each word takes at least two bytes. */
enum { MOST_WORDS = FFMPEG_OPTIONS_BYTES + 2 };

static bool start(Subprocess *ffmpeg, char *const *words, Failure *failure) {
    const int error = subprocess_start(ffmpeg, words);
    if (error != SUBPROCESS_NOT_FOUND)
        return !error || failure_set(failure, "cannot run ffmpeg: %s", strerror(error));
    failure->hint = "install ffmpeg, or write PNG frames, as in -o frames/%04d.png";
    return failure_set(failure, "this format needs the ffmpeg program, which is not on the PATH");
}

/* A path stays one word, and "file:" keeps it from being taken for an option or a protocol. */
bool ffmpeg_start(Subprocess *ffmpeg, const ExportSettings *settings, const FfmpegJob *job,
                  Failure *failure) {
    char line[2 * FFMPEG_OPTIONS_BYTES], palette[FILE_PATH_BYTES], output[FILE_PATH_BYTES];
    snprintf(line, sizeof line,
             "ffmpeg -loglevel error -xerror -nostdin -y -f rawvideo -pixel_format %s "
             "-video_size %dx%d -framerate %.9g -i pipe:0 %s",
             job->pixel_format, settings->width, settings->height, settings->frames.rate,
             job->options);
    if (job->palette_path) snprintf(palette, sizeof palette, "file:%s", job->palette_path);
    snprintf(output, sizeof output, "file:%s", job->output_path);
    char *words[MOST_WORDS] = {0}, **next = words, *rest;
    for (char *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        *next++ = strcmp(word, "PALETTE") == 0 ? palette : word;
    *next = output;
    return start(ffmpeg, words, failure);
}

bool ffmpeg_blame(const ExportSettings *settings, const char *cause, Failure *failure) {
    return failure_set(failure, "cannot write %.300s: ffmpeg failed: %s", settings->name.text,
                       cause);
}

bool ffmpeg_wait(Subprocess *ffmpeg, const ExportSettings *settings, bool took_every_frame,
                 Failure *failure) {
    SubprocessEnd end = subprocess_wait(ffmpeg);
    /* Some releases exit with 0 after failing to write the end of the file. */
    if (took_every_frame && !end.status && !end.signal && !strstr(end.printed, "Error"))
        return true;
    if (*end.printed) return ffmpeg_blame(settings, end.printed, failure);
    if (end.signal) return ffmpeg_blame(settings, end.signal, failure);
    if (!end.status) return ffmpeg_blame(settings, "it ended before the last frame", failure);
    snprintf(end.printed, sizeof end.printed, "it ended with status %d", end.status);
    return ffmpeg_blame(settings, end.printed, failure);
}

/* ---- Encoders -------------------------------------------------------------------------------- */

typedef struct FormatNeeds {
    ExportFormat format;
    const char *encoders[2];
    bool is_video, has_alpha;
    const char *offer;
} FormatNeeds;

/* In the order in which they stand in for one another. A GIF's palette is a PNG file. */
static const FormatNeeds formats[] = {
    {EXPORT_MP4, {"libx264"}, true, false, "this ffmpeg can write an .mp4"},
    {EXPORT_WEBM, {"libvpx-vp9"}, true, true, "this ffmpeg can write a .webm"},
    {EXPORT_APNG, {"apng"}, false, true, "this ffmpeg can write an .apng, which is lossless"},
    {EXPORT_WEBP, {"libwebp_anim", "libwebp"}, false, true, "this ffmpeg can write a .webp"},
    {EXPORT_GIF, {"gif", "png"}, false, true, "this ffmpeg can write a .gif"}};

enum { FORMAT_COUNT = sizeof formats / sizeof *formats, LINE_BYTES = 256 };

/* A line of the list is six letters of flags, a name, and then a description. */
static bool lists_encoder(FILE *list, const char *wanted) {
    char line[LINE_BYTES], name[LINE_BYTES];
    rewind(list);
    while (fgets(line, sizeof line, list)) {
        if (sscanf(line, "%*s %255s", name) == 1 && strcmp(name, wanted) == 0) return true;
    }
    return false;
}

/* NULL if none is missing. */
static const char *missing_encoder(FILE *list, const FormatNeeds *needs) {
    for (int i = 0; i < 2 && needs->encoders[i]; i++) {
        if (!lists_encoder(list, needs->encoders[i])) return needs->encoders[i];
    }
    return NULL;
}

/* A video is offered for a video and an animation for an animation, if there is one. */
static const char *offer_another(FILE *list, const FormatNeeds *wanted, bool is_transparent) {
    const char *offer = NULL;
    for (const FormatNeeds *other = formats; other < formats + FORMAT_COUNT; other++) {
        if (missing_encoder(list, other) || (is_transparent && !other->has_alpha)) continue;
        if (other->is_video == wanted->is_video) return other->offer;
        if (!offer) offer = other->offer;
    }
    return offer ? offer : "write PNG frames, as in -o frames/%04d.png";
}

/* A list starts with a key to its flags, such as "V..... = Video". A full disk may cut it short. */
static bool is_whole_list(FILE *list) {
    return lists_encoder(list, "=") && fseek(list, -1, SEEK_END) == 0 && getc(list) == '\n';
}

/* Without a whole list, the export itself has to show what this ffmpeg can do. */
static bool check_list(FILE *list, const ExportSettings *settings, Failure *failure) {
    if (!is_whole_list(list)) return true;
    for (const FormatNeeds *needs = formats; needs < formats + FORMAT_COUNT; needs++) {
        const char *missing =
            needs->format == settings->name.format ? missing_encoder(list, needs) : NULL;
        if (!missing) continue;
        failure->hint = offer_another(list, needs, settings_are_transparent(settings));
        return failure_set(failure, "cannot write %.300s: ffmpeg was built without the %s encoder",
                           settings->name.text, missing);
    }
    return true;
}

bool ffmpeg_check_encoders(const ExportSettings *settings, Failure *failure) {
    char *const words[] = {(char[]){"ffmpeg"}, (char[]){"-hide_banner"}, (char[]){"-encoders"},
                           NULL};
    Subprocess ffmpeg;
    const bool has_them = start(&ffmpeg, words, failure) &&
                          ffmpeg_wait(&ffmpeg, settings, true, failure) &&
                          check_list(ffmpeg.log, settings, failure);
    subprocess_close(&ffmpeg);
    return has_them;
}
