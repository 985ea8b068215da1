#include "core/scratch.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

#include <dirent.h>
#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Every block stays reachable from here, so that none counts as a leak. */
static struct block {
    struct block *next;
    max_align_t bytes[];
} *volatile blocks;

static const char *root;
static pid_t root_owner;

void *scratch_memory(size_t size) {
    struct block *block = calloc(1, sizeof *block + size);
    if (!block) abort();
    block->next = blocks;
    blocks = block;
    return block->bytes;
}

char *scratch_text(const char *format, ...) {
    va_list values;
    va_start(values, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *text = scratch_memory(size);
    va_start(values, format);
    vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}

char *replaced(const char *text, const char *from, const char *to) {
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, from)); at += strlen(from)) count++;
    char *result = scratch_memory(strlen(text) + count * strlen(to) + 1), *end = result;
    while (*text) {
        if (strncmp(text, from, strlen(from)) == 0) {
            end = stpcpy(end, to);
            text += strlen(from);
        } else {
            *end++ = *text++;
        }
    }
    return result;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    remove(path);
    return 0;
}

static void remove_root(void) {
    if (getpid() == root_owner) nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void) {
    static unsigned count;
    if (!root) {
        const char *parent = getenv("TMPDIR");
        root = mkdtemp(scratch_text("%s/mote-XXXXXX", parent && *parent == '/' ? parent : "/tmp"));
        assert_non_null(root);
        root_owner = getpid();
        atexit(remove_root);
    }
    const char *folder = scratch_text("%s/%u", root, ++count);
    assert_int_equal(mkdir(folder, 0777), 0);
    return folder;
}

const char *scratch_write(const char *folder, const char *name, const char *text) {
    return scratch_write_bytes(folder, name, text, strlen(text));
}

const char *scratch_write_bytes(const char *folder, const char *name, const void *bytes,
                                size_t size) {
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(scratch_text("%s/%.*s", folder, (int)(slash - name), name), 0777);
    }
    const char *path = scratch_text("%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    if (!file) fail_msg("cannot write %s", path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

char *scratch_read(const char *path, size_t *size) {
    struct stat about = {0};
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &about) != 0) fail_msg("cannot read %s", path);
    char *bytes = scratch_memory((size_t)about.st_size + 1);
    const size_t count = fread(bytes, 1, (size_t)about.st_size, file);
    fclose(file);
    if (size) *size = count;
    return bytes;
}

bool scratch_exists(const char *path) {
    struct stat about;
    return lstat(path, &about) == 0;
}

const char *scratch_list(const char *folder) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) fail_msg("cannot list %s", folder);
    const char *list = "";
    for (int index = 0; index < count; index++) {
        const char *name = entries[index]->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            list = scratch_text("%s%s%s", list, *list ? " " : "", name);
        }
        free(entries[index]);
    }
    free(entries);
    return list;
}

const char *const *scratch_glob(const char *patterns) {
    glob_t found = {0};
    char *rest = NULL;
    for (char *pattern = strtok_r(scratch_text("%s", patterns), " ", &rest); pattern;
         pattern = strtok_r(NULL, " ", &rest)) {
        if (glob(pattern, found.gl_pathc ? GLOB_APPEND : 0, NULL, &found) != 0) {
            fail_msg("nothing matches %s", pattern);
        }
    }
    const char **paths = scratch_memory((found.gl_pathc + 1) * sizeof *paths);
    for (size_t index = 0; index < found.gl_pathc; index++) {
        paths[index] = scratch_text("%s", found.gl_pathv[index]);
    }
    globfree(&found);
    return paths;
}
