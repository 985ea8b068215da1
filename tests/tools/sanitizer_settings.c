/* Linked into every program of a sanitizer build. The run-time libraries look these names up. */

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* The default exit status of 1 would pass for mote's own "bad input". */
const char *__asan_default_options(void) {
    return "exitcode=99:allocator_may_return_null=1";
}

const char *__ubsan_default_options(void) {
    return "exitcode=99:print_stacktrace=1";
}

const char *__tsan_default_options(void) {
    return "exitcode=99:halt_on_error=1:allocator_may_return_null=1";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}

/* SDL's X11 driver opens a D-Bus connection and never closes it. Assimp leaks when it gives up
 * on a damaged FBX or glTF file. */
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1.so\nleak:libassimp.so\n";
}

// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* Mesa keeps memory in globals. If it were unloaded, that memory would look leaked. */
int dlclose(void *library) {
    return 0;
}
