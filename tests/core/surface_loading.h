/* Loading effects in tests as a host that draws surfaces, with a decoder that reads no files.
 *
 * Its models are one triangle if their names have "one", and two if "two". Those with "empty",
 * "torn", "nan" or "huge" have that fault. A font draws one pixel for each byte of the text, unless
 * it is "huge". Any name with "lost" is missing. */
#ifndef MOTE_TESTS_SURFACE_LOADING_H
#define MOTE_TESTS_SURFACE_LOADING_H

#include "core/loading.h"

#define PLAIN_SHADER "vec4 shade(Surface s) { return s.color; }\n"

mote_load_options surface_options(void);

/* How many models have been decoded since the options were last taken. */
size_t surface_decodings(void);

/* The lines start on line 3 of test.ini, in an emitter with a rate. */
Loaded load_surface_lines(const char *lines);

/* That emitter, which must load without a word. */
const ModelEmitter *surface_emitter_with(const char *lines);

/* Loads a text as main.ini, with one other file beside it. */
Loaded load_surface_files(const char *text, const char *other_name, const char *other_text);

#endif
