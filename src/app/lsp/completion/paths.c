/* Offers the files beside an effect, a folder at a time. */
#include "app/lsp/completion/offers.h"
#include "app/system/files/path.h"
#include "effect/text/files.h"

#include <dirent.h>

enum { MOST_ENTRIES = 4096 };

typedef struct Listing {
    Offers *offers;
    const char *extensions;
    Span typed_folder; /* with its slash, or empty */
    Arena memory;
} Listing;

/* A path that would start a comment needs quotes, and those can only go around a whole value. */
static void offer_path(Offers *offers, Offer offer) {
    const Span row = offers->row, typed = offers->typed;
    Span before = span_trim(span_part(row, row.start, typed.start));
    const bool is_whole = span_length(before) > 0 && strchr("=:", before.end[-1]) &&
                          span_length(span_trim(span_part(row, typed.end, row.end))) == 0;
    span_split(&before, span_find(before, '=') < before.end ? '=' : ':');
    before = span_trim(before);
    const bool has_quotes = span_length(before) > 0 && strchr("\"'", *before.start);
    offer.is_quoted = !has_quotes && (strchr(offer.label, ';') || strstr(offer.label, " # "));
    if (is_whole || !offer.is_quoted) offers_add(offers, offer);
}

static void offer_entry(Listing *listing, const char *name) {
    const char *from = listing->offers->request->buffer->path;
    const Phrase written = phrase_format("%s%s", phrase_of(listing->typed_folder).text, name);
    const char *path = file_path_resolve(&listing->memory, from, span_of_text(written.text));
    if (*name == '.' || !path || strcmp(path, from) == 0) return;
    if (path_is_folder(path)) {
        offer_path(listing->offers, (Offer){phrase_format("%s/", written.text).text, OFFER_FOLDER,
                                            .is_unlikely = true});
    } else if (span_is_in(span_of_text(name + path_stem_length(name)), listing->extensions)) {
        offer_path(listing->offers, (Offer){written.text, OFFER_FILE, .is_unlikely = false});
    }
}

/* A buffer that has never been saved is a file too. */
static void offer_unsaved(Listing *listing, const char *folder) {
    const size_t length = strlen(folder);
    for (const Buffer *buffer = listing->offers->request->workspace->buffers; buffer;
         buffer = buffer->next) {
        const char *name = path_file_name(buffer->path);
        if ((size_t)(name - buffer->path) == length + 1 &&
            strncmp(buffer->path, folder, length) == 0 && !path_is_taken(buffer->path))
            offer_entry(listing, name);
    }
}

void offer_paths(Offers *offers, const char *extensions) {
    const Span typed = span_part(offers->typed, offers->typed.start, offers->request->cursor.start);
    Listing listing = {offers, extensions,
                       .typed_folder = span_part(typed, typed.start, file_path_name(typed).start)};
    const char *path =
        file_path_resolve(&listing.memory, offers->request->buffer->path, listing.typed_folder);
    DIR *folder = path ? opendir(path) : NULL;
    const struct dirent *entry;
    for (int i = 0; folder && i < MOST_ENTRIES && (entry = readdir(folder)); i++)
        offer_entry(&listing, entry->d_name);
    if (folder) closedir(folder);
    if (path) offer_unsaved(&listing, path);
    arena_release(&listing.memory);
}
