#!/bin/sh
# wine.sh FOLDER NATIVE COMMAND...  runs COMMAND with CELBAKE set to a script that starts
# FOLDER/celbake.exe under Wine, and CELBAKE_NATIVE to NATIVE. Wine's files go beside FOLDER.
set -eu

folder=$1
CELBAKE_NATIVE=$2
shift 2
wine=$(command -v wine)
home=$(dirname "$folder")/wine
CELBAKE=$home/bin/celbake
CELBAKE_EXE=$folder/celbake.exe
WINEPREFIX=$home/prefix
export CELBAKE CELBAKE_EXE CELBAKE_NATIVE WINEPREFIX PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=tests
# No messages of Wine's own, no offer to download .NET or a browser, and no window.
export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY

# Some tests give the program no environment. Those of the tuner signal one process, where a
# console's Ctrl-C reaches all, so celbake.exe must not stand between.
mkdir -p "$home/bin" "$WINEPREFIX"
cat >"$CELBAKE" <<END
#!/bin/sh
export WINEPREFIX='$WINEPREFIX' WINEDEBUG=-all LC_ALL=C.UTF-8
[ "\${1-}" != tune ] || { shift; exec $wine '$folder/celbake-tune.exe' "\$@"; }
exec $wine '$CELBAKE_EXE' "\$@"
END
chmod +x "$CELBAKE"

# Wine's services must not start from a test, whose pipes they would keep open.
wineserver --kill || true # that of a run that was interrupted
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot </dev/null >/dev/null 2>&1
"$@"
