/* Explains the parts of an effect, for hovers and for completion. */
#ifndef MOTE_APP_LSP_HELP_HELP_H
#define MOTE_APP_LSP_HELP_HELP_H

#include "app/lsp/help/markup.h"
#include "effect/index/index.h"

/* ---- language.c: what is the same in every file ---- */

/* "range, in s". */
Phrase help_key_kind(const KeyRow *key);

/* Its help, its range and its default. */
void help_key(Markup *markup, const KeyRow *key);

const char *help_section_kind(SectionKind kind);

/* ---- contents.c: what one file says ---- */

/* "0.5", "(0, 1, 0)" or "#ff8800"; or nothing if it has a mistake. */
Phrase help_parameter_value(const IndexParameter *parameter);

/* Its line with the comment on it, and what it comes to. */
void help_parameter(Markup *markup, const IndexParameter *parameter);

/* Its kind, its own keys, and those that it inherits, with their origins. */
void help_section(Markup *markup, const IndexSection *section);

/* "[template base], line 12". */
Phrase help_key_origin(const Markup *markup, const IndexKey *key);

/* ---- plot.c ---- */

/* Draws a curve from 0 to 1 in block characters. A gradient or a path gets a row to a channel. */
void help_plot(Markup *markup, const Curve *curve, const KeyRow *key);

#endif
