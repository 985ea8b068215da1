/* Offers what can stand in a value: keywords, colours, parameters and their members. */
#include "app/lsp/completion/offers.h"
#include "effect/syntax/parser.h"

static bool takes_colors(const KeyRow *key) {
    return key->kind == KIND_COLOR || key->kind == KIND_FIXED_COLOR || key->kind == KIND_GRADIENT ||
           key->kind == KIND_PALETTE;
}

static bool takes_parameters(const KeyRow *key) {
    return key->kind != KIND_SWITCH && key->kind != KIND_KEYWORD && key->kind != KIND_WRAP &&
           key->kind != KIND_PER_CYCLE && key->kind != KIND_SHEET;
}

/* ---- Parameters ---- */

/* `key` is null in a parameter's own value, which may be of any kind. */
static void offer_parameters(Offers *offers, const IndexLine *line, const KeyRow *key) {
    const IndexFile *file = offers->request->file;
    for (size_t i = 0; i < file->parameter_count; i++) {
        const IndexParameter *parameter = &file->parameters[i];
        const bool is_only_color =
            parameter->is_valid && parameter->quantity.count == QUANTITY_COLOR;
        if (parameter != line->parameter && (!is_only_color || !key || takes_colors(key)))
            offers_add_parameter(offers, parameter, NULL);
    }
}

/* After the dot of `$aim.x`. */
static void offer_members(Offers *offers) {
    const Span dot = span_part(offers->row, offers->typed.start - 1, offers->typed.start - 1);
    const IndexUse *use = index_use_at(offers->request->index, dot);
    const IndexParameter *parameter = use ? use->parameter : NULL;
    if (parameter && parameter->quantity.count > 1 && parameter->quantity.count < QUANTITY_COLOR)
        offers_add_words(offers, "x, y, z, length", OFFER_PROPERTY, "number");
}

/* ---- Words ---- */

/* Editors show a swatch for an item whose detail is a colour's digits. */
static void offer_colors(Offers *offers) {
    static const struct {
        const char *name, *form;
    } functions[] = {
        {"rgb", "rgb(255, 136, 0)"}, {"mix", "mix(red, blue, 0.25)"}, {"fade", "fade(red, 0.5)"}};
    const char *ending = *offers->typed.end == '(' ? NULL : "(";
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        offers_add(offers,
                   (Offer){functions[i].name, OFFER_FUNCTION, functions[i].form, .ending = ending});
    for (size_t i = 0; color_names_at(i); i++) {
        double color[4];
        color_names_find(span_of_text(color_names_at(i)), color);
        offers_add(offers, (Offer){color_names_at(i), OFFER_COLOR,
                                   .detail = color_spell(NOTATION_HEX, color).text});
    }
}

/* A list of keywords goes on after a comma; any other keyword is the value's first word. */
static void offer_keywords(Offers *offers, const KeyRow *key, bool is_first) {
    const char *words = key->takes_forever ? "forever" : "";
    switch (key->kind) {
    case KIND_SWITCH: words = "yes, no"; break;
    case KIND_CURVE:
    case KIND_GRADIENT:
    case KIND_PATH: words = CURVE_STYLE_WORDS ", repeat"; break;
    case KIND_KEYWORD:
    case KIND_DIRECTION:
    case KIND_FACING:
    case KIND_PIVOT:
    case KIND_WRAP:
    case KIND_PER_CYCLE: words = key->about.allowed; break;
    default: break;
    }
    if (!is_first && key->kind != KIND_WRAP && key->kind != KIND_PER_CYCLE) return;
    for (Span rest = span_of_text(words); rest.start < rest.end;) {
        const Span word = span_split(&rest, ',');
        offers_add(offers,
                   (Offer){phrase_of(word).text, OFFER_KEYWORD,
                           .detail = span_is(word, key->about.fallback) ? "the default" : NULL});
    }
}

/* Nothing is offered within a number or a colour's digits, so that Enter ends the line. */
static bool is_in_literal(const Offers *offers) {
    const Span typed = offers->typed;
    if (typed.start > offers->row.start && typed.start[-1] == '#') return true;
    return span_length(typed) > 0 && *typed.start != '$' &&
           span_name_end(typed, false) == typed.start;
}

void offer_values(Offers *offers, const IndexLine *line, Span before) {
    const KeyRow *key = line->key ? line->key->row : keys_find(line->section->kind, line->name);
    const bool is_weight = key && key->kind == KIND_MESH && span_find(before, '@') < before.end;
    offers_replace_word(offers, false);
    const Span typed = offers->typed;
    const bool is_parameter = *typed.start == '$' && span_length(typed) > 0;
    if (key && key->kind >= KIND_MESH && !(is_weight && is_parameter)) {
        offer_names(offers, line, key, before);
    } else if (typed.start > offers->row.start && typed.start[-1] == '.') {
        offer_members(offers);
    } else if ((key || line->parameter) && !is_in_literal(offers)) {
        const bool is_first =
            span_length(span_trim(span_part(before, before.start, typed.start))) == 0;
        if (key && !is_parameter) offer_keywords(offers, key, is_first);
        if (!key || takes_parameters(key)) offer_parameters(offers, line, key);
        if (!is_parameter && (!key || takes_colors(key))) offer_colors(offers);
    }
    if (key && key->kind == KIND_PALETTE && span_find(before, ',') == before.end)
        offer_names(offers, line, key, before);
}
