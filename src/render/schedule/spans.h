/* The list that a picture is drawn from. Nothing in this folder needs OpenGL. */
#ifndef MOTE_RENDER_SCHEDULE_SPANS_H
#define MOTE_RENDER_SCHEDULE_SPANS_H

#include "base/memory.h"
#include "render/sprites/state.h"

/* Some neighbouring entries of one batch. */
typedef struct Span {
    const mote_batch *batch;
    size_t first, end;
    uint32_t style; /* its place among the schedule's */
    float depth;    /* by which it is sorted among other effects' spans */
    bool is_mixed;  /* to be drawn as sprites/mixed.h says */
} Span;

/* A state, which the schedule holds once however many batches have it. */
typedef struct Style {
    DrawState state;
    bool can_mix, is_mixed; /* the second: in some span */
    uint32_t next_alike;    /* the next style whose hash shares a slot, plus 1; or 0 */
    size_t first_span;      /* scratch */
    size_t chunk, texel;    /* for the drawer: where it last put this style */
} Style;

enum { STYLE_SLOTS = 256 };

/* It starts zeroed, and keeps its memory from one picture to the next. */
typedef struct Schedule {
    Array spans, styles;
    uint32_t slots[STYLE_SLOTS]; /* as next_alike */
    Array spare_spans, sort_space;
} Schedule;

static inline Span *schedule_spans(const Schedule *schedule) {
    return schedule->spans.items;
}

static inline Style *schedule_style(const Schedule *schedule, const Span *span) {
    return (Style *)schedule->styles.items + span->style;
}

/* Light comes out the same in any order. The rest is said to cover, whatever it does. */
static inline bool batch_covers(const mote_batch *batch) {
    return batch->blend != MOTE_BLEND_ADDITIVE;
}

static inline bool batch_writes_depth(const mote_batch *batch) {
    return batch->material && batch->material->writes_depth;
}

/* The renderer's own memory comes from malloc. */
extern const mote_allocator spans_allocator;

/* Appends a span for a whole batch, unless it is empty. False if memory runs out. */
bool spans_add_batch(Schedule *schedule, const mote_batch *batch, const EffectBatches *effect,
                     const DrawPass *pass);

/* Gives room for a key for each span, to be filled and then sorted by. NULL if memory runs out. */
struct SortEntry *spans_prepare_keys(Schedule *schedule);

/* Puts the spans in the order of those keys, and joins the ones that then follow on. */
void spans_sort(Schedule *schedule);

#endif
