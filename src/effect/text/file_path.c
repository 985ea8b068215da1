/* Joins and normalises paths, and finds the built-in files that they name. */
#include "effect/text/files.h"

#include "base/builtin.h"
#include "base/spelling.h"
#include "effect/text/unicode.h"
#include "platform/traits.h"

enum { PREFIX_LENGTH = sizeof BUILTIN_PREFIX - 1 };

static bool is_slash(char byte) {
    return byte == '/' || byte == '\\';
}

/* The length of what `..` cannot climb out of; 0 for a relative path. */
static size_t root_length(Span path) {
    const char *text = path.start;
    const size_t length = span_length(path);
    if (length >= PREFIX_LENGTH && memcmp(text, BUILTIN_PREFIX, PREFIX_LENGTH) == 0) {
        return PREFIX_LENGTH;
    }
    if (length >= 3 && unicode_is_letter((unsigned char)text[0]) && text[1] == ':' &&
        is_slash(text[2])) {
        return 3;
    }
    if (length == 0 || !is_slash(text[0])) return 0;
    return length >= 2 && is_slash(text[1]) ? 2 : 1;
}

static void straighten_slashes(char *text) {
    for (; *text; text++) {
        if (*text == '\\') *text = '/';
    }
}

static void normalise(char *path) {
    Span rest = span_of_text(path);
    char *const root = path + root_length(rest);
    char *out = root, *fixed = root; /* `fixed` is past the `..` that could not be taken out */
    for (rest.start = root; rest.start < rest.end;) {
        const Span part = span_part(rest, rest.start, span_find(rest, '/'));
        rest.start = part.end < rest.end ? part.end + 1 : rest.end;
        const bool climbs = span_is(part, "..");
        if (span_length(part) == 0 || span_is(part, ".")) continue;
        if (climbs && out > fixed) {
            while (out > fixed && *--out != '/') {
            }
            continue;
        }
        if (out > root) *out++ = '/';
        memmove(out, part.start, span_length(part));
        out += span_length(part);
        if (climbs) fixed = out;
    }
    if (out == path) *out++ = '.';
    *out = '\0';
}

char *file_path_resolve(Arena *memory, const char *from, Span written) {
    char *path = arena_allocate(memory, strlen(from) + span_length(written) + sizeof ".", 1);
    if (!path) return NULL;
    if (root_length(written) == 0) memcpy(path, from, strlen(from) + 1);
    if (PLATFORM_BACKSLASH_DIVIDES_FOLDERS) straighten_slashes(path);
    char *slash = strrchr(path, '/'), *rest = slash ? slash + 1 : path;
    memcpy(rest, written.start, span_length(written));
    rest[span_length(written)] = '\0';
    straighten_slashes(rest);
    normalise(path);
    return path;
}

Span file_path_name(Span path) {
    const char *start = path.end;
    while (start > path.start && !is_slash(start[-1])) start--;
    return span_part(path, start, path.end);
}

bool file_path_has_extension(Span path) {
    return span_find(file_path_name(path), '.') < path.end;
}

bool file_path_is_builtin(const char *path) {
    return strncmp(path, BUILTIN_PREFIX, PREFIX_LENGTH) == 0;
}

const mote_builtin *file_path_builtin(mote_builtin_kind kind, Span name) {
    if (root_length(name) == PREFIX_LENGTH) name.start += PREFIX_LENGTH;
    for (const mote_builtin *file = builtin_files; file->name; file++) {
        if (file->kind != kind) continue;
        if (span_is(name, file->name) || span_is(name, file->path + PREFIX_LENGTH)) return file;
    }
    return NULL;
}

const char *file_path_nearest_builtin(mote_builtin_kind kind, Span name) {
    Spelling search = spelling_start(name.start, span_length(name));
    for (const mote_builtin *file = builtin_files; file->name; file++) {
        if (file->kind == kind) spelling_offer(&search, file->name);
    }
    return search.nearest;
}
