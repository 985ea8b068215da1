/* The table of `mote render`'s flags, and the checks that turn them into ExportSettings. */
#include "app/cli/commands/render_flags.h"

#include "app/system/os.h"
#include "base/limits.h"

const Flag render_flags[RENDER_FLAG_COUNT] = {
    [RENDER_OUTPUT] = {.name = "--output",
                       .letter = 'o',
                       .kind = FLAG_PATH,
                       .value_name = "OUT",
                       .help = "the file to write; its name picks the format"},
    [RENDER_TIME] = {.name = "--time",
                     .kind = FLAG_NUMBER,
                     .value_name = "SECONDS",
                     .high = LIMIT_NUMBER,
                     .help = "render this one moment"},
    [RENDER_FROM] = {.name = "--from",
                     .kind = FLAG_NUMBER,
                     .value_name = "SECONDS",
                     .high = LIMIT_NUMBER,
                     .fallback = "0",
                     .help = "where the frames start"},
    [RENDER_TO] = {.name = "--to",
                   .kind = FLAG_NUMBER,
                   .value_name = "SECONDS",
                   .high = LIMIT_NUMBER,
                   .help = "where they end, with no frame at that moment; by default the end of "
                           "the timeline, or of one loop"},
    [RENDER_FPS] = {.name = "--fps",
                    .kind = FLAG_NUMBER,
                    .value_name = "N",
                    .low = 0.001,
                    .high = 1000,
                    .fallback = "30",
                    .help = "frames a second; without it a sheet spreads the time over its cells"},
    [RENDER_LOOP] = {.name = "--loop",
                     .kind = FLAG_NUMBER,
                     .value_name = "SECONDS",
                     .above_low = true,
                     .high = LIMIT_NUMBER,
                     .help = "make the effect repeat seamlessly in this time"},
    [RENDER_SIZE] = {.name = "--size",
                     .kind = FLAG_SIZE,
                     .value_name = "WxH",
                     .low = 1,
                     .high = LIMIT_IMAGE_SIDE,
                     .help =
                         "pixels of a frame; by default 1280x720, or 128x128 for a sheet's cell"},
    [RENDER_BACKGROUND] = {.name = "--background",
                           .kind = FLAG_COLOR,
                           .value_name = "COLOUR",
                           .words = {"transparent"},
                           .help = "a colour in place of the effect's own, or transparent"},
    [RENDER_ALPHA] = {.name = "--alpha",
                      .kind = FLAG_WORD,
                      .value_name = "KIND",
                      .words = {"straight", "premultiplied"},
                      .fallback = "straight",
                      .help = "how a transparent picture holds its colours"},
    [RENDER_SHEET] = {.name = "--sheet",
                      .kind = FLAG_SIZE,
                      .value_name = "CxR",
                      .low = 1,
                      .high = LIMIT_LIST_LENGTH,
                      .help =
                          "lay the frames out in columns and rows, with a .json file beside them"},
    [RENDER_PADDING] = {.name = "--padding",
                        .kind = FLAG_WHOLE,
                        .value_name = "PIXELS",
                        .high = 1024,
                        .fallback = "0",
                        .help = "empty space on every side of each cell"},
    [RENDER_SUPERSAMPLE] = {.name = "--supersample",
                            .kind = FLAG_WHOLE,
                            .value_name = "N",
                            .low = 1,
                            .high = 16,
                            .fallback = "1",
                            .help = "draw N times larger each way, and average"},
    [RENDER_ONLY] = {.name = "--only",
                     .kind = FLAG_TEXT,
                     .value_name = "EMITTER",
                     .repeats = true,
                     .help = "draw only this emitter or include, framed as the whole effect is"},
    [RENDER_FIT] = {.name = "--fit",
                    .kind = FLAG_WORD,
                    .value_name = "WHAT",
                    .words = {"most", "all"},
                    .help =
                        "frame the effect even if it has a [camera], keeping most or all of it in "
                        "view; without a [camera], the default is all for a sheet, else most"},
    [RENDER_QUALITY] =
        {.name = "--quality",
         .kind = FLAG_WHOLE,
         .value_name = "N",
         .low = 1,
         .high = 100,
         .help = "from 1 to 100; by default 80 for video, and 100, which is lossless, for .webp"},
};

/* ---- The picture ----------------------------------------------------------------------------- */

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, DEFAULT_CELL_SIDE = 128 };

static ExitStatus check_size(const char *what, int64_t width, int64_t height) {
    if (image_size_allowed(width, height)) return EXIT_DONE;
    return say_error(EXIT_BAD_USAGE,
                     "%s would be %lldx%lld pixels, and the limit is %d a side and %d in all", what,
                     (long long)width, (long long)height, LIMIT_IMAGE_SIDE, LIMIT_IMAGE_PIXELS);
}

static ExitStatus read_size(const FlagValue *values, ExportSettings *settings) {
    bool is_sheet = values[RENDER_SHEET].given;
    settings->width = is_sheet ? DEFAULT_CELL_SIDE : DEFAULT_WIDTH;
    settings->height = is_sheet ? DEFAULT_CELL_SIDE : DEFAULT_HEIGHT;
    if (values[RENDER_SIZE].given) {
        settings->width = values[RENDER_SIZE].width;
        settings->height = values[RENDER_SIZE].height;
    }
    settings->columns = values[RENDER_SHEET].width;
    settings->rows = values[RENDER_SHEET].height;
    settings->padding = (int)values[RENDER_PADDING].whole;
    int64_t samples = settings->look.supersample = (int)values[RENDER_SUPERSAMPLE].whole;
    ExitStatus status = check_size("the picture", settings->width, settings->height);
    if (status == EXIT_DONE)
        status = check_size("the supersampled picture", settings->width * samples,
                            settings->height * samples);
    if (status != EXIT_DONE || !is_sheet) return status;
    status = check_size("the sheet",
                        (int64_t)(settings->width + 2 * settings->padding) * settings->columns,
                        (int64_t)(settings->height + 2 * settings->padding) * settings->rows);
    if (status != EXIT_DONE) say_hint("with --sheet, --size is the size of one cell");
    return status;
}

static ExitStatus read_background(const FlagValue *values, ExportSettings *settings) {
    const FlagValue *background = &values[RENDER_BACKGROUND];
    bool transparent = background->given && (background->is_word || background->color.alpha == 0);
    if (background->given && !transparent && background->color.alpha < 1)
        return say_error(EXIT_BAD_USAGE, "--background must be opaque, or the word transparent");
    if (values[RENDER_ALPHA].given && !transparent)
        return say_error(EXIT_BAD_USAGE, "--alpha needs --background transparent");
    if (transparent && settings->name.format == EXPORT_MP4) {
        say_error(EXIT_BAD_USAGE, "an .mp4 cannot be transparent");
        say_hint("a .webm, .webp or .apng can");
        return EXIT_BAD_USAGE;
    }
    if (transparent && settings->name.format == EXPORT_GIF) {
        say_warning("a .gif has no partial alpha, so soft edges will be cut at half");
        say_hint("a .webp or .apng keeps them");
    }
    settings->look.backdrop = transparent ? RENDER_BACKDROP_NONE : RENDER_BACKDROP_COLOR;
    settings->look.background = background->color;
    settings->look.premultiplied = values[RENDER_ALPHA].word == ALPHA_PREMULTIPLIED;
    return EXIT_DONE;
}

static ExitStatus check_format(const FlagValue *values, const FileName *name) {
    ExportFormat format = name->format;
    if (values[RENDER_SHEET].given && (format != EXPORT_PNG || name->is_numbered))
        return say_error(EXIT_BAD_USAGE, "--sheet writes one .png, as in -o sheet.png");
    if (values[RENDER_PADDING].given && !values[RENDER_SHEET].given)
        return say_error(EXIT_BAD_USAGE, "--padding needs --sheet");
    if (values[RENDER_QUALITY].given && format != EXPORT_WEBP && format != EXPORT_MP4 &&
        format != EXPORT_WEBM)
        return say_error(EXIT_BAD_USAGE, "--quality is only for .webp, .mp4 and .webm");
    if (format == EXPORT_RAW && os_is_terminal(stdout))
        return say_error(EXIT_BAD_USAGE, "-o - writes raw pixels: send them to a pipe or a file");
    return EXIT_DONE;
}

ExitStatus render_flags_read_picture(const Arguments *arguments, const char *output_name,
                                     ExportSettings *settings) {
    const FlagValue *values = arguments->values;
    *settings =
        (ExportSettings){.look = {.precise = true, .contain_bloom = values[RENDER_SHEET].given},
                         .quality = (int)values[RENDER_QUALITY].whole,
                         .loops = values[RENDER_LOOP].given};
    const char *mistake = file_name_parse(&settings->name, output_name);
    if (mistake) return say_error(EXIT_BAD_USAGE, "cannot write '%s': %s", output_name, mistake);
    ExitStatus status = check_format(values, &settings->name);
    if (status == EXIT_DONE) status = read_size(values, settings);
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
    const char *why_one = values[RENDER_TIME].given ? "--time gives" : "this name holds";
    if (values[RENDER_FROM].given || values[RENDER_TO].given || values[RENDER_SHEET].given) {
        say_error(EXIT_BAD_USAGE, "%s one frame, so it cannot go with %s", why_one,
                  values[RENDER_SHEET].given ? "--sheet" : "--from or --to");
        if (!values[RENDER_TIME].given)
            say_hint("use --time for one frame, or --sheet or a name like out/%%04d.png for many");
        return EXIT_BAD_USAGE;
    }
    if (settings->name.is_numbered)
        return say_error(EXIT_BAD_USAGE, "--time gives one frame, so the name needs no number");
    double time = values[RENDER_TIME].given ? values[RENDER_TIME].number : default_time;
    settings->frames = (FrameRange){.start = time, .rate = values[RENDER_FPS].number, .count = 1};
    return EXIT_DONE;
}

static ExitStatus read_sheet_range(const FlagValue *values, double from, double to,
                                   ExportSettings *settings) {
    int64_t cells = (int64_t)settings->columns * settings->rows;
    if (!values[RENDER_FPS].given) {
        settings->frames = (FrameRange){from, (double)cells / (to - from), 0, cells};
        return EXIT_DONE;
    }
    settings->frames = frames_between(from, to, values[RENDER_FPS].number);
    if (!values[RENDER_TO].given && !settings->loops) settings->frames.count = cells;
    if (settings->frames.count <= cells) return EXIT_DONE;
    say_error(EXIT_BAD_USAGE, "%lld frames do not fit in the %lld cells of the sheet",
              (long long)settings->frames.count, (long long)cells);
    say_hint("without --fps, the frames are spread over the cells");
    return EXIT_BAD_USAGE;
}

static double frame_rate_of(const FlagValue *values, ExportFormat format) {
    double rate = values[RENDER_FPS].number;
    if (format != EXPORT_GIF || rate <= fastest_gif) return rate;
    say_warning("a .gif plays at most %g frames a second, so that is its rate", fastest_gif);
    return fastest_gif;
}

static ExitStatus read_range(const FlagValue *values, double duration, ExportSettings *settings) {
    double from = values[RENDER_FROM].number;
    double to = settings->loops ? from + values[RENDER_LOOP].number : duration;
    if (values[RENDER_TO].given) to = values[RENDER_TO].number;
    bool cells_decide =
        settings->columns > 0 && values[RENDER_FPS].given && !values[RENDER_TO].given;
    if (to <= from && !cells_decide) {
        return say_error(EXIT_BAD_USAGE, "--from %.9g is not before %s %.9g", from,
                         values[RENDER_TO].given ? "--to" : "the end of the effect, at", to);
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

ExitStatus render_flags_read_frames(const Arguments *arguments, const mote_effect *effect,
                                    ExportSettings *settings) {
    const FlagValue *values = arguments->values;
    const double duration = mote_effect_settings(effect)->duration;
    /* One frame shows the effect at its fullest, as far as its settings tell. */
    const double fullest = duration / (mote_effect_settings(effect)->endless ? 2 : 4);
    bool holds_one =
        settings->name.format == EXPORT_PNG && !settings->name.is_numbered && !settings->columns;
    bool is_one = holds_one || values[RENDER_TIME].given;
    ExitStatus status =
        is_one ? read_one_frame(values, fullest, settings) : read_range(values, duration, settings);
    if (status != EXIT_DONE || !settings->loops) return status;
    bool any_rate = is_one || (settings->columns > 0 && !values[RENDER_FPS].given);
    return check_loop(effect, values[RENDER_LOOP].number, any_rate ? 0 : settings->frames.rate);
}
