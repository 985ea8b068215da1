#!/bin/sh
# Runs mote beside the peers that are installed, and prints a table of medians: run.sh BUILD [ROUNDS]
# Each round runs every measurement once, so that a machine's drift falls on all of them alike.
set -eu

build=$1
rounds=${2:-5}
here=$(dirname "$0")
work=$build/bench
plain=$here/fountain.ini
mkdir -p "$work"
rm -f "$work"/*.samples

{
    cat "$plain"
    printf 'forces = whirl\ncolliders = floor\n'
    printf '[force whirl]\ntype = turbulence\nstrength = 3\nevolve = 1\n[collider floor]\ntype = plane\n'
} >"$work/stormy.ini"
cp textures/dot.png "$work/sprite.png"
{ cat "$plain" && echo 'texture = sprite.png'; } >"$work/textured.ini"
for emitters in 400 4000; do
    { cat "$plain" && seq -f '[emitter e%g]
extends = spray' 2 $emitters; } >"$work/many-$emitters.ini"
done

has_irrlicht=false
has_love=false
"${CXX:-c++}" -O2 -isystem /usr/include/irrlicht "$here/irrlicht.cpp" -lIrrlicht -o "$work/irrlicht" \
    2>/dev/null && has_irrlicht=true
command -v love >/dev/null && command -v xvfb-run >/dev/null && has_love=true
$has_irrlicht || echo "Irrlicht is left out: it needs g++ and libirrlicht-dev." >&2
$has_love || echo "LÖVE is left out: it needs love and xvfb." >&2

# sample NAME COMMAND...
sample() {
    name=$1
    shift
    "$@" >>"$work/$name.samples"
}

steps() { "$build/tests/bench/steps" "$@"; }

frame() {
    "$build/mote" bench "$1" --render --size 1280x720 --set "n=$2" --set "px=$3" |
        sed -n 's/^ms_per_frame: //p'
}

run_round() {
    for count in 100000 1000000; do
        if $has_irrlicht; then sample "irrlicht-$count" "$work/irrlicht" $count; fi
        for threads in 1 2; do sample "mote-$count-$threads" steps "$plain" frame $threads 1 "n=$count"; done
    done
    sample avx2 env MOTE_SIMD=avx2 "$build/tests/bench/steps" "$plain" frame 1 1
    sample baseline env MOTE_SIMD=baseline "$build/tests/bench/steps" "$plain" frame 1 1
    sample stormy steps "$work/stormy.ini" frame 1 1
    sample instances steps "$plain" frame 1 1000 n=100
    sample huge steps "$plain" frame 1 1 n=10000000
    sample seek-near steps "$plain" seek 1 10
    sample seek-far steps "$plain" seek 1 86400
    for emitters in 400 4000; do
        sample "step-$emitters" steps "$work/many-$emitters.ini" frame 1 1 n=50
        sample "load-$emitters" steps "$work/many-$emitters.ini" load 1 1
    done
    for load in 100000-4 2000-64; do
        if $has_love; then sample "love-$load" xvfb-run -a love "$here/love" "${load%-*}" "${load#*-}"; fi
        sample "dot-$load" frame "$plain" "${load%-*}" "${load#*-}"
        sample "file-$load" frame "$work/textured.ini" "${load%-*}" "${load#*-}"
    done
}

median() {
    if [ -s "$work/$1.samples" ]; then
        sort -g "$work/$1.samples" | awk '{ at[NR] = $1 } END { print at[int((NR + 1) / 2)] }'
    fi
}

# row TITLE UNIT OURS THEIRS faster|cost TARGET
row() {
    awk -v title="$1" -v unit="$2" -v ours="$(median "$3")" -v theirs="$(median "$4")" -v kind="$5" \
        -v target="$6" 'BEGIN {
        printf "| %s | %.3g %s | ", title, ours, unit
        if (theirs == "") printf "not installed | "
        else if (kind == "faster") printf "%.3g %s | %.1fx as fast ", theirs, unit, theirs / ours
        else printf "%.3g %s | %.2fx the cost ", theirs, unit, ours / theirs
        printf "| %s |\n", target
    }'
}

export LC_ALL=C
for round in $(seq "$rounds"); do
    echo "round $round of $rounds" >&2
    run_round
done

echo '| | mote | Against | Ratio | Target |'
echo '|---|---|---|---|---|'
row '100k particles, 1 thread, against Irrlicht' ns mote-100000-1 irrlicht-100000 faster 12x
row '100k particles, 2 threads' ns mote-100000-2 irrlicht-100000 faster 20x
row '1M particles, 1 thread' ns mote-1000000-1 irrlicht-1000000 faster 10x
row '1M particles, 2 threads' ns mote-1000000-2 irrlicht-1000000 faster 14x
row '100k particles, 1 thread, AVX2 at most' ns avx2 irrlicht-100000 faster 12x
row '100k particles, 1 thread, SSE2 or NEON' ns baseline irrlicht-100000 faster none
row '720p frame, 100k sprites of 4 px, against LÖVE' ms dot-100000-4 love-100000-4 faster 1.3x
row '720p frame, 2k sprites of 64 px' ms dot-2000-64 love-2000-64 faster 2x
row '100k sprites of 4 px from a texture file' ms file-100000-4 love-100000-4 faster ahead
row '2k sprites of 64 px from a texture file' ms file-2000-64 love-2000-64 faster ahead
row 'Turbulence and a plane, against plain' ns stormy mote-100000-1 cost 'at most 6x'
row '1,000 instances of 100, against one of 100k' ns instances mote-100000-1 cost 'at most 3x'
row '10M particles, against 1M' ns huge mote-1000000-1 cost 'at most 1.5x'
row '4,000 emitters of 50, a particle, against 400' ns step-4000 step-400 cost 'about 1x'
row 'Loading 4,000 emitters, against 400' ms load-4000 load-400 cost 'about 10x'
row 'Seek to 24 hours, against 10 s' ms seek-far seek-near cost 1x
echo "| Memory at 10M particles, draw data included | $(steps "$plain" bytes 1 1 n=10000000) bytes each | | | at most 64 |"
