/* The sinks of the formats that ffmpeg writes: for animations and video, and for the passes that
 * count a GIF's colours and choose its palette. */
#include "app/export/ffmpeg.h"
#include "app/export/webp.h"
#include "app/system/files/atomic_file.h"
#include "app/system/interrupt.h"

#include <sys/stat.h>

enum { DEFAULT_VIDEO_QUALITY = 80 };

/* Players guess an untagged video's colour matrix from its size, so it is chosen and tagged. From
 * ffmpeg 7 on the tags come from the frames, and before that from the options. */
#define TO_VIDEO_COLORS                                                                            \
    "scale=out_color_matrix=bt709:flags=bicubic+accurate_rnd+full_chroma_int,"                     \
    "setparams=color_primaries=bt709:color_trc=iec61966-2-1"
#define VIDEO_TAGS                                                                                 \
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"
#define USE_PALETTE "-f png_pipe -i PALETTE -lavfi paletteuse=dither="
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

static void write_mp4_options(const ExportSettings *settings, char options[FFMPEG_OPTIONS_BYTES]) {
    uint8_t color[IMAGE_CHANNELS];
    settings_backdrop(settings, color);
    /* H.264 in 4:2:0, which is what browsers and phones play, has no odd sizes. */
    snprintf(options, FFMPEG_OPTIONS_BYTES,
             "-vf pad=%d:%d:0:0:0x%02x%02x%02x," TO_VIDEO_COLORS " -c:v libx264 -crf %d "
             "-pix_fmt yuv420p " VIDEO_TAGS " -movflags +faststart -f mp4",
             settings->width + settings->width % 2, settings->height + settings->height % 2,
             color[0], color[1], color[2], rate_factor(settings, 10, 45));
}

/* Whether it is a GIF with so few colours that they are its palette. */
static bool keeps_colors(const Sink *sink) {
    return sink->settings->name.format == EXPORT_GIF && !sink->colors->overflows;
}

static void write_gif_options(const Sink *sink, char options[FFMPEG_OPTIONS_BYTES]) {
    /* An ordered dither holds still from frame to frame, where error diffusion would crawl. Any
     * dither would break up the flat squares of pixel art. */
    const bool is_pixel_art = pixel_art_is_used(&sink->settings->look.art);
    const char *dither = is_pixel_art ? USE_PALETTE "none" : USE_PALETTE "bayer:bayer_scale=4";
    /* When ffmpeg crops a transparent frame, it cuts off pixels at the edges of what is drawn. */
    snprintf(options, FFMPEG_OPTIONS_BYTES, "%s %s -loop 0 -f gif",
             keeps_colors(sink) ? "" : dither,
             settings_are_transparent(sink->settings) ? "-gifflags 0" : "");
}

/* Gives the options, which it may write in `buffer`. */
static const char *format_options(const Sink *sink, char buffer[FFMPEG_OPTIONS_BYTES]) {
    const ExportSettings *settings = sink->settings;
    const bool transparent = settings_are_transparent(settings);
    switch (settings->name.format) {
    case EXPORT_GIF: write_gif_options(sink, buffer); break;
    case EXPORT_APNG:
        snprintf(buffer, FFMPEG_OPTIONS_BYTES, "-pix_fmt %s -pred mixed -plays 0 -f apng",
                 transparent ? "rgba" : "rgb24");
        break;
    case EXPORT_WEBP:
        /* When lossy, libwebp_anim keeps blocks that changed little, which leaves stale squares in
         * glows. libwebp codes each frame whole but lays it over the last, which finish undoes. */
        if (!settings_are_lossy_webp(settings)) return "-c:v libwebp_anim -lossless 1 " WEBP_OUTPUT;
        snprintf(buffer, FFMPEG_OPTIONS_BYTES, "-c:v libwebp -quality %d " WEBP_OUTPUT,
                 settings->quality);
        break;
    case EXPORT_MP4: write_mp4_options(settings, buffer); break;
    case EXPORT_WEBM:
        snprintf(buffer, FFMPEG_OPTIONS_BYTES,
                 "-vf " TO_VIDEO_COLORS " -c:v libvpx-vp9 -crf %d -b:v 0 -cpu-used 4 -row-mt 1 "
                 "-pix_fmt %s " VIDEO_TAGS " -f webm",
                 rate_factor(settings, 10, 60), transparent ? "yuva420p" : "yuv420p");
        break;
    case EXPORT_PNG:
    case EXPORT_RAW: return ""; /* these have sinks of their own */
    }
    return buffer;
}

static bool open_video(Sink *sink, Failure *failure) {
    VideoSink *video = (VideoSink *)sink;
    const ExportSettings *settings = sink->settings;
    const char *path = settings->name.text;
    if (!failure_check_write(failure, path, atomic_file_begin(&video->file, path))) return false;
    /* A GIF's encoders were looked for before its colours were counted. */
    if (settings->name.format != EXPORT_GIF && !ffmpeg_check_encoders(settings, failure))
        return false;
    char buffer[FFMPEG_OPTIONS_BYTES];
    const FfmpegJob job = {keeps_colors(sink) ? "pal8" : "rgba", format_options(sink, buffer),
                           sink->palette_path, video->file.temporary};
    return ffmpeg_start(&video->ffmpeg, settings, &job, failure);
}

static bool open_palette(Sink *sink, Failure *failure) {
    const FfmpegJob job = {"rgba", "-vf palettegen -c:v png -f image2pipe", NULL,
                           sink->palette_path};
    return ffmpeg_start(&((VideoSink *)sink)->ffmpeg, sink->settings, &job, failure);
}

static bool send(Sink *sink, const void *bytes, size_t size, Failure *failure) {
    Subprocess *ffmpeg = &((VideoSink *)sink)->ffmpeg;
    return interrupt_aware_write(ffmpeg->input, bytes, size) == 0 ||
           ffmpeg_wait(ffmpeg, sink->settings, false, failure);
}

static bool take(Sink *sink, Image *frame, int64_t index, Failure *failure) {
    (void)index;
    if (keeps_colors(sink))
        return send(sink, frame->pixels, gif_palette_index(sink->colors, frame), failure) &&
               send(sink, sink->colors->colors, GIF_PALETTE_BYTES, failure);
    return sink_bleed(sink, frame, failure) &&
           send(sink, frame->pixels, image_bytes(frame), failure);
}

/* Where ffmpeg lays each frame over the last, the file is edited so that it does not. */
static int separate_frames(const ExportSettings *settings, const char *path) {
    if (settings_are_lossy_webp(settings)) return webp_unblend_frames(path);
    const bool is_gif = settings->name.format == EXPORT_GIF;
    return is_gif && settings_are_transparent(settings) ? gif_clear_frames(path) : 0;
}

static bool finish(Sink *sink, Failure *failure) {
    VideoSink *video = (VideoSink *)sink;
    const ExportSettings *settings = sink->settings;
    if (!ffmpeg_wait(&video->ffmpeg, settings, true, failure) || interrupt_pending()) return false;
    if (!video->file.temporary) return true;
    struct stat written;
    if (stat(video->file.temporary, &written) != 0 || written.st_size == 0)
        return ffmpeg_blame(settings, "it wrote nothing", failure);
    const int error = separate_frames(settings, video->file.temporary);
    return failure_check_write(failure, settings->name.text, atomic_file_end(&video->file, error));
}

static void close_sink(Sink *sink) {
    VideoSink *video = (VideoSink *)sink;
    subprocess_close(&video->ffmpeg);
    atomic_file_abandon(&video->file);
}

static bool open_census(Sink *sink, Failure *failure) {
    gif_palette_begin(sink->colors);
    return ffmpeg_check_encoders(sink->settings, failure);
}

static bool count_colors(Sink *sink, Image *frame, int64_t index, Failure *failure) {
    (void)index;
    (void)failure;
    gif_palette_add(sink->colors, frame);
    return true;
}

static bool has_counted_enough(const Sink *sink) {
    return sink->colors->overflows;
}

const SinkKind video_sink = {sizeof(VideoSink), open_video, take, finish, .close = close_sink};
const SinkKind palette_sink = {sizeof(VideoSink), open_palette, take, finish, .close = close_sink};
const SinkKind census_sink = {sizeof(Sink), open_census, count_colors,
                              .has_enough = has_counted_enough};
