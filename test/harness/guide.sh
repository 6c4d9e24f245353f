#!/bin/bash
# guide.sh PAGE.md: plays the page's marked blocks in order, beside a copy of examples/. A block is marked by
# the line before its fence: "<!-- run -->" for commands, or "<!-- file: NAME -->" for a file's text.
cp -R "$SOURCE/examples" .
export CMAKE_PREFIX_PATH=$BUILD PKG_CONFIG_PATH=$BUILD/lib/pkgconfig
awk '
    /^<!-- run -->$/    { opening = "set -x"; closing = "{ set +x; } 2>/dev/null" }
    /^<!-- file: /      { opening = "mkdir -p $(dirname " $3 "); cat >" $3 " <<\"END_OF_BLOCK\""; closing = "END_OF_BLOCK" }
    /^```/ && inside    { print closing; inside = 0; opening = ""; next }
    /^```/ && opening   { print opening; inside = 1; next }
    inside
' "$1" >.guide.sh
bash -eu .guide.sh
