/* Runs formulas. Each result has the bits that the parser would give.
 *
 * A formula judges nothing. Wherever the parser might object, or would take another way, it gives
 * up, and the caller has the parser read the text. It also gives up if memory is out. */
#ifndef MOTE_EFFECT_VARYING_EVALUATE_H
#define MOTE_EFFECT_VARYING_EVALUATE_H

#include "effect/syntax/value.h"

/* Whether the formula of a key of this kind can be run. */
bool evaluate_knows(const KeyRow *key);

/* `value` comes in as the same text gave it under any other parameters. Without `builds_curve`, a
 * curve is only checked, and comes out null. */
bool evaluate_key(const ValueContext *context, const Formula *formula, const KeyRow *key,
                  bool builds_curve, KeyValue *value);

bool evaluate_parameter(const ValueContext *context, const Formula *formula, Quantity *quantity);

#endif
