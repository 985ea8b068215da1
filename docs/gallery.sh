#!/bin/sh
# Rewrites docs/gallery.md, and the pictures of it, the tutorials, the page on surfaces and the README.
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
cp "$scratch/gallery.md" docs/gallery.md
strip tutorial 260x360
strip spell 340x360
surfaces
"$mote" render docs/hero.ini --loop 3 --fps 25 --size 1000x400 --quality 80 -o docs/images/hero.webp
