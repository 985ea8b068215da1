#!/bin/sh
# Cross-compiles for another system: portability.sh BUILD windows|arm|macos
set -eu

build=$1
inih=$build/inih-arm64
headers=$build/headers-$2

# Debian's own arm64 build of inih, fetched with a private apt state so that the system is untouched.
fetch_inih() {
    mkdir -p "$inih/lists/partial" "$inih/cache"
    (
        cd "$inih"
        : >status
        set -- -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache="$PWD/cache" \
            -o Dir::State::lists="$PWD/lists" -o Dir::State::status="$PWD/status" \
            -o APT::Sandbox::User="$(id -un)"
        apt-get "$@" update
        apt-get "$@" download libinih-dev
        dpkg-deb --extract libinih-dev_*_arm64.deb .
        rm -r lists cache
    )
}

# This machine's headers stand in for the other system's. Only those named are linked into a folder,
# so that none of its C library's can be found.
borrow_headers() {
    rm -rf "$headers" && mkdir -p "$headers"
    for header; do ln -s "/usr/include/$header" "$headers"; done
}

# cross TRIPLET ARGUMENT...
cross() {
    triplet=$1
    shift
    ${MAKE:-make} BUILD="$build/$triplet" CC="$triplet-gcc" AR="$triplet-ar" \
        OBJCOPY="$triplet-objcopy" CFLAGS='-O2 -Werror' CPPFLAGS="-isystem $headers" "$@"
}

# No Windows build of inih is at hand, so the link is told to do without its one function. Anything
# else that libmote needs and Windows lacks still fails it. MinGW's own isinf and isfinite trip
# -Wfloat-conversion.
windows() {
    borrow_headers ini.h
    cross x86_64-w64-mingw32 CFLAGS='-O2 -Werror -Wno-float-conversion' \
        LIBRARY_LIBS='-Wl,--defsym=ini_parse_stream=main -pthread' "$build/x86_64-w64-mingw32/golden"
    echo "Windows: libmote compiles and links; it was not run."
}

arm() {
    library=$inih/usr/lib/aarch64-linux-gnu/libinih.a
    [ -f "$library" ] || fetch_inih
    borrow_headers ini.h
    cross aarch64-linux-gnu LIBRARY_LIBS="-static $library -pthread -lm" \
        "$build/aarch64-linux-gnu/golden"
    qemu-aarch64 "$build/aarch64-linux-gnu/golden"
    echo "aarch64: the golden hashes hold."
}

# Clang 18 to 20 have a switch for 512-bit vectors. They turn it on with AVX-512, but zig does not.
zig_compiler() {
    set -- zig cc -target "$1"
    if "$@" -mevex512 -Werror -xc -E - </dev/null >/dev/null 2>&1; then set -- "$@" -mevex512; fi
    echo "$*"
}

# zig carries macOS's C headers and a linker for it, but no other library. So inih's one function is
# left to be found at run time, and the program is not linked.
macos() {
    borrow_headers ini.h stb cglm fontconfig expat.h expat_external.h zlib.h zconf.h assimp \
        jansson.h jansson_config.h
    # SDL's configuration describes Linux, so a bare one takes its place.
    cp -RL /usr/include/SDL2 "$headers"
    printf '#define HAVE_%s_H 1\n' STDINT STDIO STDLIB STRING MATH >"$headers/SDL2/SDL_config.h"
    cp "/usr/include/$(cc -dumpmachine)"/SDL2/* "$headers/SDL2" 2>/dev/null || true
    for target in x86_64-macos aarch64-macos; do
        ${MAKE:-make} BUILD="$build/$target" CC="$(zig_compiler $target)" CFLAGS='-O1 -Werror' \
            CPPFLAGS="-isystem $headers -isystem $headers/SDL2" package_cflags= UNCHECKED=1 \
            LIBRARY_LIBS=-Wl,-undefined,dynamic_lookup source-objects "$build/$target/libmote.dylib"
        echo "$target: all of src/ compiles, and libmote links; neither was run."
    done
}

"$2"
