#!/bin/sh
# libraries.sh LIBRARY:PACKAGE...  fails, naming each library or header that is not found
set -eu

status=0
lacks() {
    echo "$1 is missing; install it (Debian: $2), or run 'make deps'" >&2
    status=1
}

is_there() {
    case $1 in
    *.h) echo "#include <$1>" | $PREPROCESS -x c - >/dev/null 2>&1 ;;
    *) $PKG_CONFIG --exists "$1" ;;
    esac
}

if $PKG_CONFIG --version >/dev/null 2>&1; then
    for pair; do
        is_there "${pair%:*}" || lacks "${pair%:*}" "${pair#*:}"
    done
else
    lacks "$PKG_CONFIG" pkg-config
fi
exit $status
