#!/bin/sh
# Installs mote from a git clone, from the tarball and from the .deb, removes the sources, and then
# uses each from another folder. It tests what is committed, and touches only a temporary folder.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
passed=0

build() {
    make -s -j"$(getconf _NPROCESSORS_ONLN)" CFLAGS=-O0 "$@"
}

# check DESCRIPTION COMMAND...
check() {
    description=$1
    shift
    if ! "$@" >"$work/log" 2>&1; then
        cat "$work/log"
        echo "FAILED $description"
        echo "$passed passed, 1 failed"
        exit 1
    fi
    echo "ok     $description"
    passed=$((passed + 1))
}

is_png() {
    [ "$(head -c 4 "$1" | tail -c 3)" = PNG ]
}

is_empty() {
    [ -z "$(find "$1" ! -type d)" ]
}

use() {
    mkdir "$work/user of $1"
    cd "$work/user of $1"
    check "$1: mote new" "$2" new mine
    check "$1: mote play" xvfb-run -a "$2" play mine.ini --quit-after 0.3
    check "$1: mote render" "$2" render fire --time 1 --size 64x64 -o fire.png
    check "$1: the picture is a PNG" is_png fire.png
}

git clone -q "file://$PWD" "$work/clone"
cd "$work/clone"
check "clone: make install" build install PREFIX="$work/from clone"
check "clone: make install with DESTDIR" build install DESTDIR="$work/staged" PREFIX=/opt/mote
check "clone: mote.pc names PREFIX alone" \
    grep -qx prefix=/opt/mote "$work/staged/opt/mote/lib/pkgconfig/mote.pc"
check "clone: make uninstall" build uninstall DESTDIR="$work/staged" PREFIX=/opt/mote
check "clone: no file is left" is_empty "$work/staged"
check "clone: make dist" build dist
check "clone: every output is under build" test -z "$(git status --porcelain)"

mkdir "$work/tarball"
tar -xzf build/mote-*.tar.gz -C "$work/tarball"
cd "$work"/tarball/mote-*
mkdir "$work/only-inih"
cp "$(pkg-config --variable=pcfiledir inih)/inih.pc" "$work/only-inih"
check "tarball: make lib with no SDL" build lib PKG_CONFIG="env PKG_CONFIG_LIBDIR=$work/only-inih pkg-config"
check "tarball: make install" build install PREFIX="$work/from tarball"
check "tarball: make deb" build deb
mv build/mote_*.deb "$work/mote.deb"

cd "$work"
rm -rf clone tarball
dpkg-deb --field mote.deb Depends >depends
for package in libc6 libinih1 libsdl2-2.0-0 libegl1 libgl1 libassimp5; do
    check "deb: depends on $package" grep -qF "$package" depends
done
check "deb: apt can install it" apt-get install --simulate --no-install-recommends ./mote.deb
dpkg-deb --extract mote.deb "from deb"

use clone "$work/from clone/bin/mote"
use tarball "$work/from tarball/bin/mote"
use deb "$work/from deb/usr/bin/mote"
echo "$passed passed, 0 failed"
