#include "app/cli/commands/render/render_settings.h"

#include "app/system/os.h"
#include "render/view/framing.h"

/* ---- The picture ----------------------------------------------------------------------------- */

static ExitStatus read_background(const FlagValue *values, ExportSettings *settings) {
    const FlagValue *background = &values[BACKGROUND];
    bool transparent = background->given && (background->is_word || background->color.alpha == 0);
    if (background->given && !transparent && background->color.alpha < 1)
        return say_error(EXIT_BAD_USAGE, "--background must be opaque, or the word transparent");
    if (values[ALPHA].given && !transparent)
        return say_error(EXIT_BAD_USAGE, "--alpha needs --background transparent");
    if (transparent && settings->name.format == EXPORT_MP4) {
        say_error(EXIT_BAD_USAGE, "an .mp4 cannot be transparent");
        say_hint("a .webm, .webp or .apng can");
        return EXIT_BAD_USAGE;
    }
    settings->look.cut_out = transparent && settings->name.format == EXPORT_GIF;
    settings->look.backdrop = transparent ? MOTE_GL_BACKDROP_NONE : MOTE_GL_BACKDROP_COLOR;
    settings->look.background = background->color;
    settings->look.premultiplied = values[ALPHA].word == ALPHA_PREMULTIPLIED;
    return EXIT_DONE;
}

static ExitStatus check_format(const FlagValue *values, const FileName *name) {
    ExportFormat format = name->format;
    if (values[SHEET].given && (format != EXPORT_PNG || name->is_numbered))
        return say_error(EXIT_BAD_USAGE, "--sheet writes one .png, as in -o sheet.png");
    if (values[PADDING].given && !values[SHEET].given)
        return say_error(EXIT_BAD_USAGE, "--padding needs --sheet");
    if (values[QUALITY].given && format != EXPORT_WEBP && format != EXPORT_MP4 &&
        format != EXPORT_WEBM)
        return say_error(EXIT_BAD_USAGE, "--quality is only for .webp, .mp4 and .webm");
    if (format == EXPORT_RAW && os_is_terminal(stdout))
        return say_error(EXIT_BAD_USAGE, "-o - writes raw pixels: send them to a pipe or a file");
    return EXIT_DONE;
}

ExitStatus render_read_picture(const FlagValue *values, const char *output_name,
                               ExportSettings *settings) {
    *settings = (ExportSettings){.look = {.precise = true, .contain_bloom = values[SHEET].given},
                                 .quality = (int)values[QUALITY].whole,
                                 .loops = values[LOOP].given};
    const char *mistake = file_name_parse(&settings->name, output_name);
    if (mistake) return say_error(EXIT_BAD_USAGE, "cannot write '%s': %s", output_name, mistake);
    ExitStatus status = check_format(values, &settings->name);
    if (status == EXIT_DONE) status = read_background(values, settings);
    return status;
}

/* ---- The frames ------------------------------------------------------------------------------ */

/* A GIF's delays are hundredths of a second, and browsers play a delay of 1 as 10. */
static const double fastest_gif = 50;

static ExitStatus check_loop(const mote_effect *effect, double length, double frame_rate) {
    mote_loop_fit fit = {0};
    mote_status status = mote_loop_check(effect, length, frame_rate, &fit);
    if (status != MOTE_ERROR_LOOP) return say_failure(mote_effect_settings(effect)->name, status);
    say_error(EXIT_BAD_USAGE, "cannot loop in %.9g seconds: %s%s %s", length,
              fit.emitter ? "emitter " : "the length", fit.emitter ? fit.emitter : "", fit.reason);
    if (fit.nearest > 0) say_hint("the nearest length that fits is --loop %.9g", fit.nearest);
    return EXIT_BAD_USAGE;
}

static ExitStatus read_one_frame(const FlagValue *values, double default_time,
                                 ExportSettings *settings) {
    const char *why_one = values[TIME].given ? "--time gives" : "this name holds";
    if (values[FROM].given || values[TO].given || values[SHEET].given) {
        say_error(EXIT_BAD_USAGE, "%s one frame, so it cannot go with %s", why_one,
                  values[SHEET].given ? "--sheet" : "--from or --to");
        if (!values[TIME].given)
            say_hint("use --time for one frame, or --sheet or a name like out/%%04d.png for many");
        return EXIT_BAD_USAGE;
    }
    if (settings->name.is_numbered)
        return say_error(EXIT_BAD_USAGE, "--time gives one frame, so the name needs no number");
    double time = values[TIME].given ? values[TIME].number : default_time;
    settings->frames = (FrameRange){.start = time, .rate = values[FPS].number, .count = 1};
    return EXIT_DONE;
}

static ExitStatus read_sheet_range(const FlagValue *values, double from, double to,
                                   ExportSettings *settings) {
    int64_t cells = (int64_t)settings->columns * settings->rows;
    if (!values[FPS].given) {
        settings->frames = (FrameRange){from, (double)cells / (to - from), 0, cells};
        return EXIT_DONE;
    }
    settings->frames = frames_between(from, to, values[FPS].number);
    if (!values[TO].given && !settings->loops) settings->frames.count = cells;
    if (settings->frames.count <= cells) return EXIT_DONE;
    say_error(EXIT_BAD_USAGE, "%lld frames do not fit in the %lld cells of the sheet",
              (long long)settings->frames.count, (long long)cells);
    say_hint("without --fps, the frames are spread over the cells");
    return EXIT_BAD_USAGE;
}

static double frame_rate_of(const FlagValue *values, ExportFormat format) {
    double rate = values[FPS].number;
    if (format != EXPORT_GIF || rate <= fastest_gif) return rate;
    say_warning("a .gif plays at most %g frames a second, so that is its rate", fastest_gif);
    return fastest_gif;
}

static ExitStatus read_range(const FlagValue *values, double duration, ExportSettings *settings) {
    double from = values[FROM].number;
    double to = settings->loops ? from + values[LOOP].number : duration;
    if (values[TO].given) to = values[TO].number;
    bool cells_decide = settings->columns > 0 && values[FPS].given && !values[TO].given;
    if (to <= from && !cells_decide) {
        return say_error(EXIT_BAD_USAGE, "--from %.9g is not before %s %.9g", from,
                         values[TO].given ? "--to" : "the end of the effect, at", to);
    }
    ExitStatus status = EXIT_DONE;
    if (settings->columns > 0)
        status = read_sheet_range(values, from, to, settings);
    else
        settings->frames = frames_between(from, to, frame_rate_of(values, settings->name.format));
    if (status != EXIT_DONE) return status;
    if (settings->frames.count == 0) {
        return say_error(EXIT_BAD_USAGE, "at %.9g frames a second, none falls from %.9g to %.9g",
                         settings->frames.rate, from, to);
    }
    if (!(frames_time(&settings->frames, settings->frames.count - 1) <= LIMIT_NUMBER))
        return say_error(EXIT_BAD_USAGE, "the last frame is past the limit of %g seconds",
                         LIMIT_NUMBER);
    return EXIT_DONE;
}

ExitStatus render_read_frames(const FlagValue *values, const mote_effect *effect,
                              ExportSettings *settings) {
    const double duration = mote_effect_settings(effect)->duration;
    /* One frame shows the effect at its fullest, as far as its settings tell. */
    const double fullest = duration / (mote_effect_settings(effect)->endless ? 2 : 4);
    bool holds_one =
        settings->name.format == EXPORT_PNG && !settings->name.is_numbered && !settings->columns;
    bool is_one = holds_one || values[TIME].given;
    ExitStatus status =
        is_one ? read_one_frame(values, fullest, settings) : read_range(values, duration, settings);
    if (status != EXIT_DONE || !settings->loops) return status;
    bool any_rate = is_one || (settings->columns > 0 && !values[FPS].given);
    return check_loop(effect, values[LOOP].number, any_rate ? 0 : settings->frames.rate);
}

/* ---- The view -------------------------------------------------------------------------------- */

/* Neither the look nor the camera depends on the range, so that any part matches the whole. The one
 * exception is a fit of everything, which must also hold frames past the end of the timeline. */
void render_choose_view(const FlagValue *values, const mote_effect *effect,
                        const mote_instance_options *options, ExportSettings *settings) {
    const mote_settings *effect_settings = mote_effect_settings(effect);
    settings->look.hdr = effect_settings->hdr;
    settings->look.bloom = effect_settings->bloom;
    settings->look.exposure = effect_settings->exposure;
    settings->look.light = effect_settings->light;
    settings->look.has_solids = mote_gl_look_defaults(effect_settings).has_solids;
    if (!values[BACKGROUND].given) settings->look.background = effect_settings->background;

    bool is_sheet = settings->columns > 0;
    bool fit_all = values[FIT].given ? values[FIT].word == FIT_ALL : is_sheet;
    FramingRequest request = {.fit = fit_all ? FRAMING_ALL : FRAMING_VIEW,
                              .aspect = (float)settings->width / (float)settings->height,
                              .refit = values[FIT].given};
    double last = frames_time(&settings->frames, settings->frames.count - 1);
    if (is_sheet && fit_all && !settings->loops && last > effect_settings->duration)
        request.length = last;
    settings->fits_all = fit_all && (request.refit || !effect_settings->camera.given);
    settings->camera = framing_choose(effect, options, &request);
}
