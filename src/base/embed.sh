#!/bin/sh
# Writes C source that holds files, so that the program needs none at run time.
#   embed.sh builtins FILE...   the tables of base/builtin.h, from paths under effects/ and textures/
#   embed.sh texts FILE...      `const char NAME[]` for each: shaders/sprite.vert.glsl is sprite_vert_glsl
# It is a shell script so that cross-compiling needs no compiler for the build machine.
set -eu

string_literal() {
    echo '""'
    od -An -v -to1 "$1" | sed 's/ *$//; s/  */\\/g; s/.*/"&"/'
    echo ';'
}

# The rows of a table, for those of the files that match a pattern.
rows() {
    pattern=$1 kind=$2 index=0
    shift 2
    for file; do
        name=${file#*/}
        # shellcheck disable=SC2254 # it is meant as a pattern
        case $file in
        $pattern) echo "{$kind, \"${name%.*}\", BUILTIN_PREFIX \"$file\", file_$index, sizeof file_$index - 1}," ;;
        esac
        index=$((index + 1))
    done
}

builtins() {
    echo '#include "base/builtin.h"'
    index=0
    for file; do
        echo "static const unsigned char file_${index}[] ="
        string_literal "$file"
        index=$((index + 1))
    done
    echo 'const mote_builtin builtin_files[] = {'
    rows '*.ini' MOTE_BUILTIN_EFFECT "$@"
    rows 'textures/*' MOTE_BUILTIN_TEXTURE "$@"
    echo '{MOTE_BUILTIN_EFFECT, NULL, NULL, NULL, 0}};'
    echo 'const mote_builtin builtin_shaders[] = {'
    rows '*.glsl' MOTE_BUILTIN_EFFECT "$@"
    echo '{MOTE_BUILTIN_EFFECT, NULL, NULL, NULL, 0}};'
}

texts() {
    for file; do
        echo "const char $(basename "$file" | tr '.-' '__')[] ="
        string_literal "$file"
    done
}

mode=$1
shift
case $mode in
builtins) builtins "$@" ;;
texts) texts "$@" ;;
*) echo "embed.sh: unknown mode $mode" >&2 && exit 2 ;;
esac
