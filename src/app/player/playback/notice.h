/* How the player tells its user things: on the terminal, and in a line that the window shows for a
 * moment. */
#ifndef MOTE_APP_PLAYER_PLAYBACK_NOTICE_H
#define MOTE_APP_PLAYER_PLAYBACK_NOTICE_H

#include "mote.h"

enum { NOTICE_BYTES = 400 };

typedef struct Terminal {
    void (*print_line)(const char *format, ...) __attribute__((format(printf, 1, 2)));
    void (*print_dropped_births)(const mote_effect *effect, const mote_instance *instance);
} Terminal;

typedef enum NoticeKind { NOTICE_PLAIN, NOTICE_SUCCESS, NOTICE_ERROR } NoticeKind;

typedef struct Notice {
    Terminal terminal;
    char text[NOTICE_BYTES]; /* empty while there is no notice */
    NoticeKind kind;
    double seconds_left;
    bool outlasts_reload; /* it says more than the reload that is about to follow would */
} Notice;

/* Replaces the notice. An error is also printed, unless it is already showing. */
void notice_show(Notice *notice, NoticeKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Lets real time pass, and returns whether that ended a notice. */
bool notice_age(Notice *notice, double seconds);

/* The opacity is 1 until the notice fades out. */
float notice_opacity(const Notice *notice);

#endif
