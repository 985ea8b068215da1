/* The keys of each kind of section, with their keywords, as JSON for an editor's grammar. */
#include "effect/keys/keys.h"
#include "tools/manual/manual.h"

#include <jansson.h>

/* What a value is made of, apart from its key's own keywords. */
static const char *form_of(KeyKind kind) {
    switch (kind) {
    case KIND_SWITCH: return "switch";
    case KIND_SHEET: return "grid";
    case KIND_FIXED_COLOR:
    case KIND_COLOR:
    case KIND_GRADIENT:
    case KIND_PALETTE: return "colors";
    case KIND_TEXT:
    case KIND_FILE: return "text";
    default: return kind >= KIND_MESH ? "names" : "numbers";
    }
}

static json_t *keywords_of(const KeyRow *key) {
    if (key->takes_forever) return json_pack("[s]", "forever");
    json_t *words = json_array();
    Span rest = span_of_text(strstr(key->about.kind, "keyword") ? key->about.allowed : "");
    while (rest.start < rest.end) {
        const Span word = span_split(&rest, ',');
        json_array_append_new(words, json_stringn(word.start, span_length(word)));
    }
    return words;
}

static json_t *keys_of(SectionKind section) {
    json_t *keys = json_array();
    const KeyRow *key;
    for (size_t i = 0; (key = keys_row_at(i)); i++) {
        if (key->section != section) continue;
        json_array_append_new(keys, json_pack("{ss ss so}", "name", key->about.name, "form",
                                              form_of(key->kind), "words", keywords_of(key)));
    }
    return keys;
}

void manual_write_vocabulary(void) {
    json_t *sections = json_object();
    for (SectionKind kind = 0; kind < SECTION_KINDS; kind++) {
        json_object_set_new(sections, keys_section_word(kind),
                            keys_of(kind == SECTION_TEMPLATE ? SECTION_EMITTER : kind));
    }
    json_dumpf(sections, stdout, JSON_COMPACT);
    json_decref(sections);
}
