#include "app/player/playback/playhead.h"

#include <math.h>

#include "base/limits.h"

static const double speeds[] = {0.02, 0.05, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10};
enum { REAL_TIME = 6, SPEED_COUNT = sizeof speeds / sizeof *speeds };

/* A tick's time is rarely exact in binary, so a time within this many ticks of it counts too. */
#define TICK_SLACK 1e-4

double playhead_speed(const Playhead *playhead) {
    return speeds[REAL_TIME + playhead->speed_notch];
}

void playhead_change_speed(Playhead *playhead, int notches) {
    const int index = REAL_TIME + playhead->speed_notch + notches;
    if (index >= 0 && index < SPEED_COUNT) playhead->speed_notch += notches;
}

static double time_of_tick(double tick) {
    return fmin(fmax(tick / TICKS_PER_SECOND, 0), LIMIT_NUMBER);
}

double playhead_snap(double time) {
    return time_of_tick(round(time * TICKS_PER_SECOND));
}

bool playhead_has_loop(const Playhead *playhead) {
    return playhead->loop.to > playhead->loop.from;
}

void playhead_set_loop(Playhead *playhead, double one_end, double other_end) {
    playhead->loop.from = playhead_snap(fmin(one_end, other_end));
    playhead->loop.to = playhead_snap(fmax(one_end, other_end));
}

double playhead_time_after(const Playhead *playhead, double seconds) {
    const double time = fmin(playhead->time + seconds * playhead_speed(playhead), LIMIT_NUMBER);
    if (!playhead_has_loop(playhead)) return time;
    const TimeRange loop = playhead->loop;
    if (playhead->time < loop.from || playhead->time > loop.to) return loop.from;
    return time < loop.to ? time : loop.from + fmod(time - loop.from, loop.to - loop.from);
}

double playhead_tick(const Playhead *playhead) {
    return floor(playhead->time * TICKS_PER_SECOND + TICK_SLACK);
}

double playhead_time_stepped(const Playhead *playhead, int ticks) {
    if (ticks > 0) return time_of_tick(playhead_tick(playhead) + ticks);
    return time_of_tick(ceil(playhead->time * TICKS_PER_SECOND - TICK_SLACK) + ticks);
}

TimeRange playhead_page(const Playhead *playhead, double length) {
    const double slack = TICK_SLACK / TICKS_PER_SECOND;
    double latest = playhead->time;
    if (playhead_has_loop(playhead)) latest = fmax(latest, playhead->loop.to);
    const double end = fmax(ceil((latest - slack) / length), 1);
    double start = end - 1;
    if (playhead_has_loop(playhead)) {
        start = fmin(start, floor((fmin(playhead->time, playhead->loop.from) + slack) / length));
    }
    return (TimeRange){start * length, end * length};
}
