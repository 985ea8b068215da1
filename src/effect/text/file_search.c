/* Seeks a file beside the one that names it, and then beside each that a link leads to. */
#include "effect/text/files.h"

#include "platform/link_walk.h"

enum { MOST_PLACES = LINK_MOST_STEPS + 1 };

/* With a limit of no bytes a reader refuses a file unread, and its cause tells if there is one. */
static bool is_missing(const mote_reader *reader, const char *path) {
    mote_file file = {0};
    const char *cause = reader->open(reader->user, path, 0, &file);
    if (!cause && reader->close) reader->close(reader->user, &file);
    return cause && strcmp(cause, file_reader_missing) == 0;
}

/* Gives their number, or 0 if memory is out. */
static size_t list_places(const FileSearch *search, const char *from, Span written,
                          const char *places[MOST_PLACES]) {
    size_t count = 0;
    LinkWalk walk = {.path = from};
    do {
        const char *place = file_path_resolve(search->memory, walk.path, written);
        if (!place) return 0;
        if (count == 0 || strcmp(place, places[count - 1]) != 0) places[count++] = place;
    } while (search->follows_links && !file_path_is_builtin(places[0]) && link_walk_next(&walk));
    return count;
}

FoundFile file_found_at(const char *path) {
    static const char *const none[] = {NULL};
    return (FoundFile){path, none};
}

FoundFile file_search(const FileSearch *search, const char *from, Span written) {
    const char *places[MOST_PLACES];
    const size_t count = list_places(search, from, written, places);
    if (count <= 1) return file_found_at(count ? places[0] : NULL);

    const char **missing =
        (const char **)arena_allocate(search->memory, count + 1, sizeof *missing);
    if (!missing) return file_found_at(NULL);
    for (size_t i = 0; i < count; i++) {
        if (!is_missing(&search->reader, places[i])) return (FoundFile){places[i], missing};
        missing[i] = places[i];
    }
    return (FoundFile){places[0], missing + 1};
}

FileSearch file_search_start(Arena *memory, const mote_load_options *options) {
    const bool has_reader = options->reader.open != NULL;
    return (FileSearch){.memory = memory,
                        .reader =
                            has_reader ? options->reader : mote_file_reader(&options->allocator),
                        .follows_links = options->follows_links || !has_reader};
}
