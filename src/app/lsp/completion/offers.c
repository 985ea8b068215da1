/* Makes the protocol's CompletionItems. */
#include "app/lsp/completion/offers.h"

#include "app/lsp/workspace/changes.h"
#include "effect/text/unicode.h"

void offers_replace(Offers *offers, Span typed) {
    offers->typed = typed;
    json_decref(offers->range);
    offers->range = workspace_span(offers->request->workspace, typed);
}

void offers_replace_word(Offers *offers, bool allow_hyphen) {
    const Span row = offers->row;
    Span word = offers->request->cursor;
    word.end = span_word_end(span_part(row, word.end, row.end), allow_hyphen);
    while (word.start > row.start) {
        const char *earlier = unicode_back(row.start, word.start);
        if (span_word_end(span_part(row, earlier, word.start), allow_hyphen) == earlier) break;
        word.start = earlier;
    }
    if (word.start > row.start && word.start[-1] == '$') word.start--;
    offers_replace(offers, word);
}

void offers_add(Offers *offers, Offer offer) {
    const Workspace *workspace = offers->request->workspace;
    if (offer.kind == OFFER_FOLDER &&
        !workspace_capability(workspace, "textDocument.completion.completionItemKind.valueSet"))
        offer.kind = OFFER_FILE;
    const Phrase order =
        phrase_format("%d%05u", offer.is_unlikely, (unsigned)json_array_size(offers->items));
    const char *quote = offer.is_quoted ? "\"" : "";
    const Phrase text =
        phrase_format("%s%s%s%s", quote, offer.label, quote, offer.ending ? offer.ending : "");
    json_array_append_new(
        offers->items,
        json_pack("{so si so* so* ss so}", "label", transport_text(offer.label), "kind", offer.kind,
                  "detail", offer.detail ? transport_text(offer.detail) : NULL, "documentation",
                  markup_finish(&offers->help), "sortText", order.text, "textEdit",
                  changes_text_edit(json_incref(offers->range), text.text)));
    markup_start(&offers->help, offers->formats);
}

void offers_add_words(Offers *offers, const char *words, OfferKind kind, const char *detail) {
    for (Span rest = span_of_text(words); rest.start < rest.end;)
        offers_add(offers, (Offer){phrase_of(span_split(&rest, ',')).text, kind, .detail = detail});
}

void offers_add_parameter(Offers *offers, const IndexParameter *parameter, const char *ending) {
    help_parameter(&offers->help, parameter);
    offers_add(offers, (Offer){phrase_format("$%s", parameter->name).text, OFFER_VARIABLE,
                               help_parameter_value(parameter).text, .ending = ending});
}
