#include "app/player/preview/playback.h"

#include <inttypes.h>
#include <math.h>

#include "app/system/os.h"

/* Real seconds that one frame may spend on a seek, and on catching up. An effect that is too heavy
 * to simulate in real time slows down rather than freeze the window. */
#define SEEK_SLICE_SECONDS 0.04
#define ADVANCE_SLICE_SECONDS 0.2

#define SEEK_WORK 1e5     /* particle-steps between looks at the clock */
#define ADVANCE_STEP 0.1  /* effect seconds between looks at the clock */
#define NEAR_SECONDS 1.01 /* up to this far ahead, playing on is quicker than seeking */

/* A finite effect that is over before its timeline ends waits this long to restart. */
#define RESTART_DELAY_SECONDS 0.5

enum { SEED_COUNT = 99999 }; /* few enough digits to copy into the file by eye */

void playback_reset(Playback *playback) {
    const Playback old = *playback;
    mote_instance_free(old.seek.instance);
    mote_instance_free(old.instance);
    tuning_reset(&playback->tuning);
    *playback = (Playback){
        .notice = old.notice,
        .first_options = old.first_options,
        .options = old.first_options,
        .playhead = {.paused = old.playhead.paused, .speed_notch = old.playhead.speed_notch},
        .is_hidden = old.is_hidden,
    };
}

bool playback_is_seeking(const Playback *playback) {
    return playback->seek.is_wanted || playback->seek.instance;
}

bool playback_is_running(const Playback *playback) {
    return playback->instance && !playback->playhead.paused && !playback->is_scrubbed &&
           !playback->is_hidden && !playback_is_seeking(playback);
}

void playback_record_timing(double *smoothed, double seconds) {
    *smoothed = *smoothed > 0 ? *smoothed + (seconds - *smoothed) / 16 : seconds;
}

static void warn_of_drops(Playback *playback) {
    if (playback->has_warned_of_drops) return;
    if (!mote_count(playback->instance, MOTE_ALL_EMITTERS).over_limit) return;
    playback->has_warned_of_drops = true;
    playback->notice->terminal.print_dropped_births(playback->effect, playback->instance);
    notice_show(playback->notice, NOTICE_PLAIN,
                "Births are being dropped at the limit of %zu particles",
                playback->options.max_particles);
}

/* Stops short if it takes too long. Returns whether it arrived. */
static bool play_to(Playback *playback, double time) {
    const double start = os_seconds();
    mote_status status = MOTE_OK;
    double left = fmax(time - mote_time(playback->instance), 0);
    while (left > 0 && status == MOTE_OK && os_seconds() < start + ADVANCE_SLICE_SECONDS) {
        const double step = fmin(left, ADVANCE_STEP);
        status = mote_advance(playback->instance, step);
        left -= step;
    }
    playback_record_timing(&playback->timings.step, os_seconds() - start);
    playback->playhead.time = time - left;
    if (status != MOTE_OK) {
        playback->playhead.paused = true;
        notice_show(playback->notice, NOTICE_ERROR, "Paused: %s", mote_status_text(status));
    }
    warn_of_drops(playback);
    return left <= 0;
}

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

bool playback_advance(Playback *playback, double seconds) {
    if (!playback_is_running(playback) || seconds <= 0) return false;
    playback_record_timing(&playback->timings.frame, seconds);
    const Playhead *playhead = &playback->playhead;
    const double time = playhead_time_after(playhead, seconds);
    const bool enters_loop = playhead_has_loop(playhead) && playhead->time < playhead->loop.from;
    if (time < playhead->time || enters_loop) {
        playback_seek(playback, time);
    } else {
        play_to(playback, time);
        restart_if_over(playback, seconds);
    }
    return true;
}

void playback_seek(Playback *playback, double time) {
    playback->playhead.time = time;
    playback->seek.is_wanted = true;
    playback->seconds_finished = 0;
}

void playback_replay(Playback *playback) {
    playback_seek(playback, playback->playhead.time);
}

static mote_status begin_seek(Playback *playback, const mote_effect *effect) {
    Seek *seek = &playback->seek;
    const int slices = seek->instance ? seek->slices : 0; /* the progress bar stays up in a scrub */
    mote_instance_free(seek->instance);
    *seek = (Seek){.was_slow = seek->was_slow, .slices = slices};
    mote_instance_options options = playback->options;
    options.defers_replays = true; /* a prewarm goes in slices too */
    const mote_status status = mote_instance_create(effect, &options, &seek->instance);
    if (status != MOTE_OK) return status;
    tuning_apply(&playback->tuning, effect, seek->instance);
    return mote_seek_begin(seek->instance, playback->playhead.time);
}

mote_status playback_continue_seek(Playback *playback, const mote_effect *effect) {
    Seek *seek = &playback->seek;
    const double deadline = os_seconds() + SEEK_SLICE_SECONDS;
    mote_status status = seek->is_wanted ? begin_seek(playback, effect) : MOTE_OK;
    seek->slices++;
    while (status == MOTE_OK && seek->progress < 1) {
        status = mote_seek_continue(seek->instance, SEEK_WORK, &seek->progress);
        if (os_seconds() > deadline) break;
    }
    return status;
}

void playback_cancel_seek(Playback *playback) {
    mote_instance_free(playback->seek.instance);
    playback->seek.instance = NULL;
}

void playback_abandon_seek(Playback *playback) {
    playback_cancel_seek(playback);
    if (playback->instance) playback->playhead.time = mote_time(playback->instance);
}

void playback_apply_visibility(Playback *playback) {
    for (size_t i = 0; mote_effect_emitter(playback->effect, i); i++) {
        mote_set_visible(playback->instance, i, tuning_shows(&playback->tuning, i));
    }
}

void playback_finish_seek(Playback *playback) {
    mote_instance_free(playback->instance);
    playback->instance = playback->seek.instance;
    playback->seek = (Seek){.was_slow = playback->seek.slices > 1};
    playback_apply_visibility(playback);
    warn_of_drops(playback);
}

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
    if (!is_near || !play_to(playback, time)) playback_seek(playback, time);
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

void playback_slide(Playback *playback, const mote_parameter *parameter, double value) {
    const double before = tuning_slider(&playback->tuning, parameter).value;
    if (tuning_slide(&playback->tuning, playback->instance, parameter, value) != MOTE_OK) {
        notice_show(playback->notice, NOTICE_PLAIN,
                    "%s stops here: a key that uses it would be out of range", parameter->name);
        return;
    }
    if (tuning_slider(&playback->tuning, parameter).value == before) return;
    /* A replay changes the particles that are already alive, but a slow one would stall play. */
    if (!playback_is_running(playback) || !playback->seek.was_slow) playback_replay(playback);
}

void playback_steer(Playback *playback, Steering *steering, Arrow arrow) {
    const Tuning *tuning = &playback->tuning;
    tuning_steer(steering, arrow);
    mote_steer(playback->instance, tuning_launch(tuning), tuning_gravity(tuning));
    if (!playback_is_running(playback)) playback_replay(playback);
}

void playback_move_effect(Playback *playback, mote_vector offset) {
    mote_vector *at = &playback->tuning.position;
    *at = (mote_vector){at->x + offset.x, at->y + offset.y, at->z + offset.z};
    const mote_placement placement = tuning_placement(&playback->tuning);
    if (playback_is_running(playback)) {
        mote_move(playback->instance, &placement);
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
