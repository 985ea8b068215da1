#include "app/desktop.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "app/system/files/png.h"

enum { WAIT_MILLISECONDS = 10, MOST_ATTEMPTS = 6000, MOST_PROGRAMS = 8 };

/* Places in the header of the XWD file in which Xvfb keeps its screen, in big-endian words. */
enum { XWD_HEADER_SIZE = 0, XWD_COLOR_COUNT = 19, XWD_WORDS = 25, XWD_COLOR_BYTES = 12 };

static Process *server, *programs[MOST_PROGRAMS];
static size_t program_count;
static const char *screen_path;
static uint32_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH];

static void wait_a_little(void) {
    nanosleep(&(struct timespec){.tv_nsec = WAIT_MILLISECONDS * 1000000L}, NULL);
}

int desktop_open(void **state) {
    const char *folder = scratch_folder();
    screen_path = scratch_text("%s/Xvfb_screen0", folder);
    const char *size = scratch_text("%dx%dx24", SCREEN_WIDTH, SCREEN_HEIGHT);
    server = process_start(
        (Launch){.words = WORDS("Xvfb", "-displayfd", "1", "-screen", "0", size, "-dpi", "96",
                                "-fbdir", folder, "-nocursor", "-noreset", "-nolisten", "tcp")});
    const char *number = "";
    for (int attempt = 0; !strchr(number, '\n'); attempt++) {
        if (!process_running(server) || attempt == MOST_ATTEMPTS) {
            fail_msg("Xvfb does not start:\n%s", scratch_read(server->err_path, NULL));
        }
        wait_a_little();
        number = scratch_read(server->out_path, NULL);
    }
    setenv("DISPLAY", scratch_text(":%ld", strtol(number, NULL, 10)), 1);
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("MOTE_UI_SCALE");
    setenv("SDL_VIDEODRIVER", "x11", 1);
    /* With no window manager, SDL 2.0.14 goes fullscreen in a way that loses the keys. */
    setenv("SDL_VIDEO_X11_LEGACY_FULLSCREEN", "0", 1);
    return 0;
}

int desktop_clear(void **state) {
    while (program_count > 0) process_finish(programs[--program_count], SIGKILL);
    return 0;
}

int desktop_close(void **state) {
    desktop_clear(state);
    process_finish(server, SIGTERM);
    return 0;
}

const char *desktop_xdotool(const char *const *words) {
    const Outcome result = run_launch((Launch){.words = words});
    assert_status(result, 0);
    return result.out;
}

static const char *digits(int number) {
    return scratch_text("%d", number);
}

Process *desktop_start(Launch how) {
    assert_true(program_count < MOST_PROGRAMS);
    desktop_do("mousemove", digits(SCREEN_WIDTH / 2), digits(SCREEN_HEIGHT / 2));
    return programs[program_count++] = process_start(how);
}

void desktop_drag(int button, int from_x, int from_y, int to_x, int to_y) {
    desktop_do("mousemove", digits(from_x), digits(from_y), "mousedown", digits(button),
               "mousemove", digits(to_x), digits(to_y), "mouseup", digits(button));
}

void screen_capture(void) {
    FILE *file = fopen(screen_path, "rb");
    assert_non_null(file);
    uint32_t header[XWD_WORDS];
    assert_int_equal(fread(header, sizeof header, 1, file), 1);
    const long start = (long)ntohl(header[XWD_HEADER_SIZE]) +
                       XWD_COLOR_BYTES * (long)ntohl(header[XWD_COLOR_COUNT]);
    assert_int_equal(fseek(file, start, SEEK_SET), 0);
    assert_int_equal(fread(pixels, sizeof pixels, 1, file), 1);
    fclose(file);
}

uint32_t screen_pixel(int x, int y) {
    return pixels[y][x] & 0xffffff;
}

uint64_t screen_hash(Region area) {
    uint64_t hash = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            hash = (hash + screen_pixel(x, y) + 1) * UINT64_C(0x9e3779b97f4a7c15);
            hash ^= hash >> 29;
        }
    }
    return hash;
}

static bool is_near(uint32_t color, uint32_t wanted, int tolerance) {
    for (int shift = 0; shift < 24; shift += 8) {
        const int difference = (int)(color >> shift & 0xff) - (int)(wanted >> shift & 0xff);
        if (abs(difference) > tolerance) return false;
    }
    return true;
}

Patch screen_find(Region area, uint32_t color, int tolerance) {
    Patch found = {0};
    int left = SCREEN_WIDTH, right = 0, top = 0, bottom = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            if (!is_near(screen_pixel(x, y), color, tolerance)) continue;
            if (found.count++ == 0) top = y;
            if (x < left) left = x;
            if (x > right) right = x;
            bottom = y;
            found.x += x + 0.5;
            found.y += y + 0.5;
        }
    }
    if (found.count == 0) return found;
    found.bounds = (Region){left, top, right - left + 1, bottom - top + 1};
    found.x /= found.count;
    found.y /= found.count;
    return found;
}

static void save_screen(const char *path) {
    Image picture;
    if (!image_create(&picture, SCREEN_WIDTH, SCREEN_HEIGHT)) return;
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            const uint32_t color = htonl(screen_pixel(x, y) << 8 | 0xff);
            memcpy(image_pixel(&picture, x, y), &color, sizeof color);
        }
    }
    png_save(path, &picture);
    image_free(&picture);
}

void screen_wait(int attempt, const char *condition, const char *file, int line) {
    Process *latest = program_count > 0 ? programs[program_count - 1] : server;
    if (attempt < MOST_ATTEMPTS && process_running(latest)) {
        wait_a_little();
        return;
    }
    save_screen(built_path("failed-screen.png"));
    fprintf(stderr, "the screen never showed %s; %s said:\n%s", condition, latest->name,
            scratch_read(latest->err_path, NULL));
    _fail(file, line);
}
