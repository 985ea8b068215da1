/* A command's exit status and its messages. Results go to standard output; all else goes through
 * here to standard error, with control characters replaced. */
#ifndef MOTE_APP_CLI_PRINT_SAY_H
#define MOTE_APP_CLI_PRINT_SAY_H

#include "mote.h"

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

typedef enum ExitStatus {
    EXIT_DONE,
    EXIT_BAD_INPUT,  /* a file has a mistake, or is missing */
    EXIT_BAD_USAGE,  /* the command line has a mistake */
    EXIT_ENVIRONMENT /* no display, no memory, a full disk */
} ExitStatus;

/* Prints the line "mote: error: MESSAGE", and returns `status`. */
ExitStatus say_error(ExitStatus status, const char *format, ...) PRINTF_LIKE(2);

/* Prints the message alone, as a warning, or as a hint that follows an error or a warning. */
void say(const char *format, ...) PRINTF_LIKE(1);
#define say_warning(...) say("mote: warning: " __VA_ARGS__)
#define say_hint(...) say("  hint: " __VA_ARGS__)

/* Explains a failure of libmote while playing the effect at `path`, and returns the status to exit
 * with. MOTE_OK prints nothing and gives EXIT_DONE. */
ExitStatus say_failure(const char *path, mote_status status);

/* Explains a failed write to standard output, by its errno value. A reader that has left, as `head`
 * does, has all it wanted: that prints nothing and gives EXIT_DONE. */
ExitStatus say_output_failure(int error);

/* Flushes standard output, and explains in the same way if this or any earlier write failed. */
ExitStatus say_flush_output(void);

/* Warns of births that the instance's particle limit has refused, if there are any. */
void say_dropped_births(const mote_effect *effect, const mote_instance *instance);

#endif
