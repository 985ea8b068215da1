#include "app/cli/print/progress.h"

#include "app/cli/commands/timing.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, LINE_WIDTH = 60 };

static const double seconds_between_updates = 0.1;

Progress progress_start(void) {
    return (Progress){.is_wanted = isatty(STDERR_FILENO), .started = timing_now()};
}

void progress_show(void *bar, double share) {
    Progress *state = bar;
    double time = timing_now();
    if (!state->is_wanted || share <= 0) return;
    if (state->is_shown ? time - state->last_shown < seconds_between_updates : share >= 1) return;
    state->is_shown = true;
    state->last_shown = time;
    char cells[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) cells[i] = i + 0.5 < share * BAR_WIDTH ? '#' : '-';
    double left = ceil((time - state->started) * (1 - share) / share);
    fprintf(stderr, "\r[%s] %3d%%  %.0f:%02.0f left    ", cells, (int)(share * 100),
            floor(left / 60), fmod(left, 60));
}

void progress_end(Progress *bar) {
    if (bar->is_shown) fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    bar->is_shown = false;
}
