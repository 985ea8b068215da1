/* The sinks that pipe raw frames to ffmpeg: for animations and video, and for a GIF's palette. */
#include "app/export/sink.h"
#include "app/export/webp.h"
#include "app/system/atomic_file.h"
#include "app/system/interrupt.h"
#include "app/system/subprocess.h"

#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

enum { DEFAULT_VIDEO_QUALITY = 80, BEST_QUALITY = 100, MOST_WORDS = 64 };

/* Players guess an untagged video's colour matrix from its size, so it is chosen and tagged. */
#define TO_VIDEO_COLORS "scale=out_color_matrix=bt709:flags=bicubic+accurate_rnd+full_chroma_int"
#define VIDEO_TAGS                                                                                 \
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"

/* The words that ffmpeg is started with. They point into `text`. */
typedef struct CommandLine {
    char *words[MOST_WORDS + 1];
    char text[16384];
    size_t word_count, text_used;
    bool overflowed;
} CommandLine;

typedef struct VideoSink {
    Sink base;
    Subprocess ffmpeg;
    AtomicFile file; /* not begun for a palette, whose file belongs to export.c */
} VideoSink;

static void add_word(CommandLine *line, const char *prefix, const char *word, size_t length) {
    char *start = line->text + line->text_used;
    size_t room = sizeof line->text - line->text_used;
    size_t size = (size_t)snprintf(start, room, "%s%.*s", prefix, (int)length, word) + 1;
    line->overflowed |= size > room || line->word_count == MOST_WORDS;
    if (line->overflowed) return;
    line->words[line->word_count++] = start;
    line->text_used += size;
}

/* Adds options of our own, split at their spaces. */
__attribute__((format(printf, 2, 3))) static void add(CommandLine *line, const char *format, ...) {
    char options[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(options, sizeof options, format, values);
    va_end(values);
    for (const char *word = options; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        add_word(line, "", word, length);
        word += length;
    }
}

/* A path stays one word, and is never taken for an option or a protocol. */
static void add_path(CommandLine *line, const char *path) {
    add_word(line, "file:", path, strlen(path));
}

/* An encoder's constant rate factor, which runs the other way from quality. */
static int rate_factor(const ExportSettings *settings, int best, int worst) {
    int quality = settings->quality ? settings->quality : DEFAULT_VIDEO_QUALITY;
    return worst - (worst - best) * quality / BEST_QUALITY;
}

static void add_mp4_options(CommandLine *line, const ExportSettings *settings) {
    uint8_t color[IMAGE_CHANNELS];
    settings_backdrop(settings, color);
    /* H.264 in 4:2:0, which is what browsers and phones play, has no odd sizes. */
    add(line, "-vf pad=%d:%d:0:0:0x%02x%02x%02x," TO_VIDEO_COLORS,
        settings->width + settings->width % 2, settings->height + settings->height % 2, color[0],
        color[1], color[2]);
    add(line, "-c:v libx264 -crf %d -pix_fmt yuv420p " VIDEO_TAGS, rate_factor(settings, 10, 45));
    add(line, "-movflags +faststart -f mp4");
}

static bool is_lossy_webp(const ExportSettings *settings) {
    const int quality = settings->quality;
    return settings->name.format == EXPORT_WEBP && quality > 0 && quality < BEST_QUALITY;
}

static void add_format_options(CommandLine *line, const Sink *sink) {
    const ExportSettings *settings = sink->settings;
    const bool transparent = settings_are_transparent(settings);
    switch (settings->name.format) {
    case EXPORT_GIF:
        add(line, "-f png_pipe -i");
        add_path(line, sink->palette_path);
        /* An ordered dither holds still from frame to frame, where error diffusion would crawl. */
        add(line, "-lavfi paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif");
        break;
    case EXPORT_APNG:
        add(line, "-pix_fmt %s -pred mixed -plays 0 -f apng", transparent ? "rgba" : "rgb24");
        break;
    case EXPORT_WEBP:
        /* When lossy, libwebp_anim keeps blocks that changed little, which leaves stale squares in
         * glows. libwebp codes each frame whole but lays it over the last, which finish undoes. */
        if (is_lossy_webp(settings))
            add(line, "-c:v libwebp -quality %d", settings->quality);
        else
            add(line, "-c:v libwebp_anim -lossless 1");
        add(line, "-pix_fmt bgra -loop 0 -f webp");
        break;
    case EXPORT_MP4: add_mp4_options(line, settings); break;
    case EXPORT_WEBM:
        add(line, "-vf " TO_VIDEO_COLORS " -c:v libvpx-vp9 -crf %d -b:v 0 -cpu-used 4 -row-mt 1",
            rate_factor(settings, 10, 60));
        add(line, "-pix_fmt %s " VIDEO_TAGS " -f webm", transparent ? "yuva420p" : "yuv420p");
        break;
    case EXPORT_PNG:
    case EXPORT_RAW: break; /* these have sinks of their own */
    }
}

static bool start_ffmpeg(VideoSink *video, bool makes_palette, Failure *failure) {
    const ExportSettings *settings = video->base.settings;
    CommandLine line = {0};
    add(&line, "ffmpeg -loglevel error -xerror -nostdin -y -f rawvideo -pixel_format rgba");
    add(&line, "-video_size %dx%d -framerate %.9g -i pipe:0", settings->width, settings->height,
        settings->frames.rate);
    if (makes_palette)
        add(&line, "-vf palettegen -c:v png -f image2pipe");
    else
        add_format_options(&line, &video->base);
    add_path(&line, makes_palette ? video->base.palette_path : video->file.temporary);
    if (line.overflowed) return failure_set(failure, "cannot run ffmpeg: the path is too long");

    const int error = subprocess_start(&video->ffmpeg, line.words);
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
    return failure_check_write(failure, path, atomic_file_begin(&video->file, path)) &&
           start_ffmpeg(video, false, failure);
}

static bool open_palette(Sink *sink, Failure *failure) {
    return start_ffmpeg((VideoSink *)sink, true, failure);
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
