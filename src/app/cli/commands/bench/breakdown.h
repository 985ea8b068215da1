/* What each of an effect's emitters costs, so that its author sees which one to trim. */
#ifndef MOTE_APP_CLI_COMMANDS_BENCH_BREAKDOWN_H
#define MOTE_APP_CLI_COMMANDS_BENCH_BREAKDOWN_H

#include "app/cli/commands/bench/rounds.h"

/* Plays the bench's first instance some more, and prints a line for each of the dearest emitters.
 * With a renderer it also draws each alone, at a few moments. */
mote_status breakdown_print(const Bench *bench);

#endif
