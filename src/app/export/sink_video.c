/* The sinks that pipe raw frames to ffmpeg: for animations and video, and for a GIF's palette. */
#include "app/export/sink.h"
#include "app/export/webp.h"
#include "app/system/atomic_file.h"
#include "app/system/interrupt.h"
#include "app/system/subprocess.h"

#include <string.h>
#include <sys/stat.h>

enum { DEFAULT_VIDEO_QUALITY = 80, BEST_QUALITY = 100 };

/* The command line has room for twice OPTIONS_BYTES, and each word takes at least two of those. */
enum { OPTIONS_BYTES = 512, MOST_WORDS = OPTIONS_BYTES + 2 };

/* Players guess an untagged video's colour matrix from its size, so it is chosen and tagged. */
#define TO_VIDEO_COLORS "scale=out_color_matrix=bt709:flags=bicubic+accurate_rnd+full_chroma_int"
#define VIDEO_TAGS                                                                                 \
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"
#define WEBP_OUTPUT "-pix_fmt bgra -loop 0 -f webp"

typedef struct VideoSink {
    Sink base;
    Subprocess ffmpeg;
    AtomicFile file; /* not begun for a palette, whose file belongs to export.c */
} VideoSink;

/* An encoder's constant rate factor, which runs the other way from quality. */
static int rate_factor(const ExportSettings *settings, int best, int worst) {
    int quality = settings->quality ? settings->quality : DEFAULT_VIDEO_QUALITY;
    return worst - (worst - best) * quality / BEST_QUALITY;
}

static void write_mp4_options(const ExportSettings *settings, char options[OPTIONS_BYTES]) {
    uint8_t color[IMAGE_CHANNELS];
    settings_backdrop(settings, color);
    /* H.264 in 4:2:0, which is what browsers and phones play, has no odd sizes. */
    snprintf(options, OPTIONS_BYTES,
             "-vf pad=%d:%d:0:0:0x%02x%02x%02x," TO_VIDEO_COLORS " -c:v libx264 -crf %d "
             "-pix_fmt yuv420p " VIDEO_TAGS " -movflags +faststart -f mp4",
             settings->width + settings->width % 2, settings->height + settings->height % 2,
             color[0], color[1], color[2], rate_factor(settings, 10, 45));
}

static bool is_lossy_webp(const ExportSettings *settings) {
    const int quality = settings->quality;
    return settings->name.format == EXPORT_WEBP && quality > 0 && quality < BEST_QUALITY;
}

/* Gives the options, which it may write in `buffer`. The word PALETTE stands for that file. */
static const char *format_options(const ExportSettings *settings, char buffer[OPTIONS_BYTES]) {
    const bool transparent = settings_are_transparent(settings);
    switch (settings->name.format) {
    case EXPORT_GIF:
        /* An ordered dither holds still from frame to frame, where error diffusion would crawl. */
        return "-f png_pipe -i PALETTE -lavfi paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif";
    case EXPORT_APNG:
        snprintf(buffer, OPTIONS_BYTES, "-pix_fmt %s -pred mixed -plays 0 -f apng",
                 transparent ? "rgba" : "rgb24");
        break;
    case EXPORT_WEBP:
        /* When lossy, libwebp_anim keeps blocks that changed little, which leaves stale squares in
         * glows. libwebp codes each frame whole but lays it over the last, which finish undoes. */
        if (!is_lossy_webp(settings)) return "-c:v libwebp_anim -lossless 1 " WEBP_OUTPUT;
        snprintf(buffer, OPTIONS_BYTES, "-c:v libwebp -quality %d " WEBP_OUTPUT, settings->quality);
        break;
    case EXPORT_MP4: write_mp4_options(settings, buffer); break;
    case EXPORT_WEBM:
        snprintf(buffer, OPTIONS_BYTES,
                 "-vf " TO_VIDEO_COLORS " -c:v libvpx-vp9 -crf %d -b:v 0 -cpu-used 4 -row-mt 1 "
                 "-pix_fmt %s " VIDEO_TAGS " -f webm",
                 rate_factor(settings, 10, 60), transparent ? "yuva420p" : "yuv420p");
        break;
    case EXPORT_PNG:
    case EXPORT_RAW: return ""; /* these have sinks of their own */
    }
    return buffer;
}

/* The options are split at their spaces. A path stays one word, and "file:" keeps it from being
 * taken for an option or a protocol. Both files exist, so their paths fit. */
static bool start_ffmpeg(Sink *sink, const char *options, const char *path, Failure *failure) {
    const ExportSettings *settings = sink->settings;
    char line[2 * OPTIONS_BYTES], palette[FILE_PATH_BYTES], output[FILE_PATH_BYTES];
    snprintf(line, sizeof line,
             "ffmpeg -loglevel error -xerror -nostdin -y -f rawvideo -pixel_format rgba "
             "-video_size %dx%d -framerate %.9g -i pipe:0 %s",
             settings->width, settings->height, settings->frames.rate, options);
    if (sink->palette_path) snprintf(palette, sizeof palette, "file:%s", sink->palette_path);
    snprintf(output, sizeof output, "file:%s", path);
    char *words[MOST_WORDS] = {0}, **next = words, *rest;
    for (char *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        *next++ = strcmp(word, "PALETTE") == 0 ? palette : word;
    *next = output;

    const int error = subprocess_start(&((VideoSink *)sink)->ffmpeg, words);
    if (error != SUBPROCESS_NOT_FOUND)
        return !error || failure_set(failure, "cannot run ffmpeg: %s", strerror(error));
    failure->hint = "install ffmpeg, or write PNG frames, as in -o frames/%04d.png";
    return failure_set(failure, "this format needs the ffmpeg program, which is not on the PATH");
}

static bool blame_ffmpeg(const Sink *sink, const char *cause, Failure *failure) {
    const char *path = sink->settings->name.text;
    return failure_set(failure, "cannot write %.300s: ffmpeg failed: %s", path, cause);
}

static bool wait_for_ffmpeg(Sink *sink, bool took_every_frame, Failure *failure) {
    SubprocessEnd end = subprocess_wait(&((VideoSink *)sink)->ffmpeg);
    /* Some releases exit with 0 after failing to write the end of the file. */
    if (took_every_frame && !end.status && !end.signal && !strstr(end.printed, "Error"))
        return true;
    if (*end.printed) return blame_ffmpeg(sink, end.printed, failure);
    if (end.signal) return blame_ffmpeg(sink, end.signal, failure);
    if (!end.status) return blame_ffmpeg(sink, "it ended before the last frame", failure);
    snprintf(end.printed, sizeof end.printed, "it ended with status %d", end.status);
    return blame_ffmpeg(sink, end.printed, failure);
}

static bool open_video(Sink *sink, Failure *failure) {
    VideoSink *video = (VideoSink *)sink;
    const char *path = sink->settings->name.text;
    char buffer[OPTIONS_BYTES];
    return failure_check_write(failure, path, atomic_file_begin(&video->file, path)) &&
           start_ffmpeg(sink, format_options(sink->settings, buffer), video->file.temporary,
                        failure);
}

static bool open_palette(Sink *sink, Failure *failure) {
    return start_ffmpeg(sink, "-vf palettegen -c:v png -f image2pipe", sink->palette_path, failure);
}

static bool take(Sink *sink, Image *frame, int64_t index, Failure *failure) {
    (void)index;
    if (!sink_bleed(sink, frame, failure)) return false;
    const int input = ((VideoSink *)sink)->ffmpeg.input;
    return interrupt_aware_write(input, frame->pixels, image_bytes(frame)) == 0 ||
           wait_for_ffmpeg(sink, false, failure);
}

static bool finish(Sink *sink, Failure *failure) {
    AtomicFile *file = &((VideoSink *)sink)->file;
    if (!wait_for_ffmpeg(sink, true, failure) || interrupt_pending()) return false;
    if (!file->temporary) return true;
    struct stat written;
    if (stat(file->temporary, &written) != 0 || written.st_size == 0)
        return blame_ffmpeg(sink, "it wrote nothing", failure);
    const int error = is_lossy_webp(sink->settings) ? webp_unblend_frames(file->temporary) : 0;
    return failure_check_write(failure, sink->settings->name.text, atomic_file_end(file, error));
}

static void close_sink(Sink *sink) {
    VideoSink *video = (VideoSink *)sink;
    subprocess_close(&video->ffmpeg);
    atomic_file_abandon(&video->file);
}

const SinkKind video_sink = {sizeof(VideoSink), open_video, take, finish, .close = close_sink};
const SinkKind palette_sink = {sizeof(VideoSink), open_palette, take, finish, .close = close_sink};
