/* mote render: an effect as a picture, a sequence, a sprite sheet, an animation or a video. */
#include "app/cli/arguments/effect_options.h"
#include "app/cli/commands/render_flags.h"
#include "app/cli/print/progress.h"
#include "app/export/export.h"
#include "app/system/interrupt.h"
#include "app/system/os.h"
#include "render/framing.h"

#include <string.h>

/* NAME.png in the current folder, or NAME-2.png and so on: a name we chose replaces nothing. */
static void choose_name(const char *effect, FileName *name) {
    int length = 0;
    const char *stem = file_name_stem(effect, &length);
    snprintf(name->text, sizeof name->text, "%.*s.png", length, stem);
    for (unsigned copy = 2; os_path_is_taken(name->text); copy++)
        snprintf(name->text, sizeof name->text, "%.*s-%u.png", length, stem, copy);
}

static ExitStatus refuse_own_input(const Scene *scene, const FileName *name) {
    for (size_t i = 0; !name->is_numbered && i < scene->file_count; i++) {
        if (os_is_same_file(scene->files[i], name->text))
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
    if (!values[RENDER_BACKGROUND].given) settings->look.background = effect_settings->background;

    bool is_sheet = settings->columns > 0;
    bool fit_all = values[RENDER_FIT].given ? values[RENDER_FIT].word == FIT_ALL : is_sheet;
    FramingRequest request = {.fit = fit_all ? FRAMING_ALL : FRAMING_VIEW,
                              .aspect = (float)settings->width / (float)settings->height,
                              .refit = values[RENDER_FIT].given};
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
    options.loop = arguments->values[RENDER_LOOP].number;
    options.defers_replays = true; /* to the first frame's seek, which can be interrupted */
    settings->threads = options.threads;
    ExportJob job = {.settings = settings, .scene = scene};
    ExitStatus status =
        say_failure(name, mote_instance_create(scene->effect, &options, &job.instance));
    if (status == EXIT_DONE)
        status = show_only(scene->effect, job.instance, &arguments->values[RENDER_ONLY]);
    if (status == EXIT_DONE) {
        choose_view(arguments->values, scene->effect, &options, settings);
        status = write_frames(name, &job);
    }
    mote_instance_free(job.instance);
    return status;
}

static ExitStatus run(const Arguments *arguments) {
    const FlagValue *named = &arguments->values[RENDER_OUTPUT];
    interrupt_watch();
    ExportSettings settings;
    ExitStatus status =
        render_flags_read_picture(arguments, named->given ? named->text : ".png", &settings);
    if (status != EXIT_DONE) return status;
    if (!named->given) choose_name(arguments->operands[0], &settings.name);
    Scene scene;
    status = effect_load_scene(arguments->operands[0], arguments, &scene);
    if (status == EXIT_DONE) status = refuse_own_input(&scene, &settings.name);
    if (status == EXIT_DONE) status = render_flags_read_frames(arguments, scene.effect, &settings);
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
    .flags = render_flags,
    .flag_count = RENDER_FLAG_COUNT,
    .loads_effects = true,
    .run = run,
};
