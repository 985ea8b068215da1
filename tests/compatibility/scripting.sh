#!/bin/sh
# Command lines for scripts that every release must keep working. Run it in an empty folder, with
# $MOTE set.
set -eu

# gives STATUS PATTERN ARGUMENT...: a line of the output matches, or with "" there is no output.
gives() {
    wanted=$1 pattern=$2
    shift 2
    status=0
    "$MOTE" "$@" >out 2>err || status=$?
    if [ $status -eq "$wanted" ]; then
        if [ -z "$pattern" ]; then [ -s out ] || return 0; elif grep -q "$pattern" out; then return; fi
    fi
    echo "mote $* exited with $status, and should give $wanted and '$pattern':" >&2
    cat out err >&2
    exit 1
}

mkdir fx
printf '[emitter]\nrate=1\nspeed=5\n' >fx/dots.ini
printf '[include dots]\nfile = dots.ini\n' >outer
printf '[emitter]\nrate = 1\nsped = 2\n' >wrong

gives 0 '^rate  = 1$' format - <fx/dots.ini
gives 1 '^fx/dots.ini$' format --check fx/dots.ini outer
gives 0 '' format fx/dots.ini
gives 0 '' format --check fx/dots.ini outer

gives 0 '' check - --name fx/new.ini <outer
gives 1 '' check - <outer
gives 1 '' check wrong --format text
gives 1 '^a.ini:3:1: error: ' check - --name a.ini --format line <wrong
gives 0 '"diagnostics": *\[\]' check fx/dots.ini --format json
for field in '"file": *"wrong"' '"line": *3' '"column": *1' '"length": *4' '"severity": *"error"' \
    '"message": *"' '"hint": *"'; do
    gives 1 "$field" check wrong --format json
done
