#include "app/cli/commands/render/render_output.h"

#include "app/export/sheet_json.h"
#include "app/system/files/path.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 18 }; /* that an int64_t is sure to hold */

static bool is_sheet(const ExportSettings *settings) {
    return settings->columns > 0;
}

static bool is_name_taken(const ExportSettings *settings) {
    char json[FILE_PATH_BYTES];
    sheet_json_path(&settings->name, json);
    return path_is_taken(settings->name.text) || (is_sheet(settings) && path_is_taken(json));
}

void render_choose_name(const char *effect, ExportSettings *settings) {
    FileName *name = &settings->name;
    const char *stem = path_file_name(effect), *dot = strrchr(stem, '.');
    const int length = (int)(dot ? (size_t)(dot - stem) : strlen(stem));
    snprintf(name->text, sizeof name->text, "%.*s.png", length, stem);
    for (unsigned copy = 2; is_name_taken(settings); copy++)
        snprintf(name->text, sizeof name->text, "%.*s-%u.png", length, stem, copy);
}

static bool frame_replaces(const ExportSettings *settings, int64_t number, const char *file) {
    const FrameRange *frames = &settings->frames;
    if (number < frames->first || number >= frames->first + frames->count) return false;
    char path[FILE_PATH_BYTES];
    file_name_path(&settings->name, number, path);
    return path_is_same_file(file, path);
}

/* There may be millions of frames, so only the numbers that occur in the file's path are tried. */
static bool sequence_replaces(const ExportSettings *settings, const char *file) {
    char real[PATH_MAX];
    for (const char *start = realpath(file, real); start && *start; start++) {
        int64_t number = 0;
        for (int i = 0; i < MOST_DIGITS && isdigit((unsigned char)start[i]); i++) {
            number = 10 * number + (start[i] - '0');
            if (frame_replaces(settings, number, file)) return true;
        }
    }
    return false;
}

static ExitStatus check_sheet_json(const FileName *name) {
    char json[FILE_PATH_BYTES];
    sheet_json_path(name, json);
    if (!path_is_taken(json) || sheet_json_is_at(json)) return EXIT_DONE;
    say_error(EXIT_BAD_INPUT, "will not replace %s, as it does not describe a sheet of mote's",
              json);
    say_hint("a sheet's .json file goes beside it: move that file, or choose another output");
    return EXIT_BAD_INPUT;
}

ExitStatus render_check_output(const Scene *scene, const ExportSettings *settings) {
    const FileName *name = &settings->name;
    if (name->format == EXPORT_RAW) return EXIT_DONE;
    for (size_t i = 0; i < scene->file_count; i++) {
        const char *file = scene->files[i];
        const bool replaces = name->is_numbered ? sequence_replaces(settings, file)
                                                : path_is_same_file(file, name->text);
        if (replaces)
            return say_error(EXIT_BAD_USAGE, "will not replace %s, as the effect uses it", file);
    }
    return is_sheet(settings) ? check_sheet_json(name) : EXIT_DONE;
}
