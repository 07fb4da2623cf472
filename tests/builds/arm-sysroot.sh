#!/bin/sh
# arm-sysroot.sh FOLDER  unpacks Debian's arm64 builds of our libraries into FOLDER, with links to
# them all in FOLDER/lib. apt is given lists of its own, so the host's packages stay as they are.
set -eu

sysroot=$1
work=$sysroot.partial
rm -rf "$work"
mkdir -p "$work/lists/partial" "$work/root/lib"
cd "$work"
: >status

arm_apt() {
    apt-get -q -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache="$work" \
        -o Dir::State::Lists="$work/lists" -o Dir::State::Status="$work/status" "$@"
}

arm_apt update
arm_apt download libpng-dev libpng16-16 libjpeg62-turbo-dev libjpeg62-turbo libcjson-dev \
    libcjson1 libdeflate-dev libdeflate0 libisal-dev libisal2 libexpat1-dev libexpat1 zlib1g-dev \
    zlib1g libgif-dev libgif7 libwebp-dev libwebp7 libwebpdemux2
# The name of OpenEXR's run-time package changes with its version.
arm_apt download libopenexr-dev libimath-dev '?name(^libopenexr-[0-9-]+$)'
for package in *.deb; do
    dpkg-deb --extract "$package" root
done

# Some of the packages' links are absolute, and would lead out of the sysroot.
find root -lname '/*' | while read -r link; do
    ln -sfr "root$(readlink "$link")" "$link"
done
ln -sfr root/usr/lib/aarch64-linux-gnu/* root/lib/aarch64-linux-gnu/* root/lib/

mv root "$sysroot"
rm -rf "$work"
