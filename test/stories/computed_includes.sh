#!/bin/bash
# A header that only a macro names is translated too, and is listed in the depfile.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
mkdir include
echo 'static cudaStream_t first;' >include/chosen.h
echo 'static cudaEvent_t second;' >beside.h
cat >main.cu <<'END'
#define QUOTED(name) #name
#define HEADER(stem) QUOTED(stem.h)
#include CHOICE
#include HEADER(beside)
int main() { return first || second; }
END
flags=(-Iinclude '-DCHOICE=<chosen.h>')

cu2port translate --quiet --to hip main.cu -o out -- "${flags[@]}"
expect_text hipStream_t out/include/chosen.h
expect_text hipEvent_t out/beside.h
cu2port cc --to hip -M "${flags[@]}" main.cu >rule
expect_text include/chosen.h rule

command -v hipcc >/dev/null || exit 0
cu2port cc --to hip -c "${flags[@]}" main.cu
