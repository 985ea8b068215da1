#include "app/player/preview/playhead.h"

#include <math.h>

#include "base/limits.h"

static const double speeds[] = {0.02, 0.05, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10};
enum { REAL_TIME = 6, SPEED_COUNT = sizeof speeds / sizeof *speeds };

/* In ticks. A tick's time is rarely exact in binary, and must still count as on that tick. */
#define TICK_SLACK 1e-4

double playhead_speed(const Playhead *head) {
    return speeds[REAL_TIME + head->speed_notch];
}

void playhead_change_speed(Playhead *head, int notches) {
    const int index = REAL_TIME + head->speed_notch + notches;
    if (index >= 0 && index < SPEED_COUNT) head->speed_notch += notches;
}

static double time_of_tick(double tick) {
    return fmin(fmax(tick / TICKS_PER_SECOND, 0), LIMIT_NUMBER);
}

double nearest_tick_time(double time) {
    return time_of_tick(round(time * TICKS_PER_SECOND));
}

bool playhead_has_loop(const Playhead *head) {
    return head->loop.to > head->loop.from;
}

void playhead_set_loop(Playhead *head, double one_end, double other_end) {
    head->loop.from = nearest_tick_time(fmin(one_end, other_end));
    head->loop.to = nearest_tick_time(fmax(one_end, other_end));
}

double playhead_time_after(const Playhead *head, double seconds) {
    const double time = fmin(head->time + seconds * playhead_speed(head), LIMIT_NUMBER);
    if (!playhead_has_loop(head)) return time;
    const TimeRange loop = head->loop;
    if (head->time < loop.from || head->time > loop.to) return loop.from;
    return time < loop.to ? time : loop.from + fmod(time - loop.from, loop.to - loop.from);
}

double playhead_tick(const Playhead *head) {
    return floor(head->time * TICKS_PER_SECOND + TICK_SLACK);
}

double playhead_time_stepped(const Playhead *head, int ticks) {
    if (ticks > 0) return time_of_tick(playhead_tick(head) + ticks);
    return time_of_tick(ceil(head->time * TICKS_PER_SECOND - TICK_SLACK) + ticks);
}

TimeRange playhead_page(const Playhead *head, double length) {
    const double slack = TICK_SLACK / TICKS_PER_SECOND;
    double latest = head->time;
    if (playhead_has_loop(head)) latest = fmax(latest, head->loop.to);
    const double end = fmax(ceil((latest - slack) / length), 1);
    double start = end - 1;
    if (playhead_has_loop(head)) {
        start = fmin(start, floor((fmin(head->time, head->loop.from) + slack) / length));
    }
    return (TimeRange){start * length, end * length};
}
