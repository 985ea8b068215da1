#!/bin/sh
# Installs what some make goals need and the machine lacks: deps.sh [GOAL...]
# With no goal, that is everything for building and testing.
set -eu

# group, Debian package, and how to see on any system that it is there: a program, a pkg-config
# module (.pc), or "-" if only dpkg can tell.
packages() {
    cat <<'TABLE'
library      make                    make
library      gcc                     cc
library      libc6-dev               -
library      binutils                objcopy
library      pkg-config              pkg-config
library      libinih-dev             inih.pc
program      libsdl2-dev             sdl2.pc
program      python3-glad            glad
program      libstb-dev              -
program      libegl-dev              egl.pc
program      libcglm-dev             cglm.pc
program      libexpat1-dev           expat.pc
program      zlib1g-dev              zlib.pc
program      libfontconfig-dev       fontconfig.pc
program      fonts-dejavu-core       -
program      libgl1                  -
program      libegl1                 -
program      libgl1-mesa-dri         -
cmocka       libcmocka-dev           cmocka.pc
cmocka       locales                 -
video        ffmpeg                  ffmpeg
test         g++                     c++
test         xvfb                    Xvfb
test         xdotool                 xdotool
test         x11-xkb-utils           setxkbmap
test         xauth                   xauth
test         xclip                   xclip
test         imagemagick             identify
test         python3-pil             -
test         groff-base              groff
test         zsh                     zsh
clang        clang                   clang
clang        libclang-rt-dev         -
lint         clang-format            clang-format
lint         clang-tidy              clang-tidy
lint         shellcheck              shellcheck
deb          dpkg-dev                dpkg-shlibdeps
git          git                     git
portability  gcc-mingw-w64-x86-64    x86_64-w64-mingw32-gcc
portability  gcc-aarch64-linux-gnu   aarch64-linux-gnu-gcc
portability  libc6-dev-arm64-cross   -
portability  qemu-user               qemu-aarch64
TABLE
}

groups_of() {
    case $1 in
    clean | dist) ;;
    lib | install-lib) echo library ;;
    test-core | coverage) echo library cmocka ;;
    test-compilers | test-threads) echo library cmocka clang ;;
    test | test-sanitized) echo library program cmocka video test ;;
    test-packages) echo library program deb git test ;;
    lint | tidy | format | warnings) echo library program cmocka clang lint ;;
    fuzz) echo library program clang ;;
    gallery) echo library program video ;;
    deb) echo library program deb ;;
    portability) echo library portability ;;
    *) echo library program ;;
    esac
}

has() {
    command -v "$1" >/dev/null 2>&1
}

is_present() {
    case $2 in
    -) ! has dpkg-query || dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed' ;;
    *.pc) "${PKG_CONFIG:-pkg-config}" --exists "${2%.pc}" 2>/dev/null ;;
    *) has "$2" ;;
    esac
}

find_missing() {
    wanted=$(for goal; do groups_of "$goal"; done | tr ' ' '\n')
    packages | while read -r group package sign; do
        if echo "$wanted" | grep -qx "$group" && ! is_present "$package" "$sign"; then
            printf '%s ' "$package"
        fi
    done
}

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@"
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

[ $# -gt 0 ] || set -- test
missing=$(find_missing "$@")
[ -n "$missing" ] || exit 0

if ! has apt-get; then
    echo "This system has no apt. Install its equivalents of these Debian packages:" >&2
    echo "  $missing" >&2
    exit 1
fi
if [ "$(id -u)" -ne 0 ] && ! has sudo; then
    echo "There is no sudo. Run this as root:" >&2
    echo "  apt-get install $missing" >&2
    exit 1
fi

echo "Installing $missing"
# One unreachable source fails the update, and may not be the one that is needed.
apt_get update || true
# shellcheck disable=SC2086 # one word for each package
apt_get install -y --no-install-recommends $missing
