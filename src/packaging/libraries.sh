#!/bin/sh
# libraries.sh LIBRARY:PACKAGE...  fails, naming each library that pkg-config does not find
set -eu

status=0
lacks() {
    echo "$1 is missing; install it (Debian: $2), or run 'make deps'" >&2
    status=1
}

if $PKG_CONFIG --version >/dev/null 2>&1; then
    for pair; do
        $PKG_CONFIG --exists "${pair%:*}" || lacks "${pair%:*}" "${pair#*:}"
    done
else
    lacks "$PKG_CONFIG" pkg-config
fi
exit $status
