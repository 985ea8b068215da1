/* Reads the name given to -o, and makes each frame's path from it. */
#include "app/export/file_name.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_DIGITS = 20 };

static const char *const extensions[EXPORT_RAW] = {
    [EXPORT_PNG] = ".png",   [EXPORT_GIF] = ".gif", [EXPORT_APNG] = ".apng",
    [EXPORT_WEBP] = ".webp", [EXPORT_MP4] = ".mp4", [EXPORT_WEBM] = ".webm"};

/* Reads what follows a % that starts a pattern, and moves past it. */
static const char *read_number_pattern(FileName *name, const char **cursor) {
    char *end = (char *)*cursor;
    long digits = **cursor == '0' ? strtol(*cursor, &end, 10) : 0;
    if (*end != 'd' || digits > MOST_DIGITS)
        return "a frame number is written %d or %04d, and a percent sign %%";
    if (name->is_numbered) return "it can hold only one frame number";
    name->is_numbered = true;
    name->number_at = strlen(name->text);
    name->digits = (int)digits;
    *cursor = end + 1;
    return NULL;
}

static const char *read_format(FileName *name, const char *typed) {
    const char *extension = strrchr(typed, '.');
    for (ExportFormat format = 0; extension && format < EXPORT_RAW; format++) {
        if (strcasecmp(extension, extensions[format]) != 0) continue;
        name->format = format;
        return name->is_numbered && format != EXPORT_PNG ? "only .png files can be numbered" : NULL;
    }
    return "it must end in .png, .gif, .apng, .webp, .mp4 or .webm, or be - for raw frames";
}

const char *file_name_parse(FileName *name, const char *typed) {
    *name = (FileName){.format = EXPORT_RAW};
    if (strcmp(typed, "-") == 0) return NULL;
    if (strlen(typed) >= FILE_NAME_BYTES) return "it is too long";
    size_t length = 0;
    for (const char *cursor = typed; *cursor;) {
        char letter = *cursor++;
        if (letter == '%' && isalnum((unsigned char)*cursor)) {
            const char *mistake = read_number_pattern(name, &cursor);
            if (mistake) return mistake;
            continue;
        }
        if (letter == '%' && *cursor == '%') cursor++;
        name->text[length++] = letter;
    }
    return read_format(name, typed);
}

void file_name_path(const FileName *name, int64_t number, char path[FILE_PATH_BYTES]) {
    if (name->is_numbered) {
        snprintf(path, FILE_PATH_BYTES, "%.*s%0*" PRId64 "%s", (int)name->number_at, name->text,
                 name->digits, number, name->text + name->number_at);
    } else {
        snprintf(path, FILE_PATH_BYTES, "%s", name->text);
    }
}
