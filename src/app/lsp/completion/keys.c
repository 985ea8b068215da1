/* Offers the headers of sections, and the keys that a section still lacks. */
#include "app/lsp/completion/offers.h"

/* ---- Headers ---- */

static bool has_other_section(const Offers *offers, SectionKind kind) {
    const IndexFile *file = offers->request->file;
    for (size_t i = 0; i < file->section_count; i++) {
        const IndexSection *section = &file->sections[i];
        if (section->kind == kind && !span_holds(offers->row, section->header)) return true;
    }
    return false;
}

static void offer_kinds(Offers *offers, bool has_bracket) {
    const Span rest = span_trim(span_part(offers->row, offers->typed.end, offers->row.end));
    for (SectionKind kind = 0; kind < SECTION_KINDS; kind++) {
        const bool is_single = kind <= SECTION_PARAMS;
        if (is_single && has_other_section(offers, kind)) continue;
        const char *word = keys_section_word(kind);
        const char *ending = is_single ? "]" : " ";
        if (span_length(rest) > 0 && (is_single || *rest.start != ']')) ending = NULL;
        markup_print(&offers->help, "%s", help_section_kind(kind));
        offers_add(offers, has_bracket ? (Offer){word, OFFER_CLASS, .ending = ending}
                                       : (Offer){phrase_format("[%s]", word).text, OFFER_CLASS,
                                                 .ending = NULL});
    }
}

/* The names that the file uses for sections of this kind, and has not yet defined. */
static void offer_missing_names(Offers *offers, Span kind_word) {
    const Request *request = offers->request;
    const char *ending = span_find(offers->row, ']') == offers->row.end ? "]" : NULL;
    json_t *offered = json_object();
    for (size_t i = 0; i < request->index->use_count; i++) {
        const IndexUse *use = &request->index->uses[i];
        if (use->text.source != request->file->source || use->section) continue;
        const IndexKey *key = index_line_at(request->file, index_offset(use->text))->key;
        const SectionKind kind = key ? keys_named_section(key->row) : SECTION_KINDS;
        const Phrase name = phrase_of(use->text);
        if (kind >= SECTION_MESH || !span_is(kind_word, keys_section_word(kind)) ||
            json_object_get(offered, name.text))
            continue;
        json_object_set_new_nocheck(offered, name.text, json_true());
        offers_add(offers, (Offer){name.text, OFFER_REFERENCE,
                                   phrase_format("used on line %u", span_line(use->text)).text,
                                   .ending = ending});
    }
    json_decref(offered);
}

void offer_headers(Offers *offers) {
    offers_replace_word(offers, true);
    Span before = span_part(offers->row, offers->row.start, offers->typed.start);
    const bool has_bracket = span_find(before, '[') < before.end;
    span_split(&before, '[');
    if (span_length(span_trim(before)) == 0) {
        offer_kinds(offers, has_bracket);
    } else {
        offer_missing_names(offers, span_trim(before));
    }
}

/* ---- Keys ---- */

/* The bit of the section's `type` among a key's `types`; or every bit, while it has none. */
static unsigned type_bit(const IndexSection *section) {
    const KeyRow *row = keys_find(section->kind, span_of_text("type"));
    const IndexKey *type = row ? index_key(section, row->id) : NULL;
    if (!type) return index_key(section, KEY_TEXTURE_FILE) ? 0 : ~0U;
    const unsigned position = span_position_in(type->value.text, row->about.allowed);
    return position == SPAN_NOT_LISTED ? ~0U : 1U << position;
}

/* Whether a line other than the one that is being typed gives this key. */
static bool has_key(const IndexSection *section, KeyId id, const IndexLine *line) {
    const IndexKey *key = index_key(section, id);
    return key && key->owner == section && !key->is_guessed && !(line && line->key == key);
}

/* A key such as `size_end` is less likely while there is no `size`. */
static void offer_key(Offers *offers, const IndexSection *section, const KeyRow *row,
                      const char *ending) {
    const IndexKey *inherited = index_overridden_key(section, row->id);
    help_key(&offers->help, row);
    if (inherited) {
        markup_print(&offers->help, "It is now %s, inherited from %s.",
                     markup_code(&offers->help, phrase_excerpt(inherited->value.text).text).text,
                     help_key_origin(&offers->help, inherited).text);
    }
    offers_add(offers,
               (Offer){row->about.name, OFFER_PROPERTY, help_key_kind(row).text, ending,
                       .is_unlikely = row->stem != KEY_NONE && !index_key(section, row->stem)});
}

static bool is_set(const IndexSection *include, const IndexParameter *parameter,
                   const IndexLine *typed) {
    const IndexFile *file = include->file;
    const IndexLine *line = index_line_at(file, index_offset(include->header));
    for (; line < file->lines + file->line_count && line->section == include; line++) {
        if (line->parameter == parameter && line != typed) return true;
    }
    return false;
}

void offer_keys(Offers *offers, const IndexSection *section, const IndexLine *line) {
    const Span rest = span_trim(span_part(offers->row, offers->typed.end, offers->row.end));
    const char *ending = span_length(rest) > 0 && strchr("=:", *rest.start) ? NULL : " = ";
    const SectionKind kind = section->kind == SECTION_TEMPLATE ? SECTION_EMITTER : section->kind;
    const unsigned type = type_bit(section);
    for (size_t i = 0; *offers->typed.start != '$' && keys_row_at(i); i++) {
        const KeyRow *row = keys_row_at(i);
        if (row->section != kind || (row->types != 0 && !(row->types & type))) continue;
        if (!has_key(section, row->id, line) && !has_key(section, row->rival, line))
            offer_key(offers, section, row, ending);
    }
    for (size_t i = 0; section->included && i < section->included->parameter_count; i++) {
        const IndexParameter *parameter = &section->included->parameters[i];
        if (!is_set(section, parameter, line)) offers_add_parameter(offers, parameter, ending);
    }
}
