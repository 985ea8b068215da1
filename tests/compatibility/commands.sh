#!/bin/sh
# Command lines that every release must keep working. Run it in an empty folder, with $MOTE set.
set -eu

# exits STATUS ARGUMENT...
exits() {
    wanted=$1
    shift
    status=0
    "$MOTE" "$@" >out 2>err || status=$?
    [ $status -eq "$wanted" ] && return
    echo "mote $* exited with $status instead of $wanted:" >&2
    cat err >&2
    exit 1
}

holds() {
    "$@" && return
    echo "does not hold: $*" >&2
    exit 1
}

# The width and height in a PNG's header.
size_of() {
    od -An -tu1 -j16 -N8 "$1" | awk '{ print $3 * 256 + $4 "x" $7 * 256 + $8 }'
}

# A column of the CSV's first row, by its name.
first() {
    awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i } NR == 2 { print $at[name] }' out
}

cat >dots.ini <<'INI'
[params]
big = 1
[emitter dots]
rate = 10
life = 1
size = $big
velocity = 2, -1 .. 1
INI
printf '[emitter]\nraet = 1\n' >bad.ini

exits 0 --version
holds grep -q '^mote [0-9]' out
exits 0 --help
exits 0 help render
exits 0 help rate
exits 0 list
for name in fire fountain explosion rainbow classic/fire classic/fountain classic/rainbow; do
    holds grep -q "^$name " out
done
exits 2 dump dots.ini --no-such-flag

exits 0 new mine
exits 0 new blast --from explosion
exits 1 new mine
exits 0 check --strict mine.ini blast.ini dots.ini fire
exits 1 check bad.ini
holds grep -q '^bad.ini:2:1: error: ' err
exits 1 check missing.ini

exits 0 dump dots.ini --time 0.25 --seed 5 --threads 2 --set big=3
holds grep -q '^emitter,id,age,life,x,y,z,vx,vy,vz,size,rotation,r,g,b,a,frame' out
holds [ "$(grep -c '^dots,' out)" = 3 ]
holds [ "$(first size) $(first vx) $(first life)" = '3 2 1' ]
exits 0 dump dots.ini --time=0.25 --set dots.rate=100 --max-particles 4 --seed random
holds [ "$(grep -c '^dots,' out)" = 4 ]

exits 0 bench dots.ini --seconds 0.01 --render --size 32x32
for name in particles ns_per_particle ms_per_frame; do holds grep -q "^$name: [0-9]" out; done

exits 0 render dots.ini --time 0.5 --size 48x32 --background '#203040' -o still.png
holds [ "$(size_of still.png)" = 48x32 ]
exits 0 render dots.ini --from 0 --to 1 --fps 3 --size 16x16 -o frames/%04d.png
holds [ "$(find frames -name '*.png' | wc -l)" -eq 3 ]
exits 0 render dots.ini --loop 1 --sheet 4x2 --size 16x16 --background transparent \
    --alpha premultiplied -o sheet.png
holds [ "$(size_of sheet.png)" = 64x32 ]
holds grep -q '"frames"' sheet.json
exits 0 render dots.ini --to 1 --fps 2 --size 8x8 -o -
holds [ "$(wc -c <out)" -eq 512 ]

cat >old.pex <<'XML'
<particleEmitterConfig>
  <emitterType value="0"/><maxParticles value="10"/><particleLifeSpan value="1"/>
  <duration value="-1"/><speed value="10"/><startParticleSize value="8"/>
  <startColor red="1" green="1" blue="1" alpha="1"/>
</particleEmitterConfig>
XML
exits 0 import old.pex -o old.ini
exits 0 check old.ini

unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER XDG_RUNTIME_DIR
exits 3 play dots.ini --size 64x64 --fullscreen --time 1 --paused --quit-after 1
exits 3 dots.ini
