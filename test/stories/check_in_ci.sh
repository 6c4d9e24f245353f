#!/bin/bash
# A team records a baseline, moves its code about, and then adds a hazard.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

expect_findings() { # "FILE:LINE:RULE ..." ARGUMENT...
    local wanted=$1 found
    shift
    expect_status "$([ -n "$wanted" ] && echo 1 || echo 0)" cu2port check --strict --format json "$@" >../report.json
    found=$(jq -r '.findings[] | "\(.file):\(.line):\(.rule)"' ../report.json | xargs)
    [ "$found" = "$wanted" ] || fail "found '$found', not '$wanted'"
}

mkdir -p first/{src,include,vendor}
cd first || exit
echo '{"version": 1, "targets": ["hip"], "flags": ["-Iinclude", "-DLIMIT=0"], "exclude": ["vendor"]}' >cu2port.json
echo 'not CUDA at all' >vendor/broken.cu
echo '__device__ inline bool passes(float x) { return x > LIMIT; }' >include/filter.h
cat >src/count.cu <<'EOF'
#include <filter.h>
__global__ void count(const float *x, int *n) {
    unsigned votes = __ballot_sync(__activemask(), passes(x[threadIdx.x]));
    *n = __popc(votes);
}
EOF
expect_findings 'src/count.cu:3:warp-size' .
cu2port check . >../log # the translation makes it right
expect_no_text warp-size ../log
sed 's/"exclude"/"severities": {"warp-size": "warning"}, &/' cu2port.json >asking.json
expect_status 1 cu2port check --config asking.json . >../log
cu2port check --strict --write-baseline baseline.json . >../log
expect_text '1 in the baseline' ../log
expect_findings '' --baseline baseline.json .
expect_findings '' vendor/broken.cu

# Another checkout folder, another file name, other lines and another layout.
mv ../first ../second
cd ../second || exit
rm src/count.cu
cat >src/votes.cu <<'EOF'
#include <filter.h>

__global__ void count(const float *x, int *n)
{
    // One bit a lane.
    unsigned votes =
        __ballot_sync( __activemask(), passes( x[ threadIdx.x ] ) );
    *n = __popc(votes);
}
EOF
expect_findings '' --baseline baseline.json .

# A second copy of the old fault is new, even when it comes first.
cp src/votes.cu ../votes.cu
{
    sed -n '1,2p; 3,$ {s/count/recount/; p}' ../votes.cu
    tail -n +2 ../votes.cu
} >src/votes.cu
expect_findings 'src/votes.cu:6:warp-size' --baseline baseline.json .
sed -i '5s|//.*|// cu2port: ignore warp-size -- blocks have 32 threads|' src/votes.cu
expect_findings '' --baseline baseline.json .

# A change to a header alone is seen, whatever was cached.
printf '#if __CUDA_ARCH__ >= 700\n#endif\n' >>include/filter.h
expect_findings 'include/filter.h:2:architecture-branch' --baseline baseline.json .
sed -i 's/"exclude"/"severities": {"architecture-branch": "note"}, &/' cu2port.json
cu2port check --strict --baseline baseline.json . >../log
expect_text 'include/filter.h:2:5: note: ' ../log

# Nothing hides a file that does not parse.
echo 'int x = ; // cu2port: ignore parse-error' >src/typo.cu
expect_status 1 cu2port check --strict --write-baseline baseline.json . >../log
expect_findings 'src/typo.cu:1:parse-error' --baseline baseline.json .
