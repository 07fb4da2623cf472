#!/bin/sh
# packages.sh install PACKAGE...      installs those of the Debian packages that are missing
# packages.sh name TARGET PACKAGE...  only names them: the tools may have come from elsewhere
set -eu

missing() {
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            printf ' %s' "$package"
    done
}

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@"
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
    wanted=$(missing "$@")
    [ -n "$wanted" ] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "make deps needs apt-get; install what your system has for:$wanted" >&2
        exit 1
    fi
    apt_get update
    # shellcheck disable=SC2086 # one word for each package
    apt_get install -y --no-install-recommends $wanted
}

name_packages() {
    target=$1
    shift
    command -v dpkg-query >/dev/null || return 0
    wanted=$(missing "$@")
    [ -z "$wanted" ] ||
        echo "make $target uses these Debian packages, which 'make deps $target' installs:$wanted" >&2
}

action=$1
shift
"${action}_packages" "$@"
