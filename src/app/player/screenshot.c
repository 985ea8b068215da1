/* Saves the picture, without the overlay, as NAME-001.png or the next free number. */
#include "app/player/state.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "app/player/picture.h"
#include "app/system/png.h"

enum { NAME_BYTES = 256, LONGEST_STEM = 200, MOST_SCREENSHOTS = 100000 };

/* Creating the file claims its name, even against another player in the same folder. */
static int claim_name(const char *effect_path, char name[NAME_BYTES]) {
    const char *stem = file_name_of(effect_path), *dot = strrchr(stem, '.');
    const size_t length = dot && dot != stem ? (size_t)(dot - stem) : strlen(stem);
    for (int number = 1; number < MOST_SCREENSHOTS; number++) {
        snprintf(name, NAME_BYTES, "%.*s-%03d.png", (int)SDL_min(length, LONGEST_STEM), stem,
                 number);
        const int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) return close(descriptor) == 0 ? 0 : errno;
        if (errno != EEXIST) break;
    }
    return errno;
}

static bool capture(Player *self, Image *picture) {
    const RenderTarget window = window_target(&self->window);
    RenderTarget aside = {0};
    const bool drawn = image_create(picture, window.width, window.height) &&
                       target_resize(&aside, window.width, window.height, GL_RGBA8) &&
                       picture_draw(self, &aside, false);
    if (drawn) target_read(&aside, picture);
    target_free(&aside);
    return drawn;
}

void screenshot_save(Player *self) {
    char name[NAME_BYTES];
    Image picture = {0};
    int error =
        capture(self, &picture) ? claim_name(playlist_path(self->options->effects), name) : ENOMEM;
    if (!error) {
        error = png_save(name, &picture);
        if (error) unlink(name);
    }
    image_free(&picture);
    if (error) {
        player_notify(self, MOOD_BAD, "No screenshot saved: %s", strerror(error));
        return;
    }
    self->options->voice.line("saved %s", name);
    player_notify(self, MOOD_GOOD, "Saved %s", name);
}
