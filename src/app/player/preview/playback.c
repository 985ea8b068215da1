#include "app/player/preview/playback.h"

#include <math.h>

#include "app/player/preview/preview.h"

/* Real seconds that one frame may spend on a seek, and on catching up. An effect that is too heavy
 * to simulate in real time slows down rather than freeze the window. */
#define SEEK_SLICE_SECONDS 0.04
#define ADVANCE_SLICE_SECONDS 0.2

#define SEEK_WORK 1e5     /* particle-steps between looks at the clock */
#define ADVANCE_STEP 0.1  /* effect seconds between looks at the clock */
#define NEAR_SECONDS 1.01 /* playing on is the quicker way this far ahead */

/* A finite effect that is over before its timeline ends waits this long to restart. */
#define REST_SECONDS 0.5

bool playback_is_seeking(const Player *self) {
    return self->seeking.is_wanted || self->seeking.instance;
}

bool playback_is_running(const Player *self) {
    return self->instance && !self->head.paused && self->mouse.doing != GESTURE_SCRUB &&
           !playback_is_seeking(self) && window_is_seen(&self->window);
}

TimeRange playback_page(const Player *self) {
    const Gesture doing = self->mouse.doing;
    if (doing == GESTURE_SCRUB || doing == GESTURE_LOOP) return self->mouse.page;
    const mote_settings *settings = mote_instance_settings(self->instance);
    const double length = fmax(settings->duration, 1.0 / TICKS_PER_SECOND);
    return playhead_page(&self->head, length);
}

void playback_seek(Player *self, double time) {
    self->head.time = time;
    self->seeking.is_wanted = true;
    self->rested = 0;
}

static void warn_of_drops(Player *self) {
    if (self->has_warned_of_drops || !mote_count(self->instance, MOTE_ALL_EMITTERS).over_limit) {
        return;
    }
    self->has_warned_of_drops = true;
    self->options->voice.dropped_births(self->playing.loaded.effect, self->instance);
    player_notify(self, MOOD_PLAIN, "Births are being dropped at the limit of %zu particles",
                  self->instance_options.max_particles);
}

/* Stops short if it takes too long. Returns whether it arrived. */
static bool play_to(Player *self, double time) {
    const double start = clock_seconds();
    mote_status status = MOTE_OK;
    double left = fmax(time - mote_time(self->instance), 0);
    while (left > 0 && status == MOTE_OK && clock_seconds() < start + ADVANCE_SLICE_SECONDS) {
        const double step = fmin(left, ADVANCE_STEP);
        status = mote_advance(self->instance, step);
        left -= step;
    }
    cost_record(&self->costs.step, clock_seconds() - start);
    self->head.time = time - left;
    self->needs_drawing = true;
    if (status != MOTE_OK) {
        self->head.paused = true;
        player_notify(self, MOOD_BAD, "Paused: %s", mote_status_text(status));
    }
    warn_of_drops(self);
    return left <= 0;
}

void playback_go(Player *self, double time) {
    const double ahead = time - self->head.time;
    const bool is_near =
        self->instance && !playback_is_seeking(self) && ahead >= 0 && ahead < NEAR_SECONDS;
    if (!is_near || !play_to(self, time)) playback_seek(self, time);
}

static bool is_over(Player *self, double seconds) {
    const mote_settings *settings = mote_instance_settings(self->instance);
    if (settings->endless || playhead_has_loop(&self->head) || !mote_finished(self->instance)) {
        return false;
    }
    self->rested += seconds;
    return self->rested >= REST_SECONDS || self->head.time >= settings->duration;
}

void playback_advance(Player *self, double seconds) {
    if (!playback_is_running(self) || seconds <= 0) return;
    cost_record(&self->costs.interval, seconds);
    const double time = playhead_time_after(&self->head, seconds);
    const bool enters_loop =
        playhead_has_loop(&self->head) && self->head.time < self->head.loop.from;
    if (time < self->head.time || enters_loop) {
        playback_seek(self, time);
        return;
    }
    play_to(self, time);
    if (is_over(self, seconds)) playback_seek(self, 0);
}

static mote_status begin_seek(Player *self, const mote_effect *effect) {
    Seek *job = &self->seeking;
    const int slices = job->instance ? job->slices : 0; /* the progress bar stays up in a scrub */
    mote_instance_free(job->instance);
    *job = (Seek){.was_slow = job->was_slow, .slices = slices};
    mote_instance_options options = self->instance_options;
    options.defers_replays = true; /* a prewarm goes in slices too */
    const mote_status status = mote_instance_create(effect, &options, &job->instance);
    if (status != MOTE_OK) return status;
    tuning_apply(&self->live, effect, job->instance);
    return mote_seek_begin(job->instance, self->head.time);
}

static void give_up_seek(Player *self, mote_status status) {
    mote_instance_free(self->seeking.instance);
    self->seeking.instance = NULL;
    const bool is_new = self->incoming.loaded.effect != NULL;
    if (is_new && self->head.time == 0) {
        loading_reject(self, mote_status_text(status));
        return;
    }
    player_notify(self, MOOD_BAD, "Cannot reach %g s: %s", self->head.time,
                  mote_status_text(status));
    self->head.loop = (TimeRange){0, 0};
    if (is_new) {
        self->message.outlasts_reload = true;
        playback_seek(self, 0);
    } else {
        self->head.time = mote_time(self->instance);
    }
}

static void finish_seek(Player *self) {
    Seek *job = &self->seeking;
    if (self->incoming.loaded.effect && !loading_accept(self)) return;
    mote_instance_free(self->instance);
    self->instance = job->instance;
    *job = (Seek){.was_slow = job->slices > 1};
    tuning_apply_visibility(&self->live, self->playing.loaded.effect, self->instance);
    warn_of_drops(self);
}

void playback_work(Player *self) {
    Seek *job = &self->seeking;
    const mote_effect *effect = self->incoming.loaded.effect;
    if (!effect) effect = self->playing.loaded.effect;
    if (!effect) job->is_wanted = false;
    if (!playback_is_seeking(self)) return;

    const double deadline = clock_seconds() + SEEK_SLICE_SECONDS;
    mote_status status = job->is_wanted ? begin_seek(self, effect) : MOTE_OK;
    job->slices++;
    while (status == MOTE_OK && job->progress < 1) {
        status = mote_seek_continue(job->instance, SEEK_WORK, &job->progress);
        if (clock_seconds() > deadline) break;
    }
    self->needs_drawing = true;
    if (status != MOTE_OK) {
        give_up_seek(self, status);
    } else if (job->progress >= 1) {
        finish_seek(self);
    }
}
