/* A symbol is a section or a parameter. A section is named only in its own file. A parameter is
 * also named in that file's shaders, and in every effect that includes the file and sets it. */
#ifndef MOTE_APP_LSP_SYMBOLS_SYMBOL_H
#define MOTE_APP_LSP_SYMBOLS_SYMBOL_H

#include "app/lsp/workspace/workspace.h"

typedef struct Symbol {
    const IndexSection *section; /* one of these two is set, unless there is no symbol */
    const IndexParameter *parameter;
    const IndexFile *file; /* that defines it */
    const char *name;
    Span definition; /* its name there, or the header of a section without one */
    Span mention;    /* where it was found */
} Symbol;

/* What a search has found. The caller releases `places`. */
typedef struct Mentions {
    json_t *places;  /* an array of Location, without the definition or any built-in file */
    Phrase rival;    /* another effect with a parameter of its own in the same shader; or empty */
    bool is_partial; /* the workspace has more files than are searched */
} Mentions;

/* The symbol that is defined or used at a place. Its name is null if there is none. */
Symbol symbol_at(const EffectIndex *index, Span place);

/* Searches the index that the symbol was found in, and gives an array of Location. */
json_t *symbol_find_nearby(const Workspace *workspace, const EffectIndex *index,
                           const Symbol *symbol);

/* Searches the open buffers and the workspace's folders too. */
Mentions symbol_find_everywhere(Workspace *workspace, const EffectIndex *index,
                                const Symbol *symbol);

#endif
