#include "render/schedule/schedule.h"

#include "render/schedule/depth_order.h"
#include "render/schedule/regroup.h"

#include <string.h>

/* Mixing makes each pixel cost a little more, so it has to save this many calls. A span with so
 * many entries is worth a call of its own. */
enum { FEWEST_CALLS_SAVED = 6, MOST_MIXED_ENTRIES = 2048 };

static bool can_mix(const Schedule *schedule, const Span *span) {
    return schedule_style(schedule, span)->can_mix && span->end - span->first <= MOST_MIXED_ENTRIES;
}

/* Among spans that can all be mixed, mixes from the first whose style comes back after another, to
 * the last that does. A large glow on the ground before them keeps its own faster shader. */
static void mix_where_styles_recur(const Schedule *schedule, size_t first, size_t end) {
    Span *spans = schedule_spans(schedule);
    for (size_t i = end; i-- > first;) schedule_style(schedule, &spans[i])->first_span = i;
    size_t from = end, to = first, calls_saved = 0;
    for (size_t i = first + 1; i < end; i++) {
        const size_t earlier = schedule_style(schedule, &spans[i])->first_span;
        const bool goes_on = spans[i].style == spans[i - 1].style;
        if (goes_on ? to == i : earlier < i) to = i + 1;
        if (goes_on || earlier == i) continue;
        calls_saved++;
        if (earlier < from) from = earlier;
    }
    for (size_t i = from; calls_saved >= FEWEST_CALLS_SAVED && i < to; i++)
        spans[i].is_mixed = schedule_style(schedule, &spans[i])->is_mixed = true;
}

static void choose_mixed(const Schedule *schedule) {
    const Span *spans = schedule_spans(schedule);
    for (size_t first = 0, end = 0; first < schedule->spans.count; first = end + 1) {
        for (end = first; end < schedule->spans.count && can_mix(schedule, &spans[end]);) end++;
        mix_where_styles_recur(schedule, first, end);
    }
}

/* Where all can be mixed and something covers, they would be mixed even after regrouping. */
static bool gains_by_regrouping(const Schedule *schedule) {
    const Style *styles = schedule->styles.items;
    bool some_cover = false;
    for (size_t i = 0; i < schedule->styles.count; i++) {
        if (!styles[i].can_mix) return true;
        some_cover |= batch_covers(styles[i].state.batch);
    }
    return !some_cover && schedule->styles.count > 1;
}

static bool put_in_order(Schedule *schedule, const DrawPass *pass, const EffectBatches *effects,
                         size_t count) {
    if (count > 1) {
        return depth_order_make(schedule, pass, effects, count) &&
               (!gains_by_regrouping(schedule) || regroup_spans(schedule, &pass->screen));
    }
    for (const mote_batch *batch = count ? effects->first : NULL; batch; batch = batch->next)
        if (!spans_add_batch(schedule, batch, effects, pass)) return false;
    return true;
}

bool schedule_make(Schedule *schedule, const DrawPass *pass, const EffectBatches *effects,
                   size_t count) {
    schedule->spans.count = schedule->styles.count = 0;
    memset(schedule->slots, 0, sizeof schedule->slots);
    if (!put_in_order(schedule, pass, effects, count)) {
        schedule->spans.count = schedule->styles.count = 0;
        return false;
    }
    choose_mixed(schedule);
    return true;
}

void schedule_free(Schedule *schedule) {
    Array *const arrays[] = {&schedule->spans, &schedule->styles, &schedule->spare_spans,
                             &schedule->sort_space};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) array_release(arrays[i], &spans_allocator);
}
