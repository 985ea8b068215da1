#include "plan/attributes/values.h"

#include "base/random.h"

bool component_varies(const RandomTuple *tuple, uint32_t component) {
    for (uint32_t i = 0; i < tuple->count; i++) {
        const RandomNumber *number = &tuple->options[i].component[component];
        if (number_varies(number) || number->least != tuple->options[0].component[component].least)
            return true;
    }
    return false;
}

bool tuple_varies(const RandomTuple *tuple) {
    return component_varies(tuple, 0) || component_varies(tuple, 1) || component_varies(tuple, 2);
}

double tuple_magnitude(const RandomTuple *tuple) {
    double most = 0;
    for (uint32_t i = 0; i < tuple->count; i++) {
        const RandomNumber *parts = tuple->options[i].component;
        const Vector far = {number_magnitude(&parts[0]), number_magnitude(&parts[1]),
                            number_magnitude(&parts[2])};
        most = larger(most, vector_length(far));
    }
    return most;
}

/* Both kinds of option start with their `until`. */
static const void *choose(const void *options, uint32_t count, size_t size, uint32_t key,
                          uint32_t index) {
    if (count == 1) return options;
    const double share = random_share(key, index);
    uint32_t low = 0, high = count - 1;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        const double *until = (const void *)((const char *)options + middle * size);
        if (share < *until) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return (const char *)options + low * size;
}

static double sample_between(double low, double high, uint32_t key, uint32_t index) {
    return low == high ? low : low + (high - low) * random_share(key, index + 1);
}

double number_sample(const RandomNumber *number, uint32_t key, uint32_t index) {
    if (number->count == 0) return 0;
    const NumberOption *option = choose(number->options, number->count, sizeof *option, key, index);
    return sample_between(option->low, option->high, key, index);
}

double whole_number_sample(const RandomNumber *number, uint32_t key, uint32_t index) {
    if (number->count == 0) return 0;
    const NumberOption *option = choose(number->options, number->count, sizeof *option, key, index);
    const double low = floor(option->low + 0.5), high = floor(option->high + 0.5);
    return low == high ? low : floor(sample_between(low, high + 1, key, index));
}

double component_sample(const RandomTuple *tuple, uint32_t component, uint32_t key,
                        uint32_t index) {
    if (tuple->count == 0) return 0;
    const TupleOption *option = choose(tuple->options, tuple->count, sizeof *option, key, index);
    return number_sample(&option->component[component], key,
                         component_index(option, component, index));
}
