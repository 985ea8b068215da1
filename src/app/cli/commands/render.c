/* mote render: an effect as a picture, a sequence, a sprite sheet, an animation or a video. This
 * file checks the flags and turns them into ExportSettings; app/export draws and writes. */
#include "app/cli/arguments/effect_options.h"
#include "app/cli/print/progress.h"
#include "app/export/export.h"
#include "app/system/interrupt.h"
#include "app/system/os.h"
#include "app/system/path.h"
#include "render/framing.h"

#include <string.h>

enum {
    OUTPUT,
    TIME,
    FROM,
    TO,
    FPS,
    LOOP,
    SIZE,
    BACKGROUND,
    ALPHA,
    SHEET,
    PADDING,
    SUPERSAMPLE,
    ONLY,
    FIT,
    QUALITY,
    FLAG_COUNT
};

/* In the order of their flags' words. */
enum { ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED };
enum { FIT_MOST, FIT_ALL };

static const Flag flags[FLAG_COUNT] = {
    [OUTPUT] = {.name = "--output",
                .letter = 'o',
                .kind = FLAG_PATH,
                .value_name = "OUT",
                .help = "the file to write; its name picks the format"},
    [TIME] = {.name = "--time", TAKES_SECONDS, .help = "render this one moment"},
    [FROM] = {.name = "--from", TAKES_SECONDS, .fallback = "0", .help = "where the frames start"},
    [TO] = {.name = "--to",
            TAKES_SECONDS,
            .help = "where they end, with no frame at that moment; by default the end of "
                    "the timeline, or of one loop"},
    [FPS] = {.name = "--fps",
             .kind = FLAG_NUMBER,
             .value_name = "N",
             .low = 0.001,
             .high = 1000,
             .fallback = "30",
             .help = "frames a second; without it a sheet spreads the time over its cells"},
    [LOOP] = {.name = "--loop",
              TAKES_SECONDS,
              .above_low = true,
              .help = "make the effect repeat seamlessly in this time"},
    [SIZE] = {.name = "--size",
              TAKES_PIXELS,
              .help = "pixels of a frame; by default 1280x720, or 128x128 for a sheet's cell"},
    [BACKGROUND] = {.name = "--background",
                    .kind = FLAG_COLOR,
                    .value_name = "COLOUR",
                    .words = {"transparent"},
                    .help = "a colour in place of the effect's own, or transparent"},
    [ALPHA] = {.name = "--alpha",
               .kind = FLAG_WORD,
               .value_name = "KIND",
               .words = {"straight", "premultiplied"},
               .fallback = "straight",
               .help = "how a transparent picture holds its colours"},
    [SHEET] = {.name = "--sheet",
               .kind = FLAG_SIZE,
               .value_name = "CxR",
               .low = 1,
               .high = LIMIT_LIST_LENGTH,
               .help = "lay the frames out in columns and rows, with a .json file beside them"},
    [PADDING] = {.name = "--padding",
                 .kind = FLAG_WHOLE,
                 .value_name = "PIXELS",
                 .high = 1024,
                 .fallback = "0",
                 .help = "empty space on every side of each cell"},
    [SUPERSAMPLE] = {.name = "--supersample",
                     .kind = FLAG_WHOLE,
                     .value_name = "N",
                     .low = 1,
                     .high = 16,
                     .fallback = "1",
                     .help = "draw N times larger each way, and average"},
    [ONLY] = {.name = "--only",
              .kind = FLAG_TEXT,
              .value_name = "EMITTER",
              .repeats = true,
              .help = "draw only this emitter or include, framed as the whole effect is"},
    [FIT] = {.name = "--fit",
             .kind = FLAG_WORD,
             .value_name = "WHAT",
             .words = {"most", "all"},
             .help = "frame the effect even if it has a [camera], keeping most or all of it in "
                     "view; without a [camera], the default is all for a sheet, else most"},
    [QUALITY] =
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
    bool is_sheet = values[SHEET].given;
    settings->width = is_sheet ? DEFAULT_CELL_SIDE : DEFAULT_WIDTH;
    settings->height = is_sheet ? DEFAULT_CELL_SIDE : DEFAULT_HEIGHT;
    if (values[SIZE].given) {
        settings->width = values[SIZE].width;
        settings->height = values[SIZE].height;
    }
    settings->columns = values[SHEET].width;
    settings->rows = values[SHEET].height;
    settings->padding = (int)values[PADDING].whole;
    int64_t samples = settings->look.supersample = (int)values[SUPERSAMPLE].whole;
    ExitStatus status = check_size("the picture", settings->width, settings->height);
    if (status == EXIT_DONE)
        status = check_size("the supersampled picture", settings->width * samples,
                            settings->height * samples);
    if (status != EXIT_DONE || !is_sheet) return status;
    const SheetTile tile = settings_sheet_tile(settings, 0);
    status = check_size("the sheet", (int64_t)tile.width * settings->columns,
                        (int64_t)tile.height * settings->rows);
    if (status != EXIT_DONE) say_hint("with --sheet, --size is the size of one cell");
    return status;
}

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
    if (transparent && settings->name.format == EXPORT_GIF) {
        say_warning("a .gif has no partial alpha, so soft edges will be cut at half");
        say_hint("a .webp or .apng keeps them");
    }
    settings->look.backdrop = transparent ? RENDER_BACKDROP_NONE : RENDER_BACKDROP_COLOR;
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

/* Starts the settings from what the command line alone decides. */
static ExitStatus read_picture(const FlagValue *values, const char *output_name,
                               ExportSettings *settings) {
    *settings = (ExportSettings){.look = {.precise = true, .contain_bloom = values[SHEET].given},
                                 .quality = (int)values[QUALITY].whole,
                                 .loops = values[LOOP].given};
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

/* Adds the frames to the settings; they depend on the effect too. */
static ExitStatus read_frames(const FlagValue *values, const mote_effect *effect,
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

/* ---- The export ----------------------------------------------------------------------------- */

/* NAME.png in the current folder, or NAME-2.png and so on: a name we chose replaces nothing. */
static void choose_name(const char *effect, FileName *name) {
    const char *stem = path_file_name(effect), *dot = strrchr(stem, '.');
    const int length = (int)(dot ? (size_t)(dot - stem) : strlen(stem));
    snprintf(name->text, sizeof name->text, "%.*s.png", length, stem);
    for (unsigned copy = 2; path_is_taken(name->text); copy++)
        snprintf(name->text, sizeof name->text, "%.*s-%u.png", length, stem, copy);
}

static ExitStatus refuse_own_input(const Scene *scene, const FileName *name) {
    for (size_t i = 0; !name->is_numbered && i < scene->file_count; i++) {
        if (path_is_same_file(scene->files[i], name->text))
            return say_error(EXIT_BAD_USAGE, "will not replace %s, as the effect uses it",
                             name->text);
    }
    return EXIT_DONE;
}

/* `wanted` names an emitter, or an include and so all of its emitters. */
static ExitStatus show_emitters(const mote_effect *effect, mote_instance *instance,
                                const char *wanted) {
    size_t length = strlen(wanted);
    Suggestion suggestion = suggestion_for(wanted);
    bool found = false;
    const char *name = NULL;
    for (size_t i = 0; (name = mote_effect_emitter(effect, i)); i++) {
        suggestion_offer(&suggestion, name);
        if (strncmp(name, wanted, length) != 0 || (name[length] && name[length] != '.')) continue;
        mote_set_visible(instance, i, true);
        found = true;
    }
    if (found) return EXIT_DONE;
    say_error(EXIT_BAD_USAGE, "--only: the effect has no emitter '%s'", wanted);
    if (!suggestion_say(&suggestion))
        say_hint("its first emitter is '%s'", mote_effect_emitter(effect, 0));
    return EXIT_BAD_USAGE;
}

static ExitStatus show_only(const mote_effect *effect, mote_instance *instance,
                            const FlagValue *only) {
    for (size_t i = 0; only->count > 0 && mote_effect_emitter(effect, i); i++)
        mote_set_visible(instance, i, false);
    ExitStatus status = EXIT_DONE;
    for (size_t i = 0; status == EXIT_DONE && i < only->count; i++)
        status = show_emitters(effect, instance, only->texts[i]);
    return status;
}

/* Neither the look nor the camera depends on the range, so that any part matches the whole. The one
 * exception is a fit of everything, which must also hold frames past the end of the timeline. */
static void choose_view(const FlagValue *values, const mote_effect *effect,
                        const mote_instance_options *options, ExportSettings *settings) {
    const mote_settings *effect_settings = mote_effect_settings(effect);
    settings->look.hdr = effect_settings->hdr;
    settings->look.bloom = effect_settings->bloom;
    settings->look.exposure = effect_settings->exposure;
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

static void say_findings(const ExportJob *job) {
    const ExportFindings *found = &job->findings;
    if (found->cells_cut > 0 && !job->settings->fits_all) {
        say_warning("particles touch the edge of %lld of the %lld cells, first in cell %lld",
                    (long long)found->cells_cut, (long long)job->settings->frames.count,
                    (long long)found->first_cut);
        say_hint("--fit all frames the whole effect, in place of its [camera]");
    }
    say_dropped_births(job->scene->effect, job->instance);
}

static ExitStatus write_frames(const char *name, ExportJob *job) {
    Progress progress = progress_start();
    job->progress = progress_show;
    job->progress_user = &progress;
    interrupt_hold();
    bool done = export_run(job);
    progress_end(&progress);
    interrupt_release();
    if (done) {
        say_findings(job);
        return EXIT_DONE;
    }
    if (job->failure.status != MOTE_OK) return say_failure(name, job->failure.status);
    say_error(EXIT_ENVIRONMENT, "%s", job->failure.text);
    if (job->failure.hint) say_hint("%s", job->failure.hint);
    return EXIT_ENVIRONMENT;
}

static ExitStatus render_scene(const Arguments *arguments, const Scene *scene,
                               ExportSettings *settings) {
    const char *name = arguments->operands[0];
    mote_instance_options options = effect_instance_options(arguments);
    options.loop = arguments->values[LOOP].number;
    options.defers_replays = true; /* to the first frame's seek, which can be interrupted */
    settings->threads = options.threads;
    ExportJob job = {.settings = settings, .scene = scene};
    ExitStatus status =
        say_failure(name, mote_instance_create(scene->effect, &options, &job.instance));
    if (status == EXIT_DONE)
        status = show_only(scene->effect, job.instance, &arguments->values[ONLY]);
    if (status == EXIT_DONE) {
        choose_view(arguments->values, scene->effect, &options, settings);
        status = write_frames(name, &job);
    }
    mote_instance_free(job.instance);
    return status;
}

static ExitStatus run(const Arguments *arguments) {
    const FlagValue *named = &arguments->values[OUTPUT];
    interrupt_watch();
    ExportSettings settings;
    ExitStatus status =
        read_picture(arguments->values, named->given ? named->text : ".png", &settings);
    if (status != EXIT_DONE) return status;
    if (!named->given) choose_name(arguments->operands[0], &settings.name);
    Scene scene;
    status = effect_load_scene(arguments->operands[0], arguments, &scene);
    if (status == EXIT_DONE) status = refuse_own_input(&scene, &settings.name);
    if (status == EXIT_DONE) status = read_frames(arguments->values, scene.effect, &settings);
    if (status == EXIT_DONE) status = render_scene(arguments, &scene, &settings);
    if (status == EXIT_DONE && !named->given) say("wrote %s", settings.name.text);
    scene_free(&scene);
    return status;
}

const Command render_command = {
    .name = "render",
    .usage = "EFFECT -o OUT",
    .summary = "export a picture, a sprite sheet, an animation or a video",
    .description =
        "Draws an effect with no display. The name of the output picks the format: one .png, "
        "numbered ones such as out/%04d.png, or, through ffmpeg, .gif, .apng, .webp, .mp4 and "
        ".webm. With -o - raw RGBA frames go to standard output. Without -o it writes one picture "
        "named after the effect.\n"
        "Frame k shows the time k / fps, so any range can be rendered alone and matches the whole.",
    .examples = {"mote render fire --time 2 -o fire.png",
                 "mote render fire --loop 2 --size 480x480 -o fire.gif",
                 "mote render explosion --sheet 8x8 --fit all --background transparent -o boom.png",
                 "mote render fountain --to 4 --fps 60 -o frames/%04d.png"},
    .operands = OPERAND_EFFECT,
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .loads_effects = true,
    .run = run,
};
