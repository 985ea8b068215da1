#!/bin/sh
# Rewrites docs/gallery.md, and the pictures of it, the tutorials, the page on surfaces and the README.
# `make gallery` runs it, with the program's path as its argument.
set -eu
mote=$1

# Pixel art is neither smoothed nor compressed with loss, and is enlarged by a whole factor.
still() {
    if grep -q '^pixels ' "$1"; then
        "$mote" render "$@" --size 352x352
    else
        "$mote" render "$@" --size 640x360 --supersample 2 --quality 85
    fi
}

# group TITLE SENTENCE EFFECT...: a table of effects, two to a row, each under its picture.
# An effect is written NAME@SECOND if it looks its best at another second than 2.
group() {
    printf '\n## %s\n\n%s\n\n| | |\n|---|---|\n' "$1" "$2"
    shift 2
    column=0
    for effect; do
        name=${effect%@*}
        second=2
        [ "$name" = "$effect" ] || second=${effect#*@}
        file=effects/$name.ini
        picture=images/$(echo "$name" | tr / -).webp
        still "$file" --time "$second" -o "docs/$picture"
        printf '| ![%s](%s)<br>[**%s**](../%s): %s ' \
            "$name" "$picture" "$name" "$file" "$(sed -n '1s/^; //p' "$file")"
        column=$((1 - column))
        [ $column = 1 ] || echo '|'
    done
    [ $column = 0 ] || echo '| |'
}

page() {
    cat <<'TEXT'
# Gallery

Every effect here is built in, and each name links to its file, whose comments explain how it works. `make gallery` writes
this page.

```sh
mote meteor                           # play one
mote aura --set tint=gold             # change one of its [params]
mote fire --set scenery=0             # leave out its sky, ground and props, as for a game
mote new mine --from explosion        # start your own from it
```
TEXT
    group Attacks 'Each is a charge, a flash, a burst and what it leaves.' \
        meteor@1.15 frost@1.2 nova@1.05 quake@0.9 explosion@0.42 geyser@1.05
    group Weapons 'These are shots and blows, and the marks of their landing.' \
        beam@1.05 homing@1.25 slash@0.14 hit@0.27 laser@1 missile@0.4 flamethrower sparks
    group 'Auras and rewards' 'These stand round a character, or mark a place or a moment.' \
        aura@0.8 pillar@0.2 shield@0.27 orbs@0.5 heal@1.15 level-up@1.6 portal confetti@1.1
    group 'Fire, water and weather' 'These run for as long as a scene does.' \
        fire@1.5 fountain@1.4 rainbow@1 smoke rain snow leaves bubbles lightning@0.12 tornado
    group 'Skies and scenes' 'These fill the picture.' \
        fireworks@2.5 fireflies campsite@1.5 galaxy rocket@4.6 warp
    group 'Pixel art' '[Pixel art](pixel-art.md) explains the grid and the palette.' \
        dust@0.36 coin@0.45
    group 'The classics' \
        'Three OpenGL tutorial programs, with their own numbers, in the ordinary language.' \
        classic/fire classic/fountain classic/rainbow@0.8
    cat <<'TEXT'

## Plain versions

The files in [effects/plain](../effects/plain), such as `plain/fire`, use only sprites and ribbons, and cost less to draw.
A game that [does not draw surfaces](compatibility.md) gets them in place of the built-ins of the same names.

## Built-in textures

Name one with `texture` or `trail_texture`. `make textures` repaints [the images](../textures) from
[their generator](../src/tools/textures). All but the props and the bubble are white or grey, to take any `color`.

| Kind | Names | Notes |
|---|---|---|
| soft lights | `dot`, `glow`, `spark` | `glow` shows no edge at any size; `spark` is tighter, for stretching |
| flashes | `star`, `flare`, `rays` | |
| rings | `ring`, `shock`, `arc`, `runes` | `arc` is a crescent that leads with a positive `spin` |
| fire and smoke | `flame`, `smoke`, `wisp` | `smoke` is lit from above |
| 8x8 flipbooks | `flame_sheet`, `smoke_sheet`, `fireball_sheet` | each is one life and ends empty; the fireball wants `blend = alpha` and an `intensity` near 10 |
| water | `drop`, `streak`, `spray`, `bubble` | `drop` and `streak` have their heads at the top, for `facing = velocity` |
| things | `snowflake`, `leaf`, `shard`, `plus` | |
| ribbons | `ribbon`, `beam` | `beam` is a thin core in a wide glow |
| props | `moon`, `rocket`, `logs`, `coin` | `logs` needs `aspect = 0.5`, and `coin` needs `sheet = 8x1` |
| without alpha | `dot_on_black` | a BMP, for additive blending |
TEXT
}

# Saves a page's examples in a new folder, as 1.ini and so on, and its shaders under their own names.
# One that starts with "# ..." goes on from the last. Each picture's name is put in N.name.
extract() {
    mkdir "$scratch/$1"
    awk -v folder="$scratch/$1" '
        match($0, /images\/surfaces\/[a-z-]*/) {
            print substr($0, RSTART, RLENGTH) > (folder "/" step + 1 ".name")
        }
        /^```/ {
            if (kind == "ini") printf "%s", text > (folder "/" ++step ".ini")
            if (kind == "glsl") printf "%s", shader > (folder "/" name)
            kind = substr($0, 4)
            is_first = 1
            next
        }
        kind == "ini" { text = (is_first && $0 != "# ..." ? "" : text) $0 "\n" }
        kind == "glsl" { name = is_first ? $2 : name; shader = (is_first ? "" : shader) $0 "\n" }
        { is_first = 0 }' "docs/$1.md"
}

# A tutorial's steps, side by side.
strip() {
    extract "$1"
    for file in "$scratch/$1"/*.ini; do
        "$mote" render "$file" --time 2 --size "$2" --supersample 2 -o "${file%.ini}.png"
    done
    ffmpeg -v error -y -i "$scratch/$1/%d.png" -vf tile=5x1 -c:v libwebp -quality 88 \
        "docs/images/$1.webp"
}

surfaces() {
    extract surfaces
    mkdir -p docs/images/surfaces
    for file in "$scratch"/surfaces/*.ini; do
        "$mote" render "$file" --time 0.5 --size 300x300 --supersample 2 --quality 88 \
            -o "docs/$(cat "${file%.ini}.name").webp"
    done
}

export LC_ALL=C
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
page > "$scratch/gallery.md"
for file in effects/*.ini effects/classic/*.ini; do
    grep -qF "(../$file)" "$scratch/gallery.md" || { echo "$0: $file is in no group" >&2; exit 1; }
done
cp "$scratch/gallery.md" docs/gallery.md
strip tutorial 260x360
strip spell 340x360
surfaces
"$mote" render docs/hero.ini --loop 4 --fps 25 --size 1000x400 --quality 70 -o docs/images/hero.webp
