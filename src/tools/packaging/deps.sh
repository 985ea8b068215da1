#!/bin/sh
# Finds what some make goals need and the machine lacks, from the table in dependencies.txt.
#   deps.sh install [GOAL...]        installs it; with no goal, all for building and testing
#   deps.sh check FOLDER [GOAL...]   names it and fails. FOLDER remembers the groups that passed
#   deps.sh has GROUP                says nothing, and fails if any of a group is missing or too old
# shellcheck disable=SC2086 # lists of words and commands with flags are meant to be split
set -eu

table=$(dirname "$0")/dependencies.txt
CC=${CC:-cc}
PKG_CONFIG=${PKG_CONFIG:-pkg-config}

has() {
    command -v "$1" >/dev/null 2>&1
}

# ---- What is wanted ------------------------------------------------------------------------------

if [ "$(uname -s)" = Darwin ]; then
    library=library program="library drawing program" tests=cmocka
    managers=brew
else
    library="library elf" program="library elf drawing program mesa" tests="cmocka video test"
    managers="apt-get dnf pacman brew"
fi

# Assimp is installed with the rest, but a build goes ahead without it unless ASSIMP is yes.
case ${ASSIMP:-} in
yes) program="$program models" insisted=models optional= ;;
no) insisted='' optional= ;;
*) insisted='' optional=models ;;
esac

groups_of() {
    case $1 in
    clean | dist | uninstall) ;;
    lib | install-lib | golden | */golden | */libmote.*) echo $library ;;
    lib-gl | install-lib-gl | */libmote_gl.*) echo $library drawing $insisted ;;
    test-core | coverage | */tests/core/*) echo $library cmocka ;;
    test-compilers | test-threads) echo $library cmocka clang ;;
    test | test-sanitized) echo $program $tests ;;
    test-packages) echo $program models deb git test ;;
    format) echo format ;;
    lint | tidy | warnings) echo $program models cmocka clang format lint ;;
    fuzz) echo $program clang fuzz ;;
    gallery) echo $program video ;;
    vscode | test-vscode) echo $program node ;;
    deb) echo $program deb ;;
    portability) echo $program models windows arm macos ;;
    portability-windows) echo $library windows ;;
    portability-arm) echo $library arm ;;
    portability-macos) echo $program models macos ;;
    distros) echo distros ;;
    *) echo $program ;;
    esac
}

# ---- The package manager -------------------------------------------------------------------------

for manager in $managers none; do
    if has $manager; then break; fi
done
case $manager in
apt-get) column=3 installer="apt-get install" ;;
dnf) column=4 installer="dnf install" ;;
pacman) column=5 installer="pacman -S --needed" ;;
brew) column=6 installer="brew install" ;;
*) column=7 installer= ;;
esac
if [ $manager = brew ] || [ "$(id -u)" -eq 0 ]; then sudo=; else sudo=sudo; fi

is_installed() {
    case $manager in
    apt-get) dpkg-query -W -f '${Status}' "$1" | grep -q 'ok installed' ;;
    dnf) rpm -q "$1" ;;
    pacman) pacman -Q "$1" ;;
    esac >/dev/null 2>&1
}

install_packages() {
    case $manager in
    apt-get)
        apt="$sudo env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300"
        # One unreachable source fails the update, and may not be the one that is needed.
        $apt update || true
        $apt install -y --no-install-recommends "$@"
        ;;
    dnf) $sudo $installer -y "$@" ;;
    pacman) $sudo $installer --noconfirm "$@" ;;
    brew) $installer "$@" ;;
    esac
}

# ---- What is lacking -----------------------------------------------------------------------------

compile() {
    $CC ${CPPFLAGS:-} -std=c11 -xc "$@" - 2>/dev/null
}

# The kernels need vector conversions, which came with GCC 9.
compiler_works() {
    compile -c -o /dev/null <<'C'
#include <stdatomic.h>
#include <stdio.h>
typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
_Static_assert(sizeof __builtin_convertvector((Ints){0}, Floats) == 16, "");
C
}

# Prints the version of a module or a header, and fails if there is none. stb's headers give theirs
# only in the comment that opens them.
version_of() {
    case $1 in
    *.pc) $PKG_CONFIG --exists "${1%.pc}" 2>/dev/null && $PKG_CONFIG --modversion "${1%.pc}" ;;
    *.h)
        path=$(echo "#include <$1>" | compile -E | sed -n "s|^# 1 \"\(.*$1\)\".*|\1|p")
        [ -n "$path" ] && sed -n '1s/.* v\([0-9.]*\).*/\1/p' "$path"
        ;;
    esac
}

is_older() {
    [ "$(printf '%s\n' "$1" "$2" | sort -t . -k 1,1n -k 2,2n -k 3,3n | head -n 1)" != "$2" ]
}

library_complaint() {
    file=${1%>=*}
    wanted=${file%.pc}
    [ "$file" = "$1" ] || wanted="$wanted ${1#*>=} or later"
    if ! version=$(version_of "$file"); then
        echo "$wanted"
    elif [ "$file" != "$1" ] && is_older "$version" "${1#*>=}"; then
        echo "$wanted (this is $version)"
    fi
}

# Says what is lacking for a sign and its packages, or nothing. "?" is for a thing that may be
# lacking, but cannot be looked for until the compiler or pkg-config is there.
complaint() {
    case $1 in
    -) [ "$mode" != install ] || [ "$2" = - ] || is_installed "$2" || echo "$2" ;;
    compiler) compiler_works || echo "a C compiler: GCC 9 or later, or Clang (CC is $CC)" ;;
    pkg-config) $PKG_CONFIG --version >/dev/null 2>&1 || echo pkg-config ;;
    # Debian's glad 1 needs this, and does not depend on it.
    pkg_resources) if glad --help 2>&1 | grep -q "'$1'"; then echo "Python's $1, for glad"; fi ;;
    *.pc*) if $PKG_CONFIG --version >/dev/null 2>&1; then library_complaint "$1"; else echo '?'; fi ;;
    *.h*) if compiler_works; then library_complaint "$1"; else echo '?'; fi ;;
    *) has "$1" || echo "$1" ;;
    esac
}

# What to do about a thing that the package manager has no package for.
advice() {
    case $1:$managers in
    compiler:brew) echo "run: xcode-select --install" ;;
    glad:*) echo "run: pipx install glad2" ;;
    stb/*) echo "clone https://github.com/nothings/stb to DIR/stb, and give make CPPFLAGS='-isystem DIR'" ;;
    cglm*) echo "install it from Arch's AUR, or from https://github.com/recp/cglm" ;;
    zig:*) echo "put it on the PATH, from https://ziglang.org" ;;
    *) echo "install it with its headers, as your system does" ;;
    esac
}

# Sets `report` to a line for each thing that the groups lack, and `packages` to what supplies them.
survey() {
    report='' packages=''
    while read -r sign its_packages; do
        [ -n "$sign" ] || continue
        lack=$(complaint "$sign" "$its_packages" </dev/null)
        [ -n "$lack" ] || continue
        [ "$its_packages" = - ] || packages="$packages $(echo "$its_packages" | tr , ' ')"
        [ "$lack" != '?' ] || continue
        [ "$its_packages" != - ] || lack="$lack; $(advice "$sign")"
        report="$report
  $lack"
    done <<ROWS
$(awk -v groups=" $groups " -v column=$column \
        'NF && index(groups, " " $1 " ") { print $2, (NF < column ? "-" : $column) }' "$table")
ROWS
}

fail() {
    printf '%s\n' "mote needs what this machine lacks:$report" "$@" >&2
    exit 1
}

# ---- The commands --------------------------------------------------------------------------------

# A group is checked once for each build, so that `sudo make install` needs none of the user's paths.
check() {
    groups=$(for group in $groups; do
        [ -n "$(find "$1/$group" -newer "$table" 2>/dev/null)" ] || printf '%s ' $group
    done)
    [ -n "$groups" ] || return 0
    survey
    [ -z "$packages" ] || fail "\`make deps $2\` installs the packages, or run:" \
        "  ${sudo:+sudo }$installer$packages"
    [ -z "$report" ] || fail
    mkdir -p "$1" && (cd "$1" && touch $groups)
}

# One package can show the lack of another, so this goes on until there is none left to try.
install() {
    tried=' '
    while survey; do
        untried=$(for package in $packages; do
            case $tried in *" $package "*) ;; *) printf ' %s' $package ;; esac
        done)
        [ -n "$untried" ] || break
        [ -z "$sudo" ] || has sudo || fail "There is no sudo. Run this as root:" "  $installer$untried"
        echo "Installing$untried"
        install_packages $untried
        tried="$tried$untried "
    done
    [ -z "$packages" ] || fail "This system's packages did not supply that:$packages"
    [ -z "$report" ] || fail
}

# This has a call of its own, so that a system without the packages still gets all the others.
install_optional() {
    case " $groups" in *" drawing "*) groups=$optional ;; *) return 0 ;; esac
    survey
    if [ -n "$packages" ] && { [ -z "$sudo" ] || has sudo; }; then
        echo "Installing$packages"
        install_packages $packages || true
        survey
    fi
    [ -z "$report" ] || echo "mote will read no model files, as this machine lacks:$report" >&2
}

groups_of_goals() {
    for goal; do groups_of "$goal"; done | tr ' ' '\n' | sort -u | tr '\n' ' '
}

mode=$1
shift
case $mode in
check)
    folder=$1
    shift
    [ $# -gt 0 ] || set -- all
    groups=$(groups_of_goals "$@")
    check "$folder" "$*"
    ;;
install)
    [ $# -gt 0 ] || set -- test
    groups=$(groups_of_goals "$@")
    install
    install_optional
    ;;
has)
    groups=$1
    survey
    [ -z "$report$packages" ]
    ;;
esac
