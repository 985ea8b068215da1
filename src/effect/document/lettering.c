/* Reads the words of a [texture], and has the host's decoder draw them if they have a font. */
#include "effect/document/document.h"

#include "effect/text/unicode.h"

/* Takes the next character. A value that goes on in another line of the file stays one line. */
static uint32_t take_character(Span *rest) {
    const uint32_t character = unicode_next(&rest->start, rest->end);
    if (character == '\n') *rest = span_trim(*rest);
    if (character == '\n' || character == '\t') return ' ';
    if (character != '\\' || rest->start == rest->end) return character;
    if (*rest->start != 'n' && *rest->start != '\\') return character;
    return *rest->start++ == 'n' ? '\n' : '\\';
}

static bool check_words(LoadState *load, const KeyEntry *entry) {
    const bool has_font = section_entry(entry->owner, KEY_TEXTURE_FONT) != NULL;
    bool shows_something = false;
    size_t count = 0;
    for (Span rest = entry->text; rest.start < rest.end; count++) {
        const char *start = rest.start;
        const uint32_t character = take_character(&rest);
        shows_something |= character > ' ';
        if (has_font || character <= '~') continue;
        const Span outsider = span_part(rest, start, rest.start);
        log_error(&load->log, outsider, "add font = FILE, with a font that has it",
                  "text: the built-in font has only ASCII, and so no '%s'",
                  phrase_excerpt(outsider).text);
        return false;
    }
    if (!shows_something) {
        log_error(&load->log, entry->text, "", "text: there is nothing in it to see");
    } else if (count > LIMIT_PATTERN_CHARACTERS) {
        log_error(&load->log, entry->text, "", "text: %u characters are more than the limit of %d",
                  (unsigned)count, LIMIT_PATTERN_CHARACTERS);
    }
    return shows_something && count <= LIMIT_PATTERN_CHARACTERS;
}

const char *lettering_read(LoadState *load, KeyEntry *entry) {
    entry->is_broken = entry->is_broken || !check_words(load, entry);
    if (entry->is_broken) return NULL;
    char *words = arena_allocate(load->memory, span_length(entry->text) + 1, 1), *out = words;
    for (Span rest = entry->text; words && rest.start < rest.end;)
        out += unicode_write(take_character(&rest), out);
    return words;
}

/* Empty if it has none. */
static Phrase find_fault(const LoadState *load, const mote_bitmap *bitmap) {
    if (!bitmap->values || bitmap->width == 0 || bitmap->height == 0)
        return phrase_format("the text's image is empty");
    if (bitmap->width > LIMIT_IMAGE_SIDE || bitmap->height > LIMIT_IMAGE_SIDE)
        return phrase_format("the text's image passes the limit of %d a side", LIMIT_IMAGE_SIDE);
    if (load->lettering_pixels + (size_t)bitmap->width * bitmap->height > LIMIT_PATTERN_PIXELS) {
        return phrase_format("the effect's texts have more pixels than the limit of %d",
                             LIMIT_PATTERN_PIXELS);
    }
    return (Phrase){{0}};
}

bool lettering_draw(LoadState *load, Section *texture, const Reference *font) {
    const mote_decoder *decoder = &load->decoder;
    const char *path = font->file.path;
    load_note_file(load, font->file);
    mote_bitmap lent = {0};
    const char *cause = file_path_is_builtin(path) ? "there is no such built-in font"
                        : decoder->text ? decoder->text(decoder->user, path, texture->words, &lent)
                                        : "this program reads no fonts";
    const Phrase fault = cause ? phrase_format("%s", cause) : find_fault(load, &lent);
    if (cause || *fault.text) {
        log_error(&load->log, font->text,
                  file_path_has_extension(font->text) ? "" : "a font is a file, such as serif.ttf",
                  "font: cannot use '%s': %s", path, fault.text);
        return false;
    }
    const size_t size = (size_t)lent.width * lent.height;
    unsigned char *values = arena_allocate(load->memory, size, 1);
    if (!values) return false;
    texture->lettering = (mote_bitmap){memcpy(values, lent.values, size), lent.width, lent.height};
    load->lettering_pixels += size;
    return true;
}
