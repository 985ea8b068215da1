/* Read by clang-tidy before each test. A failed cmocka assertion does not return, but cmocka.h does
 * not say so, and the analyzer would follow paths that cannot happen. */
#ifndef MOTE_TESTS_ANALYZER_CMOCKA_H
#define MOTE_TESTS_ANALYZER_CMOCKA_H
#pragma clang system_header

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

void _fail(const char *file, int line) __attribute__((analyzer_noreturn));
void _skip(const char *file, int line) __attribute__((analyzer_noreturn));

#define _assert_true(result, expression, file, line) ((result) ? (void)0 : _fail(file, line))
#define _assert_int_equal(first, second, file, line)                                               \
    ((first) == (second) ? (void)0 : _fail(file, line))

#endif
