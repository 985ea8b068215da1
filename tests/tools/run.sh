#!/bin/sh
# Runs cmocka programs side by side: run.sh PROGRAM...
# Prints a line for each, the whole output of those that fail, and then "N passed, N failed".
# PROGRAM@core runs on OpenGL 3.3 and PROGRAM@es on OpenGL ES 3.0, with Mesa offering no more.
set -u

# Prints how many tests in a log passed, failed and were skipped. A program that ends badly with no
# failed test, as after a leak, counts as one failure.
count() {
    awk '/^\[ RUN      \]/ { started++ }
         /\[       OK \]/ { passed++ }
         /\[  SKIPPED \] [^0-9]/ && !listing { skipped++ }
         /^\[==========\] .*[0-9]+ test\(s\) run/ { listing = 1 }
         /^\[==========\] .*Running/ { listing = 0 }
         /^exit status / { status = $3 }
         END { failed = started - passed - skipped
               if (failed < 1) failed = status != "0" || started == 0
               print passed + 0, failed, skipped + 0 }' "$1"
}

run_one() {
    program=$1
    case $1 in
    *@core) program=${1%@*} && export MOTE_GL=core MESA_GL_VERSION_OVERRIDE=3.3 ;;
    *@es) program=${1%@*} && export MOTE_GL=es MESA_GLES_VERSION_OVERRIDE=3.0 ;;
    esac
    start=$(date +%s)
    limit=$(command -v timeout) # which macOS lacks
    ${limit:+"$limit" --foreground 1800} "$program" >"$1.log" 2>&1 </dev/null
    printf '\nexit status %d\n' $? >>"$1.log"
    count "$1.log" | {
        read -r passed failed skipped
        [ "$failed" -eq 0 ] && verdict=ok || verdict=FAILED
        [ "$skipped" -eq 0 ] && note= || note=", $skipped skipped"
        printf '%-6s %s: %d tests%s, %d s\n' "$verdict" "$1" $((passed + failed)) "$note" \
            $(($(date +%s) - start))
    }
}

if [ "${1:-}" = --one ]; then
    run_one "$2"
    exit
fi

for program; do rm -f "$program.log" && : >"$program.log"; done
printf '%s\n' "$@" | xargs -n 1 -P "${TEST_JOBS:-2}" sh "$0" --one

all_passed=0
all_failed=0
for program; do
    read -r passed failed _ <<COUNTS
$(count "$program.log")
COUNTS
    all_passed=$((all_passed + passed))
    all_failed=$((all_failed + failed))
    if [ "$failed" -gt 0 ]; then
        printf '\n---- %s ----\n' "$program"
        cat "$program.log"
    fi
done
echo "$all_passed passed, $all_failed failed"
[ $all_failed -eq 0 ] && [ $all_passed -gt 0 ]
