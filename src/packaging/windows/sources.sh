#!/bin/sh
# sources.sh FOLDER PACKAGE...  unpacks each of Debian's source packages as FOLDER/PACKAGE. They
# come from the mirrors that the host uses, by lists of apt's own, so the host's stay as they are.
set -eu

sources=$1
shift
work=$sources.partial
rm -rf "$work"
mkdir -p "$work/lists/partial" "$work/no-parts" "$work/unpacked"
cd "$work"

# shellcheck disable=SC2016 # these are apt's variables
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
    sort -u >sources.list
if [ ! -s sources.list ]; then
    echo "apt knows no mirror of Debian; run 'apt-get update'" >&2
    exit 1
fi

source_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Cache="$work" \
        -o Dir::Etc::SourceParts="$work/no-parts" -o Dir::State::Lists="$work/lists" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

source_apt update
source_apt source --only-source --download-only "$@" >/dev/null
for package; do
    dpkg-source -q --no-check --no-copy --extract "$package"_*.dsc "unpacked/$package" >/dev/null
done

mv unpacked "$sources"
rm -rf "$work"
