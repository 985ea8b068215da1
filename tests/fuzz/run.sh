#!/bin/sh
# Runs fuzzers one after another, and prints the totals of each: run.sh BUILD SECONDS TARGET...
# What they have learnt stays in BUILD/TARGET/corpus, and what they find goes in BUILD/TARGET.
set -eu

build=$1
seconds=$2
shift 2

seed_effect() {
    find effects tests/compatibility -name '*.ini' -exec cp {} "$1" \;
    cp tests/fuzz/effect.dict "$2"
    # shellcheck disable=SC2016 # The backquotes are Markdown's.
    sed -n 's/^| `\([a-z_]*\)` |.*/"\\x0a\1 = "/p' docs/format.md >>"$2"
}

# The target is the extension of the files that it starts from.
seed_import() {
    cp tests/fixtures/import/*."$3" "$1"
    cp tests/fuzz/import.dict "$2"
}

# Tiny images, since the time goes by the pixel.
seed_bmp() {
    for version in bmp2 bmp3 bmp; do
        for type in Bilevel Palette TrueColor TrueColorAlpha; do
            convert -size 7x23 gradient:red-none -type $type "$version:$1/$version-$type"
        done
    done
    echo '"BM"' >"$2"
}

status=0
for target; do
    folder=$build/$target
    mkdir -p "$folder/corpus"
    [ ! -d "tests/fuzz/inputs/$target" ] || cp -R "tests/fuzz/inputs/$target/." "$folder/corpus"
    fuzzer=$build/fuzz_$target
    case $target in
    effect) seed_effect "$folder/corpus" "$folder/words" ;;
    bmp) seed_bmp "$folder/corpus" "$folder/words" ;;
    *)
        seed_import "$folder/corpus" "$folder/words" "$target"
        fuzzer=$build/fuzz_import
        ;;
    esac
    echo "fuzzing $target for $seconds s; the log is $folder/log"
    if "$fuzzer" -max_total_time="$seconds" -timeout=20 -max_len=16384 -print_final_stats=1 \
        -dict="$folder/words" -artifact_prefix="$folder/" "$folder/corpus" >"$folder/log" 2>&1; then
        grep -E 'DONE|^Done' "$folder/log"
    else
        grep -vE '^#[0-9]|^"|^MS: |^0x' "$folder/log" | tail -n 50
        status=1
    fi
done
exit $status
