#include "app/import/polyline.h"

#define TOLERANCE 1e-6

static polyline with_room(import_job *job, size_t room) {
    return (polyline){.keys = job_allocate(job, room * sizeof(polyline_key))};
}

static polyline_key key_between(const polyline_key *from, const polyline_key *to, double at) {
    const double share = to->at == from->at ? 1 : (at - from->at) / (to->at - from->at);
    polyline_key key = {.at = at};
    for (int i = 0; i < POLYLINE_CHANNELS; i++) {
        key.value[i] = from->value[i] + (to->value[i] - from->value[i]) * share;
    }
    return key;
}

static bool same_value(polyline_key first, polyline_key second) {
    for (int i = 0; i < POLYLINE_CHANNELS; i++) {
        if (fabs(first.value[i] - second.value[i]) > TOLERANCE) return false;
    }
    return true;
}

/* Adds a key, and drops the one before if the curve is the same without it. */
static void append(polyline *shape, polyline_key key) {
    if (!shape->keys) return;
    if (shape->count > 0) {
        const polyline_key *last = &shape->keys[shape->count - 1];
        if (last->at == key.at && same_value(*last, key)) return;
        if (shape->count > 1 && same_value(*last, key_between(last - 1, &key, last->at))) {
            shape->count--;
        }
    }
    shape->keys[shape->count++] = key;
}

/* A curve is flat after its last key anyway. */
static polyline finished(polyline shape) {
    while (shape.count > 1 &&
           same_value(shape.keys[shape.count - 1], shape.keys[shape.count - 2])) {
        shape.count--;
    }
    return shape;
}

polyline polyline_flat(import_job *job, double value) {
    polyline shape = with_room(job, 1);
    append(&shape, (polyline_key){.value = {value}});
    return shape;
}

polyline polyline_from_lists(import_job *job, const double *times, const double *values,
                             size_t count, size_t channels) {
    polyline shape = with_room(job, 2 * count);
    polyline_key key = {0};
    double reached = 0;
    for (size_t i = 0; i < count && reached < 1; i++) {
        const polyline_key before = key;
        key.at = times[i];
        for (size_t c = 0; c < channels; c++) key.value[c] = values[i * channels + c];
        if (i == 0 || key.at <= reached) continue;
        append(&shape, key_between(&before, &key, reached));
        reached = fmin(key.at, 1);
        append(&shape, key_between(&before, &key, reached));
    }
    key.at = reached;
    if (reached < 1) append(&shape, key);
    return finished(shape);
}

static polyline_key key_at(polyline shape, double at) {
    for (size_t i = 1; i < shape.count; i++) {
        if (shape.keys[i].at > at) return key_between(&shape.keys[i - 1], &shape.keys[i], at);
    }
    polyline_key last = shape.count ? shape.keys[shape.count - 1] : (polyline_key){0};
    last.at = at;
    return last;
}

double polyline_at(polyline shape, double at) {
    return key_at(shape, at).value[0];
}

interval polyline_range(polyline shape) {
    interval range = interval_of(polyline_at(shape, 0));
    for (size_t i = 0; i < shape.count; i++) {
        range.low = fmin(range.low, shape.keys[i].value[0]);
        range.high = fmax(range.high, shape.keys[i].value[0]);
    }
    return range;
}

polyline polyline_mapped(import_job *job, polyline shape, double offset, double factor,
                         double floor) {
    polyline mapped = with_room(job, 2 * shape.count);
    polyline_key before = {0};
    for (size_t i = 0; i < shape.count; i++) {
        const double value = offset + factor * shape.keys[i].value[0], at = shape.keys[i].at;
        if (i > 0 && (value < floor) != (before.value[0] < floor)) {
            const double share = (floor - before.value[0]) / (value - before.value[0]);
            append(&mapped, (polyline_key){before.at + (at - before.at) * share, {floor}});
        }
        append(&mapped, (polyline_key){at, {fmax(value, floor)}});
        before = (polyline_key){at, {value}};
    }
    return finished(mapped);
}

double polyline_mean(polyline shape) {
    double area = 0, reached = 0;
    for (size_t i = 1; i < shape.count; i++) {
        const polyline_key *to = &shape.keys[i], *from = to - 1;
        area += (from->value[0] + to->value[0]) / 2 * (to->at - from->at);
        reached = to->at;
    }
    return area + polyline_at(shape, 1) * (1 - reached);
}

bool polyline_is_straight(polyline shape) {
    return shape.count == 2 && shape.keys[1].at > 1 - TOLERANCE;
}

bool polyline_same(polyline first, polyline second) {
    if (first.count != second.count) return false;
    for (size_t i = 0; i < first.count; i++) {
        if (first.keys[i].at != second.keys[i].at) return false;
        if (!same_value(first.keys[i], second.keys[i])) return false;
    }
    return true;
}

polyline polyline_from(import_job *job, polyline shape, double from) {
    polyline rest = with_room(job, shape.count + 1);
    polyline_key key = key_at(shape, from);
    key.at = 0;
    append(&rest, key);
    for (size_t i = 0; i < shape.count; i++) {
        key = shape.keys[i];
        if (key.at <= from) continue;
        key.at = (key.at - from) / (1 - from);
        append(&rest, key);
    }
    return finished(rest);
}

polyline polyline_paired(import_job *job, polyline first, polyline second) {
    polyline both = with_room(job, first.count + second.count);
    for (size_t i = 0, j = 0; i < first.count || j < second.count;) {
        const double first_at = i < first.count ? first.keys[i].at : INFINITY;
        const double second_at = j < second.count ? second.keys[j].at : INFINITY;
        polyline_key key = {.at = fmin(first_at, second_at)};
        key.value[0] = first_at == key.at ? first.keys[i++].value[0] : polyline_at(first, key.at);
        key.value[1] =
            second_at == key.at ? second.keys[j++].value[0] : polyline_at(second, key.at);
        append(&both, key);
    }
    return finished(both);
}
