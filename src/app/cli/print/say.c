/* Prints messages safely on a terminal, and explains the failures that commands share. */
#include "app/cli/print/say.h"

#include "base/limits.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_MESSAGE = 8192 };

/* A terminal would obey the C0 and C1 controls. */
static void replace_controls(char *text) {
    char *to = text;
    for (const unsigned char *from = (unsigned char *)text; *from; from++) {
        const bool is_c1 = from[0] == 0xc2 && from[1] >= 0x80 && from[1] <= 0x9f;
        from += is_c1;
        *to++ = (char)(is_c1 || *from < ' ' || *from == 0x7f ? '?' : *from);
    }
    *to = '\0';
}

__attribute__((format(printf, 2, 0))) static void say_line(const char *prefix, const char *format,
                                                           va_list values) {
    char message[LONGEST_MESSAGE];
    vsnprintf(message, sizeof message, format, values);
    replace_controls(message);
    fprintf(stderr, "%s%s\n", prefix, message);
}

ExitStatus say_error(ExitStatus status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    say_line("mote: error: ", format, values);
    va_end(values);
    return status;
}

void say(const char *format, ...) {
    va_list values;
    va_start(values, format);
    say_line("", format, values);
    va_end(values);
}

ExitStatus say_failure(const char *path, mote_status status) {
    switch (status) {
    case MOTE_OK: return EXIT_DONE;
    case MOTE_ERROR_MEMORY:
        say_error(EXIT_ENVIRONMENT, "%s: out of memory", path);
        say_hint("--max-particles caps the memory that an effect takes");
        return EXIT_ENVIRONMENT;
    case MOTE_ERROR_WORK:
        say_error(
            EXIT_BAD_INPUT,
            "%s: reaching that time would pass the limit of 1e%.0f particle-steps for one seek "
            "or prewarm",
            path, log10(LIMIT_WORK));
        say_hint("ask for an earlier time, or lower the effect's rate, life or prewarm");
        return EXIT_BAD_INPUT;
    case MOTE_ERROR_INPUT:
        return say_error(EXIT_BAD_INPUT, "%s: %s", path, mote_status_text(status));
    default: return say_error(EXIT_BAD_USAGE, "%s: %s", path, mote_status_text(status));
    }
}

ExitStatus say_output_failure(int error) {
    clearerr(stdout);
    if (error == EPIPE || error == ECONNRESET) return EXIT_DONE; /* some pipes are sockets */
    return say_error(EXIT_ENVIRONMENT, "cannot write to standard output: %s", strerror(error));
}

ExitStatus say_flush_output(void) {
    if (fflush(stdout) != 0) return say_output_failure(errno);
    if (!ferror(stdout)) return EXIT_DONE;
    /* An earlier write failed, and its errno is lost. A pipe still shows that its reader left. */
    struct pollfd output = {.fd = fileno(stdout), .events = POLLOUT};
    const bool has_left = poll(&output, 1, 0) > 0 && output.revents & (POLLERR | POLLHUP);
    return say_output_failure(has_left ? EPIPE : EIO);
}

void say_dropped_births(const mote_effect *effect, const mote_instance *instance) {
    bool any = false;
    for (size_t emitter = 0; mote_effect_emitter(effect, emitter); emitter++) {
        const uint64_t dropped = mote_count(instance, emitter).over_limit;
        if (dropped == 0) continue;
        say_warning("emitter '%s' dropped %" PRIu64 " births at the limit on live particles",
                    mote_effect_emitter(effect, emitter), dropped);
        any = true;
    }
    if (any) say_hint("--max-particles sets the limit; it is %d by default", LIMIT_PARTICLES);
}
