/* The flags of `mote render` that say which moments to show. */
#include "app/cli/commands/render_flags.h"
#include "base/limits.h"

#include <math.h>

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

/* A moment that shows an effect at its fullest, as far as its settings tell. */
static double telling_moment(const mote_settings *settings) {
    return settings->endless ? settings->duration / 2 : settings->duration / 4;
}

static ExitStatus plan_one_frame(const FlagValue *values, const mote_settings *settings,
                                 ExportPlan *plan) {
    const char *why_one = values[RENDER_TIME].given ? "--time gives" : "this name holds";
    if (values[RENDER_FROM].given || values[RENDER_TO].given || values[RENDER_SHEET].given) {
        say_error(EXIT_BAD_USAGE, "%s one frame, so it cannot go with %s", why_one,
                  values[RENDER_SHEET].given ? "--sheet" : "--from or --to");
        if (!values[RENDER_TIME].given)
            say_hint("use --time for one frame, or --sheet or a name like out/%%04d.png for many");
        return EXIT_BAD_USAGE;
    }
    if (plan->name.is_numbered)
        return say_error(EXIT_BAD_USAGE, "--time gives one frame, so the name needs no number");
    double time = values[RENDER_TIME].given ? values[RENDER_TIME].number : telling_moment(settings);
    plan->frames = (FrameRange){.start = time, .rate = values[RENDER_FPS].number, .count = 1};
    return EXIT_DONE;
}

static ExitStatus plan_sheet(const FlagValue *values, double from, double to, ExportPlan *plan) {
    int64_t cells = (int64_t)plan->columns * plan->rows;
    if (!values[RENDER_FPS].given) {
        plan->frames = (FrameRange){from, (double)cells / (to - from), 0, cells};
        return EXIT_DONE;
    }
    plan->frames = frames_between(from, to, values[RENDER_FPS].number);
    if (!values[RENDER_TO].given && !plan->loops) plan->frames.count = cells;
    if (plan->frames.count <= cells) return EXIT_DONE;
    say_error(EXIT_BAD_USAGE, "%lld frames do not fit in the %lld cells of the sheet",
              (long long)plan->frames.count, (long long)cells);
    say_hint("without --fps, the frames are spread over the cells");
    return EXIT_BAD_USAGE;
}

static double frame_rate_of(const FlagValue *values, ExportFormat format) {
    double rate = values[RENDER_FPS].number;
    if (format != EXPORT_GIF || rate <= fastest_gif) return rate;
    say_warning("a .gif plays at most %g frames a second, so that is its rate", fastest_gif);
    return fastest_gif;
}

static ExitStatus plan_range(const FlagValue *values, const mote_settings *settings,
                             ExportPlan *plan) {
    double from = values[RENDER_FROM].number;
    double to = plan->loops ? from + values[RENDER_LOOP].number : settings->duration;
    if (values[RENDER_TO].given) to = values[RENDER_TO].number;
    bool cells_decide = plan->columns > 0 && values[RENDER_FPS].given && !values[RENDER_TO].given;
    if (to <= from && !cells_decide) {
        return say_error(EXIT_BAD_USAGE, "--from %.9g is not before %s %.9g", from,
                         values[RENDER_TO].given ? "--to" : "the end of the effect, at", to);
    }
    ExitStatus status = EXIT_DONE;
    if (plan->columns > 0)
        status = plan_sheet(values, from, to, plan);
    else
        plan->frames = frames_between(from, to, frame_rate_of(values, plan->name.format));
    if (status != EXIT_DONE) return status;
    if (plan->frames.count == 0) {
        return say_error(EXIT_BAD_USAGE, "at %.9g frames a second, none falls from %.9g to %.9g",
                         plan->frames.rate, from, to);
    }
    if (!(frames_time(&plan->frames, plan->frames.count - 1) <= LIMIT_NUMBER))
        return say_error(EXIT_BAD_USAGE, "the last frame is past the limit of %g seconds",
                         LIMIT_NUMBER);
    return EXIT_DONE;
}

ExitStatus render_plan_frames(const Arguments *given, const mote_effect *effect, ExportPlan *plan) {
    const FlagValue *values = given->values;
    const mote_settings *settings = mote_effect_settings(effect);
    bool holds_one = plan->name.format == EXPORT_PNG && !plan->name.is_numbered && !plan->columns;
    bool is_one = holds_one || values[RENDER_TIME].given;
    ExitStatus status =
        is_one ? plan_one_frame(values, settings, plan) : plan_range(values, settings, plan);
    if (status != EXIT_DONE || !plan->loops) return status;
    bool any_rate = is_one || (plan->columns > 0 && !values[RENDER_FPS].given);
    return check_loop(effect, values[RENDER_LOOP].number, any_rate ? 0 : plan->frames.rate);
}
