/* mote render: an effect as a picture, a sequence, a sprite sheet, an animation or a video. */
#include "app/cli/arguments/effect_options.h"
#include "app/cli/arguments/suggest.h"
#include "app/cli/commands/render_flags.h"
#include "app/cli/print/progress.h"
#include "app/export/export.h"
#include "app/system/interrupt.h"
#include "render/framing.h"

#include <string.h>
#include <sys/stat.h>

/* NAME.png in the current folder, or NAME-2.png and so on: a name we chose replaces nothing. */
static void choose_name(const char *effect, ExportName *name) {
    int length = 0;
    const char *stem = name_stem(effect, &length);
    struct stat status;
    snprintf(name->text, sizeof name->text, "%.*s.png", length, stem);
    for (unsigned copy = 2; lstat(name->text, &status) == 0; copy++)
        snprintf(name->text, sizeof name->text, "%.*s-%u.png", length, stem, copy);
}

static ExitStatus refuse_own_input(const Scene *loaded, const ExportName *name) {
    struct stat written;
    struct stat read;
    if (name->is_numbered || stat(name->text, &written) != 0) return EXIT_DONE;
    for (size_t i = 0; i < loaded->file_count; i++) {
        if (stat(loaded->files[i], &read) == 0 && read.st_dev == written.st_dev &&
            read.st_ino == written.st_ino)
            return say_error(EXIT_BAD_USAGE, "will not replace %s, as the effect uses it",
                             name->text);
    }
    return EXIT_DONE;
}

static ExitStatus show_emitters(const mote_effect *effect, mote_instance *instance,
                                const char *wanted) {
    size_t length = strlen(wanted);
    Suggestion best = suggestion_for(wanted);
    bool found = false;
    const char *name = NULL;
    for (size_t i = 0; (name = mote_effect_emitter(effect, i)); i++) {
        suggestion_offer(&best, name);
        if (strncmp(name, wanted, length) != 0 || (name[length] && name[length] != '.')) continue;
        mote_set_visible(instance, i, true);
        found = true;
    }
    if (found) return EXIT_DONE;
    say_error(EXIT_BAD_USAGE, "--only: the effect has no emitter '%s'", wanted);
    if (!suggestion_say(&best))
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
static void plan_view(const FlagValue *values, const mote_effect *effect,
                      const mote_instance_options *options, ExportPlan *plan) {
    const mote_settings *settings = mote_effect_settings(effect);
    plan->look.hdr = settings->hdr;
    plan->look.bloom = settings->bloom;
    plan->look.exposure = settings->exposure;
    if (!values[RENDER_BACKGROUND].given) plan->look.background = settings->background;

    bool is_sheet = plan->columns > 0;
    bool fit_all = values[RENDER_FIT].given ? values[RENDER_FIT].word == FIT_ALL : is_sheet;
    FramingRequest request = {.fit = fit_all ? FRAMING_ALL : FRAMING_VIEW,
                              .aspect = (float)plan->width / (float)plan->height,
                              .refit = values[RENDER_FIT].given};
    double last = frames_time(&plan->frames, plan->frames.count - 1);
    if (is_sheet && fit_all && !plan->loops && last > settings->duration) request.length = last;
    plan->fits_all = fit_all && (request.refit || !settings->camera.given);
    plan->eye = framing_choose(effect, options, &request);
}

static void say_findings(const ExportJob *job) {
    const ExportFindings *found = &job->findings;
    if (found->cells_cut > 0 && !job->plan->fits_all) {
        say_warning("particles touch the edge of %lld of the %lld cells, first in cell %lld",
                    (long long)found->cells_cut, (long long)job->plan->frames.count,
                    (long long)found->first_cut);
        say_hint("--fit all frames the whole effect, in place of its [camera]");
    }
    say_dropped_births(job->loaded->effect, job->instance);
}

static ExitStatus write_frames(const char *name, ExportJob *job) {
    Progress bar = progress_start();
    job->progress = progress_show;
    job->progress_user = &bar;
    interrupt_hold();
    bool done = export_run(job);
    progress_end(&bar);
    interrupt_release();
    if (done) {
        say_findings(job);
        return EXIT_DONE;
    }
    if (job->why.playing != MOTE_OK) return say_failure(name, job->why.playing);
    say_error(EXIT_ENVIRONMENT, "%s", job->why.text);
    if (job->why.hint) say_hint("%s", job->why.hint);
    return EXIT_ENVIRONMENT;
}

static ExitStatus render_scene(const Arguments *given, const Scene *loaded, ExportPlan *plan) {
    const char *name = given->operands[0];
    mote_instance_options options = effect_instance_options(given);
    options.loop = given->values[RENDER_LOOP].number;
    options.defers_replays = true; /* to the first frame's seek, which can be interrupted */
    plan->threads = options.threads;
    ExportJob job = {.plan = plan, .loaded = loaded};
    ExitStatus status =
        say_failure(name, mote_instance_create(loaded->effect, &options, &job.instance));
    if (status == EXIT_DONE)
        status = show_only(loaded->effect, job.instance, &given->values[RENDER_ONLY]);
    if (status == EXIT_DONE) {
        plan_view(given->values, loaded->effect, &options, plan);
        status = write_frames(name, &job);
    }
    mote_instance_free(job.instance);
    return status;
}

static ExitStatus run(const Arguments *given) {
    const FlagValue *named = &given->values[RENDER_OUTPUT];
    interrupt_watch();
    ExportPlan plan;
    ExitStatus status = render_plan_picture(given, named->given ? named->text : ".png", &plan);
    if (status != EXIT_DONE) return status;
    if (!named->given) choose_name(given->operands[0], &plan.name);
    Scene loaded;
    status = effect_load_scene(given->operands[0], given, &loaded);
    if (status == EXIT_DONE) status = refuse_own_input(&loaded, &plan.name);
    if (status == EXIT_DONE) status = render_plan_frames(given, loaded.effect, &plan);
    if (status == EXIT_DONE) status = render_scene(given, &loaded, &plan);
    if (status == EXIT_DONE && !named->given) say("wrote %s", plan.name.text);
    scene_free(&loaded);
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
