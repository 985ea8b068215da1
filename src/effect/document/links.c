/* Ties the names in a document to its sections, and hands inherited keys down. */
#include "effect/document/document.h"

#define KIND_BIT(kind) (1U << (kind))

/* ---- Names ---- */

static Phrase hint_for_missing(const LoadState *load, const Document *document, Span name,
                               SectionKind kind, unsigned kinds) {
    const char *nearest = document_nearest_section(load, document, name, kinds);
    if (nearest) return phrase_suggestion(nearest);
    if (span_find(name, '.') < name.end) return phrase_format("names do not reach into an include");
    if (span_name_end(name, true) < name.end) {
        return phrase_format("%s", kind >= SECTION_FORCE ? "put commas between the names"
                                                         : "give one name");
    }
    return phrase_format("add a section [%s %s] to this file", keys_section_word(kind),
                         phrase_excerpt(name).text);
}

static void offer_for_missing(LoadState *load, Span name, SectionKind kind, const char *nearest) {
    const Span rest = span_part(name, span_name_end(name, true), name.end);
    log_offer_text(&load->log, name, nearest);
    if (kind >= SECTION_FORCE && rest.start > name.start && span_trim(rest).start > rest.start)
        log_offer_prefix(&load->log, rest, ",");
    if (span_length(name) == 0 || span_length(rest) > 0) return;
    log_offer(&load->log, FIX_ADD_SECTION, name,
              phrase_format("[%s %s]", keys_section_word(kind), phrase_of(name).text).text);
}

/* A section that only a mistaken line names is not to be called unused. */
static void mark_named_as_used(const Document *document, Span names) {
    while (names.start < names.end) {
        Section *named = name_table_find(&document->section_names, span_split(&names, ','));
        if (named) named->is_used = named->is_respawned = true;
    }
}

/* Finds the section of this kind that a name refers to, or reports why not. An emitter may stand in
 * for a template. */
static Section *find_named(LoadState *load, const Document *document, KeyEntry *entry, Span name,
                           SectionKind kind) {
    const unsigned kinds =
        KIND_BIT(kind) | (kind == SECTION_TEMPLATE ? KIND_BIT(SECTION_EMITTER) : 0);
    Section *named = name_table_find(&document->section_names, name);
    if (named) named->is_used = true;
    if (named && (kinds & KIND_BIT(named->kind))) return named;
    entry->is_broken = true;
    const char *key = entry->key->about.name, *word = keys_section_word(kind);
    if (named) {
        log_error(&load->log, name, "", "%s: '%s' is the [%s] on %s, but this needs [%s]", key,
                  named->name, keys_section_word(named->kind), phrase_origin(named->header).text,
                  word);
        return NULL;
    }
    log_error(&load->log, name, hint_for_missing(load, document, name, kind, kinds).text,
              "%s: there is no %s named '%s'", key, word, phrase_excerpt(name).text);
    const char *nearest = document_nearest_section(load, document, name, kinds);
    if (nearest) mark_named_as_used(document, span_of_text(nearest));
    offer_for_missing(load, name, kind, nearest);
    return NULL;
}

static void link_list(LoadState *load, const Document *document, KeyEntry *entry,
                      SectionKind kind) {
    size_t count = 0;
    for (Span rest = entry->text; rest.start < rest.end; span_split(&rest, ',')) count++;
    if (count > LIMIT_LIST_LENGTH) {
        log_error(&load->log, entry->name, "", "%s: %u names are more than the limit of %d",
                  entry->key->about.name, (unsigned)count, LIMIT_LIST_LENGTH);
        load->is_past_limit = true;
        return;
    }
    uint32_t *items = arena_allocate(load->memory, count, sizeof *items);
    entry->list.items = items;
    Span name = {0};
    for (Span rest = entry->text; items && rest.start < rest.end;) {
        const char *previous_end = name.end;
        name = span_split(&rest, ',');
        Section *named = find_named(load, document, entry, name, kind);
        if (!named) continue;
        if (named->listed_by == entry->owner) {
            log_error(&load->log, name, "remove one of them", "%s: '%s' is listed twice",
                      entry->key->about.name, named->name);
            log_offer_text(&load->log, span_part(name, previous_end, name.end), "");
        }
        named->listed_by = entry->owner;
        items[entry->list.count++] = named->index;
    }
}

static void link_layer(LoadState *load, KeyEntry *entry) {
    const Span name = entry->text;
    const bool is_number = strspn(name.start, "0123456789") >= span_length(name);
    if (is_number) {
        log_error(&load->log, name,
                  "emitters draw in file order; "
                  "to sort some together, give them one name, as layer = smoke",
                  "layer: a layer is a name, not a number");
    }
    entry->is_broken = is_number || !document_check_name(load, name, false);
    if (entry->is_broken) return;
    const KeyEntry *first = name_table_find(&load->layers, name);
    entry->layer = first ? first->layer : (uint32_t)load->layers.count;
    const char *kept = first ? NULL : span_copy_harmless(name, load->memory);
    if (kept) name_table_add(&load->layers, load->memory, kept, entry);
}

/* The line may be removed, unless a `#` has made a comment of what was meant as its value. */
static void offer_for_empty(LoadLog *log, const KeyEntry *entry, bool takes_color) {
    const SourceText *source = entry->name.source;
    const char *after = source->text + (entry->name.end - source->code);
    const char *mark = after + strspn(after, " \t=:");
    if (*mark != '#') {
        log_offer(log, FIX_REMOVE_KEY, entry->name, "");
        return;
    }
    const size_t gap = strspn(mark + 1, " \t");
    const char *digits = mark + 1 + gap;
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    const char next = digits[count + strspn(digits + count, " \t")];
    const bool is_hex = count == 3 || count == 4 || count == 6 || count == 8;
    const char *place = entry->name.end + (mark - after);
    if (takes_color && is_hex && (!next || strchr("\n;,|.", next)))
        log_offer_text(log, span_part(entry->name, place, place + 1 + gap + count),
                       phrase_format("#%.*s", (int)count, digits).text);
}

static void check_empty(LoadState *load, const Section *section, KeyEntry *entry) {
    const bool resets = entry->key->id != KEY_EXTENDS && section_own_entry(section, KEY_EXTENDS);
    if (resets || entry->name.source->is_override) return;
    const bool takes_color = entry->key->kind == KIND_COLOR || entry->key->kind == KIND_GRADIENT ||
                             entry->key->kind == KIND_FIXED_COLOR;
    log_error(&load->log, entry->name,
              takes_color
                  ? "give it one on the same line; '#' with a space after it starts a comment"
                  : "give it one on the same line, or remove the line",
              "'%s' has no value", entry->key->about.name);
    offer_for_empty(&load->log, entry, takes_color);
    entry->is_broken = true;
}

static void link_entry(LoadState *load, const Document *document, Section *section,
                       KeyEntry *entry) {
    if (!entry->is_broken && span_length(entry->text) == 0) check_empty(load, section, entry);
    if (entry->is_broken) mark_named_as_used(document, entry->text);
    if (entry->is_broken || span_length(entry->text) == 0) return;
    switch (entry->key->kind) {
    case KIND_EMITTER:
        entry->target = find_named(load, document, entry, entry->text, SECTION_EMITTER);
        break;
    case KIND_BASE:
        section->base = find_named(load, document, entry, entry->text, SECTION_TEMPLATE);
        break;
    case KIND_FORCES: link_list(load, document, entry, SECTION_FORCE); break;
    case KIND_COLLIDERS: link_list(load, document, entry, SECTION_COLLIDER); break;
    case KIND_LAYER: link_layer(load, entry); break;
    default: break;
    }
}

/* ---- Chains, which are made of KEY_EXTENDS or of KEY_PARENT ---- */

static Section **next_in_chain(Section *link, KeyId chain) {
    return chain == KEY_PARENT ? &link->parent : &link->base;
}

static Span chain_text(const Section *link, KeyId chain) {
    return (chain == KEY_PARENT ? section_entry : section_own_entry)(link, chain)->text;
}

static void cut_chain(Section *link, KeyId chain) {
    *next_in_chain(link, chain) = NULL;
    link->is_incomplete |= chain == KEY_EXTENDS;
}

/* The links followed before the chain ends, comes back to its start, or passes the limit. */
static size_t follow_chain(Section *start, KeyId chain, bool *is_circle) {
    size_t depth = 0;
    Section *link = *next_in_chain(start, chain);
    for (; link && link != start && depth <= LIMIT_CHAIN_DEPTH; depth++) {
        link = *next_in_chain(link, chain);
    }
    *is_circle = link == start;
    return depth;
}

static void report_circle(LoadState *load, Section *start, KeyId chain) {
    Phrase names = phrase_format("%s", start->name);
    Section *link = start;
    do {
        link = *next_in_chain(link, chain);
        names = phrase_format("%s -> %s", names.text, link->name);
    } while (link != start);
    log_error(&load->log, chain_text(start, chain),
              chain == KEY_PARENT ? "for an emitter that feeds itself, use respawn" : "",
              "%s: this makes a cycle: %s", keys_row(chain)->about.name, names.text);
}

/* Circles are cut first, or a chain that leads into one would seem merely too long. */
static void check_chains(LoadState *load, const Document *document, KeyId chain) {
    bool is_circle, has_reported_depth = false;
    for (Section *section = document->sections; section; section = section->next) {
        follow_chain(section, chain, &is_circle);
        if (!is_circle) continue;
        report_circle(load, section, chain);
        cut_chain(section, chain);
    }
    for (Section *section = document->sections; section; section = section->next) {
        if (follow_chain(section, chain, &is_circle) <= LIMIT_CHAIN_DEPTH) continue;
        if (!has_reported_depth) {
            log_error(&load->log, chain_text(section, chain), "",
                      "%s: this chain is deeper than the limit of %d", keys_row(chain)->about.name,
                      LIMIT_CHAIN_DEPTH);
        }
        has_reported_depth = true;
        cut_chain(section, chain);
    }
}

/* ---- Inheritance ---- */

/* Giving `decay` also sets aside an inherited `life`, and so for each pair of rivals. */
static bool is_replaced(const Section *section, const KeyRow *key) {
    for (const KeyEntry *own = section->own; own; own = own->next) {
        if (own->key == key) return true;
        if (own->key->rival == key->id && span_length(own->text) > 0) return true;
    }
    return false;
}

static void gather_entries(LoadState *load, Section *section) {
    Section *base = section->base;
    if (section->entries) return;
    if (base) gather_entries(load, base);
    size_t room = base ? base->entry_count : 0;
    for (const KeyEntry *own = section->own; own; own = own->next) room++;
    section->entries = (KeyEntry **)arena_allocate(load->memory, room, sizeof(KeyEntry *));
    if (!section->entries) return;
    for (KeyEntry *own = section->own; own; own = own->next) {
        if (own->key->kind == KIND_BASE) {
            section->is_incomplete |= own->is_broken || (base && base->is_incomplete);
        } else if (own->is_broken || span_length(own->text) > 0) {
            section->entries[section->entry_count++] = own;
        }
    }
    for (size_t i = 0; base && i < base->entry_count; i++) {
        if (is_replaced(section, base->entries[i]->key)) continue;
        section->entries[section->entry_count++] = base->entries[i];
        base->entries[i]->is_inherited = true;
    }
}

static void link_family(Section *emitter) {
    const KeyEntry *parent = section_entry(emitter, KEY_PARENT);
    const KeyEntry *respawn = section_entry(emitter, KEY_RESPAWN);
    if (parent) emitter->parent = parent->target;
    if (respawn && respawn->target && respawn->target != emitter)
        respawn->target->is_respawned = true;
}

void document_link(LoadState *load, Document *document) {
    for (Section *section = document->sections; section; section = section->next) {
        for (KeyEntry *entry = section->own; entry; entry = entry->next) {
            link_entry(load, document, section, entry);
        }
    }
    check_chains(load, document, KEY_EXTENDS);
    for (Section *section = document->sections; section; section = section->next) {
        gather_entries(load, section);
        if (section->kind == SECTION_EMITTER) link_family(section);
    }
    check_chains(load, document, KEY_PARENT);
}
