#!/bin/sh
# library.sh HOST SOURCES PREFIX PACKAGE  cross-builds what celbake uses of the library in
# SOURCES/PACKAGE, as PREFIX/lib/PACKAGE.a with its headers in PREFIX/include.
#
# Most are a list of C files, and are compiled as that: their own builds would add tools, tests
# and, for OpenEXR, a C++ compiler.
set -eu

host=$1 sources=$2 prefix=$3 package=$4
from=$sources/$package
include=$prefix/include
archive=$prefix/lib/$package.a
work=$prefix/work/$package
unset MAKEFLAGS CFLAGS CPPFLAGS LDFLAGS

# gcc does not align the stack of 64-bit Windows for the AVX registers that it spills.
flags='-O2 -DNDEBUG -ffunction-sections -Wa,-muse-unaligned-vector-move'

compile() {
    # shellcheck disable=SC2086 # one word for each flag
    "$host-gcc" $flags -w -I. -I"$include" -c "$@"
}

headers() {
    folder=$include/$1
    shift
    mkdir -p "$folder"
    cp "$@" "$folder"
}

# Fills in a header's template as CMake would, with every option off but those given as NAME=VALUE.
configure_header() {
    template=$1
    shift
    script=
    for pair; do
        script="$script s|@${pair%%=*}@|${pair#*=}|g; s|^#cmakedefine ${pair%%=*}\\b|#define ${pair%%=*}|;"
    done
    sed "$script /^#cmakedefine/d; s/@[A-Za-z_]*@/0/g" "$template"
}

# The upstream version, as NAME_MAJOR=1 NAME_MINOR=2 NAME_PATCH=3.
version_of() {
    sed -n "1s/.*(\([0-9]*\)\.\([0-9]*\)\.\([0-9]*\).*/$2_MAJOR=\1 $2_MINOR=\2 $2_PATCH=\3/p" \
        "$sources/$1/debian/changelog"
}

build_zlib() {
    headers . "$from/zlib.h" "$from/zconf.h"
    compile "$from"/adler32.c "$from"/crc32.c "$from"/*compr*.c "$from"/deflate.c "$from"/inf*.c \
        "$from"/trees.c "$from"/zutil.c
}

build_libpng() {
    cp "$from/scripts/pnglibconf.h.prebuilt" pnglibconf.h
    headers . "$from/png.h" "$from/pngconf.h" pnglibconf.h
    compile "$from"/png.c "$from"/png[egmprsw]*.c "$from"/pngtrans.c
}

build_libjpeg_turbo() {
    cmake "$from" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
        -DCMAKE_C_COMPILER="$host-gcc" -DCMAKE_C_FLAGS_RELEASE="$flags" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DREQUIRE_SIMD=ON
    make jpeg-static
    headers . jconfig.h "$from/jpeglib.h" "$from/jmorecfg.h" "$from/jerror.h"
    cp libjpeg.a "$archive"
}

build_cjson() {
    headers . "$from/cJSON.h"
    compile -DCJSON_HIDE_SYMBOLS "$from/cJSON.c"
}

build_libdeflate() {
    headers . "$from/libdeflate.h"
    compile -I"$from" "$from"/lib/*.c
    compile -I"$from" "$from/lib/x86/cpu_features.c"
}

build_libisal() {
    make -C "$from" -f Makefile.unx arch=mingw CC="$host-gcc" units='crc igzip' O="$work" \
        lib_name="$work/isal.a" lib
    make -C "$from" -f Makefile.unx isa-l.h
    headers . "$from/isa-l.h"
    headers isa-l "$from"/include/*.h
    cp isal.a "$archive"
}

build_expat() {
    headers . "$from/expat/lib/expat.h" "$from/expat/lib/expat_external.h"
    configure_header "$from/expat/expat_config.h.cmake" BYTEORDER=1234 >expat_config.h
    compile -DXML_STATIC -DXML_DTD=1 -DXML_GE=1 -DXML_NS=1 -DXML_CONTEXT_BYTES=1024 \
        "$from"/expat/lib/xmlparse.c "$from"/expat/lib/xmlrole.c "$from"/expat/lib/xmltok.c
}

build_giflib() {
    headers . "$from/gif_lib.h"
    compile "$from"/?gif_lib.c "$from"/gif_err.c "$from"/gif_hash.c "$from"/gifalloc.c \
        "$from"/openbsd-reallocarray.c
}

build_libwebp() {
    headers webp "$from"/src/webp/*.h
    for part in src/dec src/demux src/dsp src/enc src/utils sharpyuv; do
        # Those for other processors would compile to nothing.
        find "$from/$part" -name '*.c' ! -name '*_mips*' ! -name '*_msa.c' ! -name '*_neon.c' |
            while read -r file; do compile -I"$from" "$file"; done
    done
}

# shellcheck disable=SC2046 # one word for each part of a version
build_openexr() {
    core=$from/src/lib/OpenEXRCore
    configure_header "$sources/imath/config/ImathConfig.h.in" \
        $(version_of imath Imath_VERSION) >ImathConfig.h
    configure_header "$from/cmake/OpenEXRConfig.h.in" \
        $(version_of openexr OpenEXR_VERSION) >OpenEXRConfig.h
    configure_header "$from/cmake/IlmThreadConfig.h.in" >IlmThreadConfig.h
    sed -i 's/^#define ILMTHREAD_THREADING_ENABLED.*//; $a #define ILMTHREAD_THREADING_ENABLED 1' \
        IlmThreadConfig.h
    : >OpenEXRConfigInternal.h
    headers . OpenEXRConfig.h "$core"/openexr*.h
    compile -I"$sources/imath/src/Imath" "$core"/*.c
}

build_libmicrohttpd() {
    "$from/configure" --host="${host}" CFLAGS="$flags" --disable-shared --disable-https \
        --disable-doc --disable-examples --disable-curl --disable-bauth --disable-dauth \
        --disable-httpupgrade --disable-postprocessor --disable-dependency-tracking
    make -C src/microhttpd libmicrohttpd.la
    headers . "$from/src/include/microhttpd.h"
    cp src/microhttpd/.libs/libmicrohttpd.a "$archive"
}

rm -rf "$work" "$archive"
mkdir -p "$work" "$prefix/lib"
cd "$work"
exec 3>&2 >log 2>&1
trap '[ $? -eq 0 ] || tail -n 40 "$work/log" >&3' EXIT
"build_$(echo "$package" | sed 's/[0-9.]*$//; s/-/_/g')"
[ -e "$archive" ] || "$host-ar" rcs "$archive" ./*.o
