#!/bin/sh
# macos-headers.sh FOLDER PACKAGE...  links the headers of Debian's library packages, and of no
# other, into FOLDER as if that were Homebrew's prefix
set -eu

prefix=$1
shift
rm -rf "$prefix"
mkdir -p "$prefix/include" "$prefix/opt/libomp/include"

# Where pkg-config would name a folder, its headers go to the top.
dpkg-query -L "$@" libimath-dev libjpeg62-turbo-dev | grep '^/usr/include/.*\.h$' |
    while read -r header; do
        name=$(echo "$header" | sed -E 's,^/usr/include/(cjson/|OpenEXR/|Imath/|[^/]*-linux-gnu/)?,,')
        mkdir -p "$prefix/include/$(dirname "$name")"
        ln -sf "$header" "$prefix/include/$name"
    done
ln -s "$(find /usr/lib/llvm-* -name omp.h | head -n 1)" "$prefix/opt/libomp/include"
