/* A host that every release must compile and satisfy, unchanged. It loads an effect through a
 * symbolic link with a reader of its own, and exits with 0 if all holds. Run it in an empty folder.
 */
#define _POSIX_C_SOURCE 200809L /* NOLINT: POSIX asks programs to define it */

#include <mote.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXPECT(condition) expect((condition), #condition, __LINE__)

static void expect(bool holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\n", line, condition);
    exit(EXIT_FAILURE);
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    EXPECT(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void expect_texture(bool follows_links, const char *part_of_path, const char *missing) {
    mote_load_options options = mote_load_defaults();
    mote_effect *effect;
    options.reader = mote_file_reader(NULL);
    options.follows_links = follows_links;
    EXPECT(mote_effect_load("link.ini", &options, &effect, NULL) == MOTE_OK);
    const mote_texture *texture = mote_effect_texture(effect, 0);
    EXPECT(strstr(texture->path, part_of_path) != NULL);
    EXPECT(missing ? strcmp(texture->missing_paths[0], missing) == 0 : !texture->missing_paths[0]);
    mote_effect_free(effect);
}

int main(void) {
    EXPECT(mkdir("real", 0777) == 0 && symlink("real/a.ini", "link.ini") == 0);
    write_file("real/a.ini", "[emitter]\nrate = 1\ntexture = t.png\n");
    write_file("real/t.png", "an image");
    expect_texture(false, "t.png", NULL);
    expect_texture(true, "/real/t.png", "t.png");
    write_file("t.png", "an image");
    expect_texture(true, "t.png", NULL);
    return EXIT_SUCCESS;
}
