#!/bin/bash
# Each corpus program runs from AMD's headers at both widths, or says why it does not. A refusal has a place.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

for program in "$SOURCE"/test/corpus/*.cu "$SOURCE"/test/corpus/*/; do
    modes=" $(setting modes "$program") "
    case $(setting 'on hip' "$program") in
    refused)
        expect_status 1 cu2port translate --to hip "$program" -o out 2>errors
        grep -q '\.cu:[0-9]*:[0-9]*: error: ' errors || fail "$program is refused with no place"
        ;;
    'stops at its line')
        has_hipcc wave64-hip5 || continue
        expect_status 1 cu2port run --to hip "$program" >printed 2>&1
        grep -q '\.cu:[0-9]*: the lanes of a warp part here' printed || fail "$program does not name its line"
        ;;
    'undefined in CUDA' | 'needs a later ROCm' | "tests a library of cu2port's") ;;
    *)
        [[ $modes = '  ' || ($modes =~ \ (hip|wave)64\  && $modes =~ \ (hip|wave)32\ ) ]] ||
            fail "$program needs wave64 and wave32 among its modes, or a line '// on hip:'"
        ;;
    esac
done
