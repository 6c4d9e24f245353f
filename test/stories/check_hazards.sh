#!/bin/bash
# Each file in test/hazards marks the lines that must be reported, and those that may be.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

marked() {
    grep -nE "// ($1)( |\$)" "$2" | cut -d: -f1 | sort || true
}

for file in "$SOURCE"/test/hazards/*.cu; do
    expect_status 1 cu2port check --strict --to hip --format json "$file" >report.json
    jq '.findings[] | select(.severity != "note") | .line' report.json | sort -u >reported
    missed=$(marked HAZARD "$file" | comm -23 - reported | xargs)
    [ -z "$missed" ] || fail "$file: nothing is reported at $missed"
    false=$(marked 'HAZARD|EITHER' "$file" | comm -13 - reported | xargs)
    [ -z "$false" ] || fail "$file: false findings at $false"
done
