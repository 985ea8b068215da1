/* Animations and video: raw frames piped to ffmpeg. */
#include "app/export/ffmpeg.h"
#include "app/export/sink.h"
#include "app/export/webp.h"
#include "app/system/atomic_file.h"
#include "app/system/interrupt.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { DEFAULT_VIDEO_QUALITY = 80, BEST_QUALITY = 100 };

/* Players guess an untagged video's colour matrix from its size, so it is chosen and tagged. */
#define TO_VIDEO_COLORS "scale=out_color_matrix=bt709:flags=bicubic+accurate_rnd+full_chroma_int"
#define VIDEO_TAGS                                                                                 \
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"

typedef struct VideoSink {
    Sink base;
    const ExportPlan *plan;
    Ffmpeg encoder;
    AtomicFile file; /* not begun for a palette, which is the caller's */
} VideoSink;

/* An encoder's constant rate factor, which runs the other way from quality. */
static int rate_factor(const ExportPlan *plan, int best, int worst) {
    int quality = plan->quality ? plan->quality : DEFAULT_VIDEO_QUALITY;
    return worst - (worst - best) * quality / BEST_QUALITY;
}

static void add_mp4_options(Ffmpeg *encoder, const ExportPlan *plan) {
    uint8_t color[IMAGE_CHANNELS];
    plan_backdrop(plan, color);
    /* H.264 in 4:2:0, which is what browsers and phones play, has no odd sizes. */
    ffmpeg_add(encoder, "-vf pad=%d:%d:0:0:0x%02x%02x%02x," TO_VIDEO_COLORS,
               plan->width + plan->width % 2, plan->height + plan->height % 2, color[0], color[1],
               color[2]);
    ffmpeg_add(encoder, "-c:v libx264 -crf %d -pix_fmt yuv420p " VIDEO_TAGS,
               rate_factor(plan, 10, 45));
    ffmpeg_add(encoder, "-movflags +faststart -f mp4");
}

static void add_webm_options(Ffmpeg *encoder, const ExportPlan *plan) {
    ffmpeg_add(encoder,
               "-vf " TO_VIDEO_COLORS " -c:v libvpx-vp9 -crf %d -b:v 0 -cpu-used 4 -row-mt 1",
               rate_factor(plan, 10, 60));
    ffmpeg_add(encoder, "-pix_fmt %s " VIDEO_TAGS " -f webm",
               plan_is_transparent(plan) ? "yuva420p" : "yuv420p");
}

static bool is_lossy_webp(const ExportPlan *plan) {
    return plan->name.format == EXPORT_WEBP && plan->quality > 0 && plan->quality < BEST_QUALITY;
}

static void add_webp_options(Ffmpeg *encoder, const ExportPlan *plan) {
    /* When lossy, libwebp_anim keeps blocks that changed little, and so leaves stale squares in
     * glows. libwebp codes each frame whole, but has it laid over the last, which finish undoes. */
    if (is_lossy_webp(plan))
        ffmpeg_add(encoder, "-c:v libwebp -quality %d", plan->quality);
    else
        ffmpeg_add(encoder, "-c:v libwebp_anim -lossless 1");
    ffmpeg_add(encoder, "-pix_fmt bgra -loop 0 -f webp");
}

static void add_gif_options(Ffmpeg *encoder, const char *palette) {
    ffmpeg_add(encoder, "-f png_pipe -i");
    ffmpeg_add_path(encoder, palette);
    /* An ordered dither holds still from frame to frame, where error diffusion would crawl. */
    ffmpeg_add(encoder, "-lavfi paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif");
}

static void add_format_options(Ffmpeg *encoder, const ExportPlan *plan, const char *palette) {
    switch (plan->name.format) {
    case EXPORT_GIF: add_gif_options(encoder, palette); break;
    case EXPORT_WEBP: add_webp_options(encoder, plan); break;
    case EXPORT_MP4: add_mp4_options(encoder, plan); break;
    case EXPORT_WEBM: add_webm_options(encoder, plan); break;
    default:
        ffmpeg_add(encoder, "-pix_fmt %s -pred mixed -plays 0 -f apng",
                   plan_is_transparent(plan) ? "rgba" : "rgb24");
    }
}

static bool take(Sink *self, Image *frame, int64_t index, Failure *why) {
    (void)index;
    VideoSink *video = (VideoSink *)self;
    return sink_bleed(video->plan, frame, why) &&
           ffmpeg_write(&video->encoder, frame->pixels, image_bytes(frame), why);
}

static bool finish(Sink *self, Failure *why) {
    VideoSink *video = (VideoSink *)self;
    if (!ffmpeg_finish(&video->encoder, why) || interrupt_pending()) return false;
    if (!video->file.temporary) return true;
    struct stat written;
    if (stat(video->file.temporary, &written) != 0 || written.st_size == 0)
        return ffmpeg_blame(&video->encoder, "it wrote nothing", why);
    int error = is_lossy_webp(video->plan) ? webp_unblend_frames(video->file.temporary) : 0;
    return failure_check_write(why, video->plan->name.text, atomic_file_end(&video->file, error));
}

static void close_sink(Sink *self) {
    VideoSink *video = (VideoSink *)self;
    ffmpeg_close(&video->encoder);
    atomic_file_abandon(&video->file);
    free(video);
}

static VideoSink *create(const ExportPlan *plan, Failure *why) {
    VideoSink *video = sink_allocate(sizeof *video, why);
    if (!video) return NULL;
    video->base = (Sink){take, finish, close_sink, .any_order = false};
    video->plan = plan;
    video->encoder.product = plan->name.text;
    ffmpeg_add(&video->encoder,
               "ffmpeg -loglevel error -xerror -nostdin -y -f rawvideo -pixel_format rgba "
               "-video_size %dx%d -framerate %.9g -i pipe:0",
               plan->width, plan->height, plan->frames.rate);
    return video;
}

static Sink *start(VideoSink *video, const char *path, Failure *why) {
    ffmpeg_add_path(&video->encoder, path);
    if (ffmpeg_start(&video->encoder, why)) return &video->base;
    close_sink(&video->base);
    return NULL;
}

Sink *sink_open_video(const ExportPlan *plan, const char *palette, Failure *why) {
    VideoSink *video = create(plan, why);
    if (!video) return NULL;
    if (!failure_check_write(why, plan->name.text,
                             atomic_file_begin(&video->file, plan->name.text))) {
        close_sink(&video->base);
        return NULL;
    }
    add_format_options(&video->encoder, plan, palette);
    return start(video, video->file.temporary, why);
}

Sink *sink_open_palette(const ExportPlan *plan, const char *palette, Failure *why) {
    VideoSink *video = create(plan, why);
    if (!video) return NULL;
    ffmpeg_add(&video->encoder, "-vf palettegen -c:v png -f image2pipe");
    return start(video, palette, why);
}
