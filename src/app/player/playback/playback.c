#include "app/player/playback/playback.h"

#include <inttypes.h>
#include <math.h>

#include "app/system/os.h"

#define NEAR_SECONDS 1.01 /* up to this far ahead, playing on is quicker than seeking */

/* A finite effect that is over before its timeline ends waits this long to restart. */
#define RESTART_DELAY_SECONDS 0.5

enum { SEED_COUNT = 99999 }; /* few enough digits to copy into the file by eye */

void playback_reset(Playback *playback) {
    seeker_dispose(&playback->seek, &playback->instance, &playback->task);
    seeker_cancel(&playback->seek);
    tuning_reset(&playback->tuning);
    const Playback old = *playback;
    *playback = (Playback){
        .notice = old.notice,
        .revision = old.revision + 1,
        .first_options = old.first_options,
        .options = old.first_options,
        .playhead = {.paused = old.playhead.paused, .speed_notch = old.playhead.speed_notch},
        .is_hidden = old.is_hidden,
    };
}

bool playback_is_seeking(const Playback *playback) {
    return seeker_is_busy(&playback->seek);
}

bool playback_is_still(const Playback *playback) {
    return playback->playhead.paused || playback->is_scrubbed || playback->awaits_screenshot;
}

bool playback_is_running(const Playback *playback) {
    return playback->instance && !playback_is_still(playback) && !playback->is_hidden &&
           !playback_is_seeking(playback);
}

void playback_record_timing(double *smoothed, double seconds) {
    *smoothed = *smoothed > 0 ? *smoothed + (seconds - *smoothed) / 16 : seconds;
}

void playback_outdate_picture(Playback *playback) {
    playback->revision++;
    playback->has_drawing = false;
}

static void take_census(Playback *playback) {
    Census *census = &playback->census;
    census->time = mote_time(playback->instance);
    census->total = (mote_counts){0};
    for (size_t i = 0; mote_effect_emitter(playback->effect, i); i++) {
        const mote_counts counts = census->emitters[i] = mote_count(playback->instance, i);
        census->total.live += counts.live;
        census->total.dropped += counts.dropped;
        census->total.over_limit += counts.over_limit;
    }
    if (playback->has_warned_of_drops || !census->total.over_limit) return;
    playback->has_warned_of_drops = true;
    playback->notice->terminal.print_dropped_births(playback->effect, playback->instance);
    notice_show(playback->notice, NOTICE_PLAIN,
                "Births are being dropped at the limit of %zu particles",
                playback->options.max_particles);
}

static SeekGoal goal_of(const Playback *playback, const mote_effect *effect) {
    return (SeekGoal){effect, &playback->options, &playback->tuning, playback->playhead.time};
}

/* ---- Jobs on the playing instance ---- */

static void restart_if_over(Playback *playback, double seconds) {
    const mote_settings *settings = mote_instance_settings(playback->instance);
    if (settings->endless || playhead_has_loop(&playback->playhead)) return;
    if (!mote_finished(playback->instance)) return;
    playback->seconds_finished += seconds;
    if (playback->seconds_finished >= RESTART_DELAY_SECONDS ||
        playback->playhead.time >= settings->duration) {
        playback_seek(playback, 0);
    }
}

static void finish_playing(Playback *playback, const Job *job) {
    playback_record_timing(&playback->timings.step, job->seconds);
    take_census(playback);
    if (job->status != MOTE_OK) {
        playback->playhead.paused = true;
        notice_show(playback->notice, NOTICE_ERROR, "Paused: %s", mote_status_text(job->status));
    }
    if (playback_is_seeking(playback)) return; /* the playhead has gone elsewhere since */
    if (job->kind == JOB_STEP) {
        if (job->shortfall > 0) playback_replay(playback);
        return;
    }
    playback->is_lagging = job->shortfall > 0;
    playback->playhead.time = job->time - job->shortfall;
    if (playback_is_running(playback)) restart_if_over(playback, playback->seconds_played);
}

static void finish_job(Playback *playback, const Job *job) {
    if (job->kind != JOB_DRAW) {
        finish_playing(playback, job);
        return;
    }
    playback->drawing = *job;
    playback->has_drawing = true;
}

static void run_job(Playback *playback, Job job) {
    job.instance = playback->instance;
    job.revision = playback->revision;
    playback->task = job_start(&job);
    if (!playback->task) {
        job.status = MOTE_ERROR_MEMORY;
    } else if (!job_collect(&playback->task, JOB_PATIENCE_SECONDS, &job)) {
        const SeekGoal goal = goal_of(playback, playback->effect);
        seeker_create_instance(&goal, &playback->instance);
        if (playback->instance) return;
        /* Without memory for a stand-in, there is nothing for it but to wait. */
        job_collect(&playback->task, INFINITY, &job);
        playback->instance = job.instance;
    }
    finish_job(playback, &job);
}

static void collect_late_job(Playback *playback) {
    Job job;
    playback->frames_late++;
    if (!job_collect(&playback->task, JOB_PATIENCE_SECONDS, &job)) return;
    playback->frames_late = 0;
    mote_instance_free(playback->instance);
    playback->instance = job.instance;
    finish_job(playback, &job);
}

static void apply_inputs(Playback *playback) {
    const Tuning *tuning = &playback->tuning;
    const mote_placement placement = tuning_placement(tuning);
    mote_steer(playback->instance, tuning_launch(tuning), tuning_gravity(tuning));
    mote_move(playback->instance, &placement);
    playback->has_late_inputs = false;
}

static void play_to(Playback *playback, JobKind kind, double time) {
    if (playback->has_late_inputs) apply_inputs(playback);
    playback->playhead.time = time;
    playback_outdate_picture(playback);
    run_job(playback, (Job){.kind = kind, .time = time});
}

/* A frame that collects a late job starts no other, so that its result gets drawn. */
bool playback_advance(Playback *playback, double seconds) {
    playback->seconds_owed = playback_is_running(playback) ? playback->seconds_owed + seconds : 0;
    if (playback->task) {
        collect_late_job(playback);
        return true;
    }
    if (playback->seconds_owed <= 0) return false;
    playback->seconds_played = playback->seconds_owed;
    playback->seconds_owed = 0;
    playback_record_timing(&playback->timings.frame, playback->seconds_played);
    const Playhead *playhead = &playback->playhead;
    const double time = playhead_time_after(playhead, playback->seconds_played);
    const bool enters_loop = playhead_has_loop(playhead) && playhead->time < playhead->loop.from;
    if (time < playhead->time || enters_loop) {
        playback_seek(playback, time);
    } else {
        play_to(playback, JOB_PLAY, time);
    }
    return true;
}

const Job *playback_draw(Playback *playback, const Camera *camera) {
    if (!playback->has_drawing && !playback->task) {
        for (size_t i = 0; mote_effect_emitter(playback->effect, i); i++)
            mote_set_visible(playback->instance, i, tuning_shows(&playback->tuning, i));
        run_job(playback, (Job){.kind = JOB_DRAW, .camera = *camera});
    }
    if (!playback->has_drawing) return NULL;
    playback->has_drawing = false;
    return &playback->drawing;
}

/* ---- Seeking ---- */

void playback_seek(Playback *playback, double time) {
    playback->playhead.time = time;
    playback->seek.is_wanted = true;
    playback->seconds_finished = 0;
}

void playback_replay(Playback *playback) {
    playback->variant++;
    playback_seek(playback, playback->playhead.time);
}

mote_status playback_continue_seek(Playback *playback, const mote_effect *effect) {
    const SeekGoal goal = goal_of(playback, effect);
    return seeker_continue(&playback->seek, &goal);
}

void playback_abandon_seek(Playback *playback) {
    seeker_cancel(&playback->seek);
    if (playback->instance) playback->playhead.time = playback->census.time;
}

void playback_finish_seek(Playback *playback, const mote_effect *effect) {
    seeker_dispose(&playback->seek, &playback->instance, &playback->task);
    playback->instance = seeker_finish(&playback->seek);
    /* What an old version is still doing must not hold up the new one's seeks. */
    if (effect != playback->effect) seeker_cancel(&playback->seek);
    playback->variant += effect != playback->effect;
    playback->effect = effect;
    playback->frames_late = 0;
    playback->has_late_inputs = playback->is_lagging = false;
    playback_outdate_picture(playback);
    take_census(playback);
}

/* ---- What the user asks for ---- */

TimeRange playback_page(const Playback *playback) {
    if (playback->held_page.to > 0) return playback->held_page;
    const double duration = mote_instance_settings(playback->instance)->duration;
    return playhead_page(&playback->playhead, fmax(duration, 1.0 / TICKS_PER_SECOND));
}

/* A time just ahead is reached by playing on, which keeps what steering has done so far. */
void playback_step(Playback *playback, int ticks) {
    playback->playhead.paused = true;
    const double time = playhead_time_stepped(&playback->playhead, ticks);
    const double ahead = time - playback->playhead.time;
    const bool is_near = !playback_is_seeking(playback) && ahead >= 0 && ahead < NEAR_SECONDS;
    if (is_near && !playback->task) {
        play_to(playback, JOB_STEP, time);
    } else {
        playback_seek(playback, time);
    }
}

/* The other end stays if it can, and else goes to that end of the timeline. */
void playback_mark_loop(Playback *playback, bool is_start) {
    Playhead *playhead = &playback->playhead;
    const TimeRange page = playback_page(playback);
    const TimeRange loop = playhead_has_loop(playhead) ? playhead->loop : page;
    const double start = loop.from < playhead->time ? loop.from : page.from;
    const double end = loop.to > playhead->time ? loop.to : page.to;
    playhead_set_loop(playhead, playhead->time, is_start ? end : start);
}

void playback_pick_seed(Playback *playback) {
    uint64_t seed = 1 + os_entropy() % SEED_COUNT;
    if (seed == mote_instance_settings(playback->instance)->seed) seed++;
    playback->options.has_seed = true;
    playback->options.seed = seed;
    playback->notice->terminal.print_line("seed %" PRIu64, seed);
    playback_replay(playback);
}

void playback_slide(Playback *playback, SliderTarget target, double value) {
    const double before = tuning_slider(&playback->tuning, target).value;
    playback_outdate_picture(playback);
    if (tuning_slide(&playback->tuning, playback->instance, target, value) != MOTE_OK) {
        notice_show(playback->notice, NOTICE_PLAIN,
                    "%s stops here: a key that uses it would be out of range",
                    target.parameter->name);
        return;
    }
    if (tuning_slider(&playback->tuning, target).value == before) return;
    playback->variant++;
    /* A replay changes the particles that are already alive, but a slow one would stall play. It is
     * also how a value that only a stand-in has had takes effect. */
    if (!playback_is_running(playback) || !playback->seek.was_slow || playback->task)
        playback_replay(playback);
}

bool playback_put_slider(Playback *playback, SliderTarget target, double value) {
    playback_outdate_picture(playback);
    playback_replay(playback);
    return tuning_put(&playback->tuning, playback->instance, target, value) == MOTE_OK;
}

void playback_steer(Playback *playback, Steering *steering, Arrow arrow) {
    const Tuning *tuning = &playback->tuning;
    tuning_steer(steering, arrow);
    playback->variant++;
    mote_steer(playback->instance, tuning_launch(tuning), tuning_gravity(tuning));
    playback->has_late_inputs |= playback->task != NULL;
    if (!playback_is_running(playback)) playback_replay(playback);
}

void playback_move_effect(Playback *playback, mote_vector offset) {
    mote_vector *at = &playback->tuning.position;
    *at = (mote_vector){at->x + offset.x, at->y + offset.y, at->z + offset.z};
    const mote_placement placement = tuning_placement(&playback->tuning);
    if (playback_is_running(playback)) {
        mote_move(playback->instance, &placement);
        playback->has_late_inputs |= playback->task != NULL;
    } else {
        playback_replay(playback);
    }
}

void playback_undo_tuning(Playback *playback) {
    tuning_reset(&playback->tuning);
    playback->options = playback->first_options;
    playback->playhead.speed_notch = 0;
    playback_replay(playback);
    notice_show(playback->notice, NOTICE_PLAIN, "Back to what the file says");
}
