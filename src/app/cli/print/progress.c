/* Draws the progress bar over and over on one line. */
#include "app/cli/print/progress.h"

#include "app/system/os.h"

#include <math.h>
#include <stdio.h>

enum { BAR_WIDTH = 30, LINE_WIDTH = 60 };

static const double seconds_between_updates = 0.1;

Progress progress_start(void) {
    return (Progress){.is_wanted = os_is_terminal(stderr), .started = os_seconds()};
}

void progress_show(void *user, double share) {
    Progress *progress = user;
    double time = os_seconds();
    if (!progress->is_wanted || share <= 0) return;
    if (progress->is_shown ? time - progress->last_shown < seconds_between_updates : share >= 1)
        return;
    progress->is_shown = true;
    progress->last_shown = time;
    char cells[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) cells[i] = i + 0.5 < share * BAR_WIDTH ? '#' : '-';
    double left = ceil((time - progress->started) * (1 - share) / share);
    fprintf(stderr, "\r[%s] %3d%%  %.0f:%02.0f left    ", cells, (int)(share * 100),
            floor(left / 60), fmod(left, 60));
}

void progress_end(const Progress *progress) {
    if (progress->is_shown) fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
}
