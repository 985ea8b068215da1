/* mote render: an effect as a picture, a sequence, a sprite sheet, an animation or a video.
 * render_settings.c turns the flags into ExportSettings, and app/export draws and writes. */
#include "app/cli/commands/drawable.h"
#include "app/cli/commands/render/render_output.h"
#include "app/cli/commands/render/render_settings.h"
#include "app/cli/print/progress.h"
#include "app/export/export.h"
#include "app/system/interrupt.h"

#include <string.h>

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
              .help = "pixels of a frame; by default 1280x720, or 128x128 for a sheet's cell; for "
                      "pixel art, a multiple of its own size"},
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
                     TAKES_COUNT(16),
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
         TAKES_COUNT(100),
         .help = "from 1 to 100; by default 80 for video, and 100, which is lossless, for .webp"},
};

/* `wanted` names an emitter, or an include and so all of its emitters. */
static ExitStatus show_emitters(const mote_effect *effect, mote_instance *instance,
                                const char *wanted) {
    size_t length = strlen(wanted);
    Spelling search = spelling_start(wanted, strlen(wanted));
    bool found = false;
    const char *name = NULL;
    for (size_t i = 0; (name = mote_effect_emitter(effect, i)); i++) {
        spelling_offer(&search, name);
        if (strncmp(name, wanted, length) != 0 || (name[length] && name[length] != '.')) continue;
        mote_set_visible(instance, i, true);
        found = true;
    }
    if (found) return EXIT_DONE;
    say_error(EXIT_BAD_USAGE, "--only: the effect has no emitter '%s'", wanted);
    if (!suggest_say(&search))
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

static void say_findings(const ExportJob *job) {
    const ExportFindings *found = &job->findings;
    if (found->cells_cut > 0 && !job->settings->fits_all) {
        say_warning("particles touch the edge of %lld of the %lld cells, first in cell %lld",
                    (long long)found->cells_cut, (long long)job->settings->frames.count,
                    (long long)found->first_cut);
        say_hint("--fit all frames the whole effect, in place of its [camera]");
    }
    if (found->lost_colors && job->settings->look.art.has_palette) {
        say_warning("a .gif holds %d colours, and more are drawn, so some are changed",
                    GIF_MOST_COLORS);
        say_hint("a .webp or .apng keeps them all");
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
    if (job->failure.output_error) return say_output_failure(job->failure.output_error);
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
        render_choose_view(arguments->values, scene->effect, &options, settings);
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
        render_read_picture(arguments->values, named->given ? named->text : ".png", &settings);
    if (status != EXIT_DONE) return status;
    Scene scene;
    status = drawable_load_scene(arguments->operands[0], arguments, &scene);
    if (status == EXIT_DONE) status = render_read_size(arguments->values, scene.effect, &settings);
    if (status == EXIT_DONE)
        status = render_read_frames(arguments->values, scene.effect, &settings);
    if (status == EXIT_DONE && !named->given) render_choose_name(arguments->operands[0], &settings);
    if (status == EXIT_DONE) status = render_check_output(&scene, &settings);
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
                 "mote render explosion --set wide=0 --sheet 8x8 --fit most "
                 "--background transparent -o boom.png",
                 "mote render fountain --to 4 --fps 60 -o frames/%04d.png"},
    .operands = OPERAND_EFFECT,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
