/* Interrupts as POSIX signals. A handler takes no argument, so its state has to be static. */
#include "app/system/interrupt.h"

#include "app/system/os.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 50 };

static atomic_int pending_signal;
static atomic_bool is_held;

/* Dying of the signal itself tells a shell to stop its loop as well. */
static void end_by(int number) {
    static const char message[] = "mote: error: interrupted; nothing unfinished was kept\n";
    os_write_all(STDERR_FILENO, message, sizeof message - 1);
    signal(number, SIG_DFL);
    raise(number);
}

static void on_signal(int number) {
    pending_signal = number;
    if (!is_held) end_by(number);
}

void interrupt_watch(void) {
    struct sigaction noting = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigaction(SIGINT, &noting, NULL);
    sigaction(SIGTERM, &noting, NULL);
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &noting, NULL); /* as nohup asks */
}

void interrupt_ignore_failed_writes(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void interrupt_hold(void) {
    is_held = true;
}

void interrupt_release(void) {
    is_held = false;
    if (pending_signal) end_by(pending_signal);
}

bool interrupt_pending(void) {
    return pending_signal != 0;
}

int interrupt_aware_write(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        if (interrupt_pending()) return EINTR;
        struct pollfd room = {.fd = descriptor, .events = POLLOUT};
        if (poll(&room, 1, PATIENCE_MILLISECONDS) <= 0) continue;
        /* No more than this is sure not to block. */
        size_t piece = size - done < PIPE_BUF ? size - done : PIPE_BUF;
        int error = os_write_all(descriptor, (const char *)bytes + done, piece);
        if (error) return error;
        done += piece;
    }
    return 0;
}
