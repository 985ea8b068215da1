/* What a load learns for the later changes of parameters: every value as it is written, and for
 * those that can change, by which parameters and how. None of it changes afterwards. */
#ifndef MOTE_EFFECT_VARYING_DEPENDENTS_H
#define MOTE_EFFECT_VARYING_DEPENDENTS_H

#include "effect/document/document.h"

/* Some of the main file's parameters, as a bit for each group. Past this many, a group has several,
 * and what depends on one of them counts as depending on all. */
typedef uint64_t ParameterSet;
enum { PARAMETER_GROUPS = 64 };

static inline size_t parameter_group(size_t parameter) {
    return parameter % PARAMETER_GROUPS;
}

/* One text, and the parameters that it follows from, through any others and any includes. */
typedef struct Dependence {
    ParameterSet on;
    Formula formula;
} Dependence;

typedef struct LineDependence {
    ParameterSet on;         /* by either text, or by being the parameter itself */
    Dependence own, setting; /* its own file's text, and an include's */
} LineDependence;

/* Each array goes by the parameters' or the entries' index. */
typedef struct DocumentDependents {
    const ParameterValue *written_parameters;
    const KeyValue *written_entries;
    LineDependence *lines;
    Dependence *entries;
} DocumentDependents;

/* An entry whose value can change. */
typedef struct VaryingEntry {
    ParameterSet on;
    const Document *document;
    const KeyEntry *entry;
} VaryingEntry;

/* A section that has such an entry, itself or by inheritance. An emitter has a use for each of its
 * copies in the model, and those of one copy lie together. The last may have no entry, and then
 * stands for all that the emitter's materials follow from. */
typedef struct VaryingUse {
    ParameterSet on;
    const Document *document;
    const Section *section;
    const KeyEntry *entry;
    uint32_t emitter; /* in the model, or MODEL_NONE */
} VaryingUse;

typedef struct Dependents {
    DocumentDependents *documents;
    Array entries; /* of VaryingEntry */
    Array uses;    /* of VaryingUse, with those of emitters last */
} Dependents;

/* Fills in zeroed dependents from a model that is as written and has no mistakes. What its values
 * point to must last. If memory runs out, the `failed` of an arena says so. */
void dependents_find(Dependents *dependents, const Array *documents, const Model *model,
                     Arena *memory, Arena *scratch);

void dependents_release(Dependents *dependents, const mote_allocator *allocator);

#endif
