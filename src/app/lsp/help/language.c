/* Help that comes from the table of keys. */
#include "app/lsp/help/help.h"

Phrase help_key_kind(const KeyRow *key) {
    const mote_key *about = &key->about;
    return phrase_format("%s%s%s", about->kind, *about->unit ? ", in " : "", about->unit);
}

static void print_fact(Markup *markup, const char *label, const char *text) {
    if (*text) markup_print(markup, "- %s: %s\n", label, text);
}

void help_key(Markup *markup, const KeyRow *key) {
    const mote_key *about = &key->about;
    markup_print(markup, "%s", about->help);
    markup_break(markup);
    print_fact(markup, "Allowed", about->allowed);
    print_fact(markup, "Default",
               key->has_default ? markup_code(markup, about->fallback).text : about->fallback);
    markup_break(markup);
}

const char *help_section_kind(SectionKind kind) {
    static const char *const texts[SECTION_KINDS] = {
        [SECTION_EFFECT] = "Settings of the whole effect, such as its duration and background.",
        [SECTION_CAMERA] = "Where the effect is seen from. Without it, the host frames the effect.",
        [SECTION_LIGHT] = "The light that falls on lit surfaces.",
        [SECTION_PARAMS] = "Named numbers, vectors and colours, which any value can use.",
        [SECTION_EMITTER] = "A source of particles, with their motion and their look.",
        [SECTION_TEMPLATE] = "Keys for emitters to start from with 'extends'. It emits nothing.",
        [SECTION_FORCE] = "A field that acts on the emitters that list it in 'forces'.",
        [SECTION_COLLIDER] = "A solid that is hit by the emitters that list it in 'colliders'.",
        [SECTION_INCLUDE] = "Another effect, played as a part of this one.",
        [SECTION_MESH] = "A model or a turned profile, for particles to be drawn as or born on.",
        [SECTION_TEXTURE] = "An image or a generated pattern, and how it is laid on a surface."};
    return texts[kind];
}
