#include "app/export/ffmpeg.h"

#include "app/system/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { WAIT_MILLISECONDS = 5, QUOTED_BYTES = 600 };

static void add_word(Ffmpeg *program, const char *prefix, const char *word, size_t length) {
    char *start = program->text + program->text_used;
    size_t room = sizeof program->text - program->text_used;
    size_t size = (size_t)snprintf(start, room, "%s%.*s", prefix, (int)length, word) + 1;
    program->overflowed |= size > room || program->word_count == FFMPEG_MOST_WORDS;
    if (program->overflowed) return;
    program->words[program->word_count++] = start;
    program->text_used += size;
}

void ffmpeg_add(Ffmpeg *program, const char *format, ...) {
    char options[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(options, sizeof options, format, arguments);
    va_end(arguments);
    for (const char *word = options; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        add_word(program, "", word, length);
        word += length;
    }
}

void ffmpeg_add_path(Ffmpeg *program, const char *path) {
    add_word(program, "file:", path, strlen(path));
}

static int spawn(Ffmpeg *program, int input) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(program->log), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(program->log), STDERR_FILENO);
    int error =
        posix_spawnp(&program->process, program->words[0], &files, NULL, program->words, environ);
    posix_spawn_file_actions_destroy(&files);
    if (error) program->process = 0;
    return error;
}

bool ffmpeg_start(Ffmpeg *program, Failure *why) {
    if (program->overflowed) return failure_set(why, "cannot run ffmpeg: the path is too long");
    int ends[2];
    program->log = tmpfile();
    if (!program->log || pipe(ends) != 0)
        return failure_set(why, "cannot run ffmpeg: %s", strerror(errno));
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    int error = spawn(program, ends[0]);
    close(ends[0]);
    program->input = ends[1];
    if (!error) return true;
    close(ends[1]);
    if (error != ENOENT) return failure_set(why, "cannot run ffmpeg: %s", strerror(error));
    why->hint = "install ffmpeg, or write PNG frames, as in -o frames/%04d.png";
    return failure_set(why, "this format needs the ffmpeg program, which is not on the PATH");
}

/* Returns its wait status. */
static int end_and_wait(Ffmpeg *program) {
    close(program->input);
    int status = 0;
    while (waitpid(program->process, &status, WNOHANG) == 0) {
        if (interrupt_pending()) kill(program->process, SIGKILL);
        poll(NULL, 0, WAIT_MILLISECONDS);
    }
    program->process = 0;
    return status;
}

/* The start of what it said, on one line. */
static void read_log(Ffmpeg *program, char said[QUOTED_BYTES]) {
    rewind(program->log);
    size_t length = fread(said, 1, QUOTED_BYTES - 1, program->log);
    while (length > 0 && said[length - 1] == '\n') length--;
    said[length] = '\0';
    for (char *end = strchr(said, '\n'); end; end = strchr(end, '\n')) *end = ' ';
}

bool ffmpeg_blame(const Ffmpeg *program, const char *cause, Failure *why) {
    return failure_set(why, "cannot write %.300s: ffmpeg failed: %s", program->product, cause);
}

/* Waits for its end, and judges it. */
static bool conclude(Ffmpeg *program, bool took_everything, Failure *why) {
    int status = end_and_wait(program);
    char said[QUOTED_BYTES];
    read_log(program, said);
    /* Some releases exit with 0 after failing to write the end of the file. */
    if (took_everything && status == 0 && !strstr(said, "Error")) return true;
    if (*said) return ffmpeg_blame(program, said, why);
    if (WIFSIGNALED(status)) return ffmpeg_blame(program, strsignal(WTERMSIG(status)), why);
    if (status == 0) return ffmpeg_blame(program, "it ended before the last frame", why);
    snprintf(said, sizeof said, "it ended with status %d", WEXITSTATUS(status));
    return ffmpeg_blame(program, said, why);
}

bool ffmpeg_write(Ffmpeg *program, const void *bytes, size_t size, Failure *why) {
    return interrupt_aware_write(program->input, bytes, size) == 0 || conclude(program, false, why);
}

bool ffmpeg_finish(Ffmpeg *program, Failure *why) {
    return conclude(program, true, why);
}

void ffmpeg_close(Ffmpeg *program) {
    if (program->process) {
        kill(program->process, SIGKILL);
        end_and_wait(program);
    }
    if (program->log) fclose(program->log);
    program->log = NULL;
}
