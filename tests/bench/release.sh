# shellcheck shell=sh
# The part of run.sh that times mote against its first release, on that release's own effect files.
: "${work:?}" "${plain:?}"
release_commit=c162918
release=$work/$release_commit

build_release() {
    [ -x "$release/build/mote" ] && return
    git cat-file -e $release_commit 2>/dev/null || return
    echo "building $release_commit" >&2
    mkdir -p "$release"
    git archive $release_commit | tar -x -C "$release"
    make -s -C "$release" BUILD=build build/mote >&2
}

# pair NAME COMMAND...: a sample from each program.
pair() {
    pair_name=$1
    shift
    (export program="$release/build/mote" && sample "then-$pair_name" "$@")
    sample "now-$pair_name" "$@"
}

gallery_total() {
    for effect in "$release"/effects/*.ini "$release"/effects/classic/*.ini; do
        seconds=0.1 figure ms_per_step "$effect"
    done | awk '{ total += $1 } END { print total }'
}

undrawn_frame() {
    (export GALLIUM_NOOP=1 && figure ms_per_frame "$plain" --set n=1000000 --render)
}

# whole_frame EFFECT SECONDS
whole_frame() { (export seconds="$2" && figure ms_per_frame "$release/effects/$1.ini" --render --size 960x720); }

release_steps() {
    pair plain figure ns_per_particle "$plain"
    for kind in turned smooth alpha; do pair $kind figure ns_per_particle "$work/$kind.ini"; done
    pair trail figure ns_per_particle "$work/trail.ini" --set n=10000
    for effect in fireworks portal sparks; do pair $effect figure ms_per_step "$release/effects/$effect.ini"; done
}

release_frames() {
    pair gallery gallery_total
    pair undrawn undrawn_frame
    pair fire whole_frame fire 3
    pair heal whole_frame heal 20 # so long that each round is a whole play, in both programs
}

release_row() { row "$1" "$2" "now-$3" "then-$3" faster "$4"; }

release_rows() {
    printf '\n| | mote | 0.1.0 | Ratio | Target |\n|---|---|---|---|---|\n'
    release_row 'The plain fountain, 100k' ns plain 1x
    release_row 'Turned' ns turned 1.6x
    release_row 'With a smooth size' ns smooth 1.6x
    release_row 'With an alpha blend' ns alpha 2.5x
    release_row '10k with trails of 0.2 s' ns trail 15x
    for effect in fireworks portal sparks; do release_row "A step of $effect, with its batches" ms $effect 8x; done
    release_row "The same for the gallery's 29 effects, in all" ms gallery none
    release_row 'A frame of 1M, with a driver that draws nothing' ms undrawn 3x
    for effect in fire heal; do release_row "A 960x720 frame of $effect" ms $effect 1.7x; done
}
