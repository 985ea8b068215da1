#!/bin/sh
# Cross-compiles libmote for Windows, and runs the golden hashes on aarch64: portability.sh BUILD
set -eu

build=$1
inih=$build/inih-arm64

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

# cross TRIPLET ARGUMENT...
cross() {
    triplet=$1
    shift
    ${MAKE:-make} BUILD="$build/$triplet" CC="$triplet-gcc" AR="$triplet-ar" \
        OBJCOPY="$triplet-objcopy" CFLAGS='-O2 -Werror' CPPFLAGS="-isystem $inih/usr/include" "$@"
}

inih_library=$inih/usr/lib/aarch64-linux-gnu/libinih.a
[ -f "$inih_library" ] || fetch_inih

# No Windows build of inih is at hand, so the link is told to do without its one function. Anything
# else that libmote needs and Windows lacks still fails it. MinGW's own isinf and isfinite trip
# -Wfloat-conversion.
windows=x86_64-w64-mingw32
cross $windows CFLAGS='-O2 -Werror -Wno-float-conversion' \
    LIBRARY_LIBS='-Wl,--defsym=ini_parse_stream=main -pthread' "$build/$windows/golden"
echo "Windows: libmote compiles and links; it was not run."

arm=aarch64-linux-gnu
cross $arm LIBRARY_LIBS="-static $inih_library -pthread -lm" "$build/$arm/golden"
qemu-aarch64 "$build/$arm/golden"
echo "aarch64: the golden hashes hold."
