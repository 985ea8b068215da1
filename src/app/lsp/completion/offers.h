/* What the files that offer completions share. */
#ifndef MOTE_APP_LSP_COMPLETION_OFFERS_H
#define MOTE_APP_LSP_COMPLETION_OFFERS_H

#include "app/lsp/features/request.h"
#include "app/lsp/help/help.h"

/* The protocol's CompletionItemKind. */
typedef enum OfferKind {
    OFFER_FUNCTION = 3,
    OFFER_VARIABLE = 6,
    OFFER_CLASS = 7,
    OFFER_MODULE = 9,
    OFFER_PROPERTY = 10,
    OFFER_VALUE = 12,
    OFFER_KEYWORD = 14,
    OFFER_COLOR = 16,
    OFFER_FILE = 17,
    OFFER_REFERENCE = 18,
    OFFER_FOLDER = 19
} OfferKind;

typedef struct Offer {
    const char *label;
    OfferKind kind;
    const char *detail; /* these two may be null */
    const char *ending; /* is written after the label */
    bool is_unlikely;   /* it is listed after the rest, which keep the order of their offering */
    bool is_quoted;     /* it is written between quotes */
} Offer;

typedef struct Offers {
    const Request *request;
    Span row;   /* the cursor's, without its comment */
    Span typed; /* the word at the cursor, which an offer replaces */
    json_t *range, *items;
    const json_t *formats; /* for `help` */
    Markup help;           /* of the next offer; it is empty again after that */
} Offers;

/* ---- offers.c ---- */

/* Call it before the first offer. The text must hold the cursor, and be on its row. */
void offers_replace(Offers *offers, Span typed);

/* The same for the letters, digits and joiners around the cursor, with any `$` before them. */
void offers_replace_word(Offers *offers, bool allow_hyphen);

void offers_add(Offers *offers, Offer offer);

/* Each word of a list with commas. */
void offers_add_words(Offers *offers, const char *words, OfferKind kind, const char *detail);

/* "$name", and then the ending. */
void offers_add_parameter(Offers *offers, const IndexParameter *parameter, const char *ending);

/* ---- keys.c ---- */

void offer_headers(Offers *offers);

/* `line` is the one that is being typed, or null on an empty row. */
void offer_keys(Offers *offers, const IndexSection *section, const IndexLine *line);

/* ---- values.c and names.c. `before` is the value as far as the cursor. ---- */

void offer_values(Offers *offers, const IndexLine *line, Span before);

/* For a key that names sections, built-ins or files. */
void offer_names(Offers *offers, const IndexLine *line, const KeyRow *key, Span before);

/* ---- paths.c ---- */

/* The folders, and the files with these extensions, in the folder that has been typed so far. */
void offer_paths(Offers *offers, const char *extensions);

#endif
