#!/bin/sh
# Runs mote beside its peers and its first release, and prints tables of medians: run.sh BUILD [ROUNDS]
# Each round runs every measurement, so that a machine's drift falls on all of them alike.
set -eu

build=$1
rounds=${2:-5}
here=$(dirname "$0")
work=$build/bench
plain=$here/fountain.ini
mkdir -p "$work"
rm -f "$work"/*.samples
# shellcheck source=tests/bench/table.sh
. "$here/table.sh"

{
    cat "$plain"
    printf 'forces = whirl\ncolliders = floor\n'
    printf '[force whirl]\ntype = turbulence\nstrength = 3\nevolve = 1\n[collider floor]\ntype = plane\n'
} >"$work/stormy.ini"
cp textures/dot.png "$work/sprite.png"
vary() { { cat "$plain" && printf '%b' "$2"; } >"$work/$1.ini"; }
vary textured 'texture = sprite.png\n'
vary smoky 'texture = sprite.png\nrotation = 0 .. 360\nblend = alpha\n'
vary turned 'rotation = 0 .. 360\n'
vary alpha 'blend = alpha\n'
vary trail 'trail = 0.2\n'
vary rocks 'rotation = 0 .. 360\nmesh = rock\nblend = opaque\nlit = yes\n'
sed 's/^size_over_life *=/& smooth/' "$plain" >"$work/smooth.ini"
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

steps() { "$build/tests/bench/steps" "$@"; }

# figure NAME ARGUMENT...: one line's number from `mote bench` on one thread.
figure() {
    line=$1
    shift
    "${program:-$build/mote}" bench "$@" --threads 1 --seconds "${seconds:-0.5}" | sed -n "s/^$line: //p"
}

frame() {
    "$build/mote" bench "$1" --render --size 1280x720 --set "n=$2" --set "px=$3" |
        sed -n 's/^ms_per_frame: //p'
}

# shellcheck source=tests/bench/release.sh
. "$here/release.sh"
has_release=true
build_release || has_release=false
$has_release || echo "The first release is left out: it needs git and the project's history." >&2

time_steps() {
    for count in 100000 1000000; do
        if $has_irrlicht; then sample "irrlicht-$count" "$work/irrlicht" $count; fi
        for threads in 1 2; do sample "mote-$count-$threads" steps "$plain" frame $threads 1 "n=$count"; done
    done
    sample avx2 env MOTE_SIMD=avx2 "$build/tests/bench/steps" "$plain" frame 1 1
    sample baseline env MOTE_SIMD=baseline "$build/tests/bench/steps" "$plain" frame 1 1
    for kind in turned smooth alpha; do sample $kind steps "$work/$kind.ini" frame 1 1; done
    for kind in turned rocks; do sample "few-$kind" figure ns_per_particle "$work/$kind.ini" --set n=10000; done
    sample strips figure ns_per_particle "$work/trail.ini" --set n=10000
    sample quads steps "$work/trail.ini" frame 1 1 n=10000
    sample stormy steps "$work/stormy.ini" frame 1 1
    sample instances steps "$plain" frame 1 1000 n=100
    if $has_release; then release_steps; fi
}

# Steps are quick to time, and a neighbour's use of the cache moves them the most.
run_round() {
    for _ in 1 2 3; do time_steps; done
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
    if $has_love; then sample love-smoky xvfb-run -a love "$here/love" 100000 4 smoky; fi
    sample smoky frame "$work/smoky.ini" 100000 4
    if $has_release; then release_frames; fi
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
row '100k with a smooth size' ns smooth irrlicht-100000 faster none
row '100k, turned' ns turned irrlicht-100000 faster none
row '100k with an alpha blend, sorted' ns alpha irrlicht-100000 faster none
row '720p frame, 100k sprites of 4 px, against LÖVE' ms dot-100000-4 love-100000-4 faster 1.3x
row '720p frame, 2k sprites of 64 px' ms dot-2000-64 love-2000-64 faster 2x
row '100k sprites of 4 px from a texture file' ms file-100000-4 love-100000-4 faster ahead
row '2k sprites of 64 px from a texture file' ms file-2000-64 love-2000-64 faster ahead
row '100k of 4 px from a file, turned, with an alpha blend' ms smoky love-smoky faster none
row '10k lit, opaque rocks, against turned sprites' ns few-rocks few-turned cost 'at most 2x'
row '10k trails as quads, against strips' ns quads strips cost none
row 'Turbulence and a plane, against plain' ns stormy mote-100000-1 cost 'at most 6x'
row '1,000 instances of 100, against one of 100k' ns instances mote-100000-1 cost 'at most 3x'
row '10M particles, against 1M' ns huge mote-1000000-1 cost 'at most 1.5x'
row '4,000 emitters of 50, a particle, against 400' ns step-4000 step-400 cost 'about 1x'
row 'Loading 4,000 emitters, against 400' ms load-4000 load-400 cost 'about 10x'
row 'Seek to 24 hours, against 10 s' ms seek-far seek-near cost 1x
echo "| Memory at 10M particles, draw data included | $(steps "$plain" bytes 1 1 n=10000000) bytes each | | | at most 64 |"
if $has_release; then release_rows; fi
