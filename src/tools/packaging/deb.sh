#!/bin/sh
# Packs what is installed under FOLDER/debian/mote as a Debian package: deb.sh FOLDER VERSION OUT
# The maintainer comes from DEBFULLNAME and DEBEMAIL, as with Debian's own tools.
set -eu

out=$(cd "$3" && pwd)
version=$2
architecture=$(dpkg --print-architecture)
cd "$1"
root=debian/mote
umask 022

strip --strip-unneeded $root/usr/bin/mote $root/usr/lib/libmote*.so.*.*
strip --strip-debug $root/usr/lib/libmote*.a
gzip -9n $root/usr/share/man/man1/mote.1
mv $root/usr/share/zsh/site-functions $root/usr/share/zsh/vendor-completions

mkdir $root/DEBIAN
printf '%s 0 mote (>= %s)\n' libmote "$version" libmote_gl "$version" >$root/DEBIAN/shlibs
echo 'activate-noawait ldconfig' >$root/DEBIAN/triggers
(cd $root && find usr -type f -exec md5sum {} + | sort -k 2) >$root/DEBIAN/md5sums

printf 'Source: mote\n\nPackage: mote\nArchitecture: any\n' >debian/control
linked=$(dpkg-shlibdeps -O $root/usr/bin/mote $root/usr/lib/libmote*.so.*.*)

# SDL opens the OpenGL libraries at run time, so dpkg-shlibdeps cannot see them.
cat >$root/DEBIAN/control <<CONTROL
Package: mote
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The mote project}${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $(du -sk $root/usr | cut -f 1)
Depends: ${linked#shlibs:Depends=}, libgl1, libgl1-mesa-dri
Recommends: ffmpeg, fonts-dejavu-core
Suggests: libinih-dev
Section: graphics
Priority: optional
Description: player and library for particle effects written as text
 mote plays an effect that is written as a short .ini file, and shows each
 save at once. It exports sprite sheets and video, and libmote runs the same
 file inside a game.
CONTROL
find $root -type d -exec chmod 755 {} +
dpkg-deb --root-owner-group --build $root "$out/mote_${version}_$architecture.deb"
