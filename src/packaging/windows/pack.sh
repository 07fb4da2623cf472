#!/bin/sh
# pack.sh HOST BUILD RELEASE  packs what `make windows` has built as BUILD/RELEASE-windows.zip
set -eu

host=$1 build=$2 release=$3
folder=$build/$release
rm -rf "$folder" "$folder-windows.zip"
mkdir -p "$folder/manual" "$folder/licences" "$folder/presets" "$folder/samples"

for program in celbake celbake-tune; do
    "$host-strip" -o "$folder/$program.exe" "$build/$program.exe"
done
for page in man/*.[15]; do
    mandoc -Thtml -I os=Windows -O 'man=%N.%S.html,toc' "$page" >"$folder/manual/${page#man/}.html"
done
cp presets/*.json "$folder/presets"
cp samples/hero*.png samples/walk* "$folder/samples"
sed "s/@RELEASE@/$release/" src/packaging/windows/README.txt >"$folder/README.txt"

# Debian's copyright files name the commonest licences, and leave their text to these.
cp LICENSE "$folder/licences/celbake.txt"
for licence in Apache-2.0 GPL-3 LGPL-2.1; do
    cp "/usr/share/common-licenses/$licence" "$folder/licences/$licence.txt"
done
cp /usr/share/doc/mingw-w64-common/copyright "$folder/licences/mingw-w64.txt"
cp /usr/share/doc/gcc-mingw-w64-base/copyright "$folder/licences/gcc-runtime.txt"
for source in "$build"/sources/*; do
    cp "$source/debian/copyright" "$folder/licences/${source##*/}.txt"
    sed -n '1s/ *\(([^)]*)\).*/ \1/p' "$source/debian/changelog" >>"$folder/README.txt"
done

cd "$build"
zip -q -r -X "$release-windows.zip" "$release"
