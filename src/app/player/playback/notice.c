#include "app/player/playback/notice.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define NOTICE_SECONDS 1.6
#define ERROR_SECONDS 5.0
#define FADE_SECONDS 0.25

void notice_show(Notice *notice, NoticeKind kind, const char *format, ...) {
    const Notice before = *notice;
    va_list values;
    va_start(values, format);
    vsnprintf(notice->text, sizeof notice->text, format, values);
    va_end(values);
    notice->kind = kind;
    notice->outlasts_reload = false;
    notice->seconds_left = kind == NOTICE_ERROR ? ERROR_SECONDS : NOTICE_SECONDS;
    if (kind == NOTICE_ERROR && strcmp(before.text, notice->text) != 0) {
        notice->terminal.print_line("mote: %s", notice->text);
    }
}

bool notice_age(Notice *notice, double seconds) {
    notice->seconds_left -= seconds;
    const bool ends = notice->text[0] && notice->seconds_left <= 0;
    if (ends) notice->text[0] = '\0';
    return ends;
}

float notice_opacity(const Notice *notice) {
    return (float)fmin(notice->seconds_left / FADE_SECONDS, 1);
}
