#!/bin/sh
# Runs the README's two commands on bare releases of Debian: distros.sh FOLDER RELEASE...
# It needs root. FOLDER keeps each bare system, its downloads and its log; each run starts from a
# fresh copy. DEBIAN_MIRROR names the mirror, which is otherwise the one that apt uses here.
set -eu

codename() {
    case $1 in
    11) echo bullseye ;;
    12) echo bookworm ;;
    13) echo trixie ;;
    *) echo "$1" ;;
    esac
}

host_mirror() {
    # shellcheck disable=SC2016 # The field is apt's.
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1
}

# bootstrap RELEASE FOLDER
bootstrap() {
    mirror=${DEBIAN_MIRROR:-$(host_mirror)}
    rm -rf "$2.part"
    unshare --mount debootstrap --variant=minbase --include=make "$(codename "$1")" "$2.part" \
        ${mirror:+"$mirror"}
    echo force-unsafe-io >"$2.part/etc/dpkg/dpkg.cfg.d/quick"
    mv "$2.part" "$2"
}

# The mounts and the processes are in namespaces of their own, and so end with the command.
# enter FOLDER COMMAND
enter() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare --mount --pid --fork --kill-child sh -euc '
        mount -t proc proc "$1/root/proc"
        mount --rbind /dev "$1/root/dev"
        mount --bind "$1/packages" "$1/root/var/cache/apt/archives"
        exec chroot "$1/root" env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin \
            sh -c "cd /root/mote && $2"' - "$@"
}

# try RELEASE FOLDER
try() {
    [ -d "$2/bare" ] || bootstrap "$1" "$2/bare"
    rm -rf "$2/root"
    cp -a "$2/bare" "$2/root"
    mkdir -p "$2/root/root/mote" "$2/root/root/shared" "$2/packages/partial"
    cp -R Makefile README.md src effects textures tests docs "$2/root/root/mote"
    if [ -d ../shared/corpus ]; then cp -RL ../shared/corpus "$2/root/root/shared"; fi
    enter "$2" 'make deps run'
    cp "$2/root/root/mote/build/fire.png" "$2"
    enter "$2" 'make deps test'
    rm -rf "$2/root"
}

if [ "$1" = --one ]; then
    try "$2" "$3"
    exit
fi
if [ "$(id -u)" -ne 0 ]; then
    echo "debootstrap and chroot need root: run sudo make distros" >&2
    exit 1
fi

folder=$(mkdir -p "$1" && cd "$1" && pwd)
shift
status=0
for release; do
    place=$folder/debian-$release
    mkdir -p "$place"
    echo "Debian $release: the log is $place/log"
    start=$(date +%s)
    if sh "$0" --one "$release" "$place" >"$place/log" 2>&1 </dev/null; then
        echo "ok     Debian $release: $(tail -n 1 "$place/log"), $(($(date +%s) - start)) s"
    else
        tail -n 40 "$place/log"
        echo "FAILED Debian $release; its system is left in $place/root"
        status=1
    fi
done
exit $status
