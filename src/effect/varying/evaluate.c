#include "effect/varying/evaluate.h"

#include "effect/syntax/lexer.h"

#include <math.h>

enum { MOST_OPTIONS = 16 };

/* No step pushes more than one item, so only the options' stack can be too short. */
typedef struct Machine {
    const ValueContext *context;
    const KeyRow *key;
    KeyValue *result;
    bool builds_curve;
    Quantity *top; /* just past the last of `quantities` */
    uint32_t number_count, option_count;
    Quantity quantities[MOST_FORMULA_STEPS];
    RandomNumber numbers[MOST_FORMULA_STEPS];
    TupleOption options[MOST_OPTIONS];
} Machine;

static bool is_number(double number) {
    return fabs(number) <= LIMIT_NUMBER;
}

/* NOLINTBEGIN(clang-analyzer-core.*): the parser's steps push whatever they later take, which the
 * analyzer cannot know, and zeroing the stacks would cost more than most formulas do. */

/* ---- Quantities ---- */

static bool take_member(Quantity *vector, uint32_t member) {
    const double *axes = vector->value;
    const double number =
        member < 3 ? axes[member] : sqrt(axes[0] * axes[0] + axes[1] * axes[1] + axes[2] * axes[2]);
    *vector = (Quantity){{number}, 1};
    return is_number(number);
}

static void give_sign(Quantity *operand, double sign) {
    for (unsigned i = 0; i < operand->count; i++)
        operand->value[i] = sign * operand->value[i] + 0.0;
}

/* A division by zero gives what is no number, and so ends the formula. */
static double operate(TokenKind operation, double left, double right) {
    if (operation == TOKEN_TIMES) return left * right + 0.0;
    if (operation == TOKEN_PLUS) return left + right + 0.0;
    if (operation == TOKEN_MINUS) return left - right + 0.0;
    return right != 0 ? left / right + 0.0 : INFINITY;
}

static bool combine(Quantity *left, const Quantity *right, TokenKind operation) {
    if (left->count == 1 && right->count == 1)
        return is_number(left->value[0] = operate(operation, left->value[0], right->value[0]));
    Quantity result = left->count >= right->count ? *left : *right;
    for (unsigned i = 0; i < result.count; i++) {
        result.value[i] = operate(operation, left->value[left->count > 1 ? i : 0],
                                  right->value[right->count > 1 ? i : 0]);
        if (!is_number(result.value[i])) return false;
    }
    *left = result;
    return true;
}

static void group(Machine *machine, uint32_t count) {
    Quantity vector = {.value[3] = 1, .count = count};
    machine->top -= count;
    for (uint32_t i = 0; i < count; i++) vector.value[i] = machine->top[i].value[0];
    *machine->top++ = vector;
}

static bool take_as_color(Quantity *color) {
    for (size_t i = 0; i < COUNT_OF(color->value); i++) {
        if (color->value[i] < 0 || color->value[i] > 1) return false;
    }
    const bool has_channels = color->count >= 3;
    color->count = QUANTITY_COLOR;
    return has_channels;
}

static void mix(double color[4], const double other[4], double share) {
    for (size_t i = 0; i < 4; i++) color[i] = color[i] * (1 - share) + other[i] * share;
}

/* ---- Random numbers ---- */

static bool suits(const KeyRow *key, double low, double high) {
    return key->is_clamped ? high >= key->least && low <= key->most
                           : low >= key->least && high <= key->most;
}

static bool make_range(Machine *machine, uint32_t between) {
    if (between != 0) machine->top--;
    double *ends = machine->top[-1].value;
    double first = ends[0], second = between != 0 ? machine->top->value[0] : first;
    if (between == TOKEN_PLUS_MINUS) {
        first = ends[0] - second;
        second += ends[0];
        if (!is_number(first) || !is_number(second)) return false;
    }
    ends[0] = smaller(first, second);
    ends[1] = larger(first, second);
    return suits(machine->key, ends[0], ends[1]);
}

static bool make_choice(Machine *machine, uint32_t count) {
    NumberOption *options = arena_take(machine->context->memory, count, sizeof *options);
    if (!options) return false;
    const Quantity *given = machine->top -= (size_t)2 * count;
    RandomNumber *number = &machine->numbers[machine->number_count++];
    *number = (RandomNumber){count, options, INFINITY, -INFINITY};
    double total = 0;
    for (uint32_t i = 0; i < count; i++, given += 2) {
        total += given[1].value[0];
        options[i] = (NumberOption){total, given->value[0], given->value[1]};
        number->least = smaller(number->least, options[i].low);
        number->most = larger(number->most, options[i].high);
    }
    for (uint32_t i = 0; i < count; i++) options[i].until /= total;
    return true;
}

/* ---- Tuples ---- */

/* Pushes an option whose components run from one set of constants to another, or gives NULL. */
static TupleOption *push_option(Machine *machine, const double from[4], const double to[4]) {
    NumberOption *ends = arena_take(machine->context->memory, 4, sizeof *ends);
    if (!ends || machine->option_count == MOST_OPTIONS) return NULL;
    TupleOption *option = &machine->options[machine->option_count++];
    option->together = from != to;
    option->is_ball = false;
    for (size_t i = 0; i < 4; i++) {
        ends[i] = (NumberOption){1, from[i], to[i]};
        option->component[i] =
            from == to ? (RandomNumber){1, &ends[i], from[i], from[i]}
                       : (RandomNumber){1, &ends[i], fmin(from[i], to[i]), fmax(from[i], to[i])};
    }
    return option;
}

static bool suits_as_vector(const KeyRow *key, const TupleOption *vector, uint32_t count) {
    if (key->is_uv || count < 2) return false;
    for (size_t i = 0; key->is_direction && i < 3; i++) {
        const RandomNumber *component = &vector->component[i];
        if (larger(-component->least, component->most) >= LIMIT_TINY) return true;
    }
    return !key->is_direction;
}

static bool vector_of_components(Machine *machine, uint32_t count) {
    const double missing[4] = {0, 0, machine->key->missing_z_is_1, 0};
    TupleOption *vector = push_option(machine, missing, missing);
    if (!vector) return false;
    machine->number_count -= count;
    for (uint32_t i = 0; i < count; i++)
        vector->component[i] = machine->numbers[machine->number_count + i];
    return suits_as_vector(machine->key, vector, count);
}

static bool vector_of_quantity(Machine *machine) {
    const Quantity *given = --machine->top;
    double parts[4] = {0, 0, machine->key->missing_z_is_1, 0};
    for (unsigned i = 0; i < given->count; i++) {
        parts[i] = given->value[i];
        if (!suits(machine->key, parts[i], parts[i])) return false;
    }
    const TupleOption *vector = push_option(machine, parts, parts);
    return vector && suits_as_vector(machine->key, vector, given->count);
}

static bool fix_option(Machine *machine) {
    const RandomNumber *parts = machine->options[--machine->option_count].component;
    *machine->top++ = (Quantity){{parts[0].least, parts[1].least, parts[2].least}, 3};
    return parts[0].least == parts[0].most && parts[1].least == parts[1].most &&
           parts[2].least == parts[2].most;
}

/* ---- Results. Each takes all that is on the stacks. ---- */

static bool finish_tuple(Machine *machine, uint32_t count) {
    TupleOption *options =
        arena_copy(machine->context->memory, machine->options, count, sizeof *options);
    if (!options) return false;
    double total = 0;
    for (uint32_t i = 0; i < count; i++)
        options[i].until = total += machine->quantities[i].value[0];
    for (uint32_t i = 0; i < count; i++) options[i].until /= total;
    machine->result->first.tuple = (RandomTuple){count, options};
    return true;
}

static bool finish_curve(Machine *machine, uint32_t count, CurveStyle style) {
    CurveKey keys[MOST_FORMULA_STEPS / 2];
    const Quantity *given = &machine->quantities[1];
    for (uint32_t i = 0; i < count; i++, given += 2) {
        keys[i].at = given->value[0];
        memcpy(keys[i].value, given[1].value, sizeof keys[i].value);
        if (keys[i].at < (i > 0 ? keys[i - 1].at : 0) || keys[i].at > 1) return false;
    }
    KeyValue *result = machine->result;
    Arena *memory = machine->context->memory;
    result->first.curve = NULL;
    if (!machine->builds_curve) return true;
    result->first.curve = curve_build(memory, keys, count, keys_curve_channels(machine->key), style,
                                      machine->quantities[0].value[0]);
    if (result->first.curve && machine->key->kind == KIND_PATH)
        result->second.pace = curve_build_pace(memory, result->first.curve);
    return !memory->failed;
}

static bool finish_palette(Machine *machine, uint32_t count) {
    mote_color *colors = arena_take(machine->context->memory, count, sizeof *colors);
    if (!colors) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (machine->quantities[i].value[3] < 1) return false;
        colors[i] = fixed_color_public(machine->quantities[i].value);
    }
    machine->result->first.colors = (ColorList){count, colors};
    return true;
}

/* Each goes in behind all that are no later, so bursts at one time keep their order. */
static bool finish_bursts(Machine *machine, uint32_t count) {
    ModelBurst *bursts = arena_take(machine->context->memory, count, sizeof *bursts);
    if (!bursts) return false;
    for (uint32_t i = 0; i < count; i++) {
        const double time = machine->quantities[i].value[0];
        uint32_t place = i;
        for (; place > 0 && bursts[place - 1].time > time; place--)
            bursts[place] = bursts[place - 1];
        bursts[place] = (ModelBurst){time, machine->numbers[i]};
    }
    machine->result->first.bursts = bursts;
    return bursts[0].time >= 0;
}

/* ---- Running ---- */

static bool push_parameter(Machine *machine, uint32_t index) {
    const ParameterValue *parameter = &machine->context->values[index];
    *machine->top++ = parameter->quantity;
    return parameter->is_valid;
}

static void push_constant(Machine *machine, const FormulaStep *step) {
    memcpy(machine->top->value, step->numbers, sizeof step->numbers);
    machine->top++->count = step->argument;
}

static inline bool run_step(Machine *machine, const FormulaStep *step) {
    Quantity *top = machine->top;
    const uint32_t argument = step->argument;
    switch (step->operation) {
    case FORMULA_CONSTANT: push_constant(machine, step); return true;
    case FORMULA_PARAMETER: return push_parameter(machine, argument);
    case FORMULA_MEMBER: return take_member(top - 1, argument);
    case FORMULA_SIGN: give_sign(top - 1, step->numbers[0]); return true;
    case FORMULA_COMBINE: return combine(top - 2, --machine->top, (TokenKind)argument);
    case FORMULA_GROUP: group(machine, argument); return true;
    case FORMULA_WITHIN:
        return top[-1].value[0] >= step->numbers[0] && top[-1].value[0] <= step->numbers[1];
    case FORMULA_ROUND: top[-1].value[0] = round(top[-1].value[0]); return true;
    case FORMULA_AS_COLOR: return take_as_color(top - 1);
    case FORMULA_AS_VECTOR:
        top[-1].count = argument;
        top[-1].value[3] = 1;
        return true;
    case FORMULA_MIX:
        mix(top[-3].value, top[-2].value, top[-1].value[0]);
        machine->top -= 2;
        return true;
    case FORMULA_FADE: top[-2].value[3] *= (--machine->top)->value[0]; return true;
    case FORMULA_RANGE: return make_range(machine, argument);
    case FORMULA_CHOICE: return make_choice(machine, argument);
    case FORMULA_COMPONENTS: return vector_of_components(machine, argument);
    case FORMULA_VECTOR: return vector_of_quantity(machine);
    case FORMULA_COLORS:
        return push_option(machine, (machine->top -= argument)->value, top[-1].value) != NULL;
    case FORMULA_FIX: return fix_option(machine);
    case FORMULA_TUPLE: return finish_tuple(machine, argument);
    case FORMULA_CURVE: return finish_curve(machine, argument, (CurveStyle)step->numbers[0]);
    case FORMULA_PALETTE: return finish_palette(machine, argument);
    case FORMULA_BURSTS: return finish_bursts(machine, argument);
    }
    return false;
}

/* NOLINTEND(clang-analyzer-core.*) */

/* The stacks are large, so the caller sets only the machine's first four fields. */
static bool run(Machine *machine, const Formula *formula) {
    machine->top = machine->quantities;
    machine->number_count = machine->option_count = 0;
    const FormulaStep *step = formula->steps;
    for (uint32_t left = formula->count; left > 0; left--) {
        if (!run_step(machine, step++)) return false;
    }
    return formula->count > 0;
}

bool evaluate_knows(const KeyRow *key) {
    return key->kind <= KIND_GRADIENT || (key->kind >= KIND_PALETTE && key->kind <= KIND_PIVOT);
}

bool evaluate_key(const ValueContext *context, const Formula *formula, const KeyRow *key,
                  bool builds_curve, KeyValue *value) {
    Machine machine;
    machine.context = context;
    machine.key = key;
    machine.result = value;
    machine.builds_curve = builds_curve;
    if (!run(&machine, formula)) return false;
    if (key->kind == KIND_RANGE) value->first.number = machine.numbers[0];
    if (key->kind == KIND_NUMBER || key->kind == KIND_POINT || key->kind == KIND_FIXED_COLOR)
        memcpy(value->first.fixed, machine.quantities[0].value, sizeof value->first.fixed);
    return true;
}

bool evaluate_parameter(const ValueContext *context, const Formula *formula, Quantity *quantity) {
    static const KeyRow any_number = {.least = -LIMIT_NUMBER, .most = LIMIT_NUMBER};
    KeyValue value = {0};
    Machine machine;
    machine.context = context;
    machine.key = &any_number;
    machine.result = &value;
    machine.builds_curve = false;
    if (!run(&machine, formula)) return false;
    *quantity = machine.quantities[0];
    return true;
}
