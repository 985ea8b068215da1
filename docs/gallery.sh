#!/bin/sh
# Rewrites docs/gallery.md, and the pictures of it, the tutorial and the README.
# `make gallery` runs it, with the program's path as its argument.
set -eu
mote=$1

# The second at which each effect looks its best.
moment() {
    case $1 in
        campsite) echo 1.5 ;;
        coin) echo 0.45 ;;
        confetti) echo 1.1 ;;
        explosion) echo 0.38 ;;
        fireworks) echo 2.5 ;;
        heal) echo 1.4 ;;
        lightning) echo 0.12 ;;
        rocket) echo 4.6 ;;
        classic/rainbow) echo 0.8 ;;
        missile) echo 1 ;;
        slash) echo 0.15 ;;
        *) echo 2 ;;
    esac
}

picture_of() {
    echo "images/$(echo "$1" | tr / -).webp"
}

# A table of the effects in the given files, two to a row, each under its picture.
table() {
    printf '\n| | |\n|---|---|\n'
    column=0
    for file; do
        name=${file#effects/}
        name=${name%.ini}
        "$mote" render "$file" --time "$(moment "$name")" --size 640x360 --supersample 2 \
            --quality 88 -o "docs/$(picture_of "$name")"
        printf '| ![%s](%s)<br>[**%s**](../%s): %s ' \
            "$name" "$(picture_of "$name")" "$name" "$file" "$(sed -n '1s/^; //p' "$file")"
        column=$((1 - column))
        [ $column = 1 ] || echo '|'
    done
    [ $column = 0 ] || echo '| |'
}

page() {
    cat <<'TEXT'
# Gallery

Every effect here is built in, and each name links to its file. `make gallery` writes this page.

```sh
mote fireworks                        # play one
mote fire --set heat=2                # change one of its [params]
mote new mine --from explosion        # start your own from it
```
TEXT
    table effects/*.ini
    cat <<'TEXT'

## The classics

Three OpenGL tutorial programs, with their own numbers, in the ordinary language.
TEXT
    table effects/classic/*.ini
    cat <<'TEXT'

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

# The tutorial's files, taken from the page itself and shown side by side.
tutorial_strip() {
    awk -v folder="$scratch" '
        /^```/ { inside = /ini/; step += inside; next }
        inside { print > (folder "/" step ".ini") }' docs/tutorial.md
    for file in "$scratch"/*.ini; do
        "$mote" render "$file" --time 2 --size 260x360 --supersample 2 -o "${file%.ini}.png"
    done
    ffmpeg -v error -y -i "$scratch/%d.png" -vf tile=5x1 -c:v libwebp -quality 88 \
        docs/images/tutorial.webp
}

export LC_ALL=C
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
page > "$scratch/gallery.md"
cp "$scratch/gallery.md" docs/gallery.md
tutorial_strip
"$mote" render docs/hero.ini --loop 3 --fps 25 --size 1000x400 --quality 80 -o docs/images/hero.webp
