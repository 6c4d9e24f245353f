#!/bin/bash
# What 0.1.0 stored still opens. That version wrote the fixture's baseline, report and port.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture stored_by_0.1.0 old
cd old

# The project file's target, flags, exclusions and severities hold, and findings keep their fingerprints.
expect_status 1 cu2port check --strict --format json src >now.json
expect_output '["hip"]' jq -c .targets now.json
for rule in inline-ptx divergent-barrier; do
    finding=".findings[] | select(.rule == \"$rule\") | {file, line, column, fingerprint, targets}"
    expect_output "$(jq "$finding" report.json)" jq "$finding" now.json
done
expect_output error jq -r '.findings[] | select(.rule == "divergent-barrier") | .severity' now.json
# shellcheck disable=SC2016 # jq expands it
expect_output '[]' jq -c --slurpfile now now.json '[., .findings[0] | keys[]] - [$now[0] | ., .findings[0] | keys[]]' report.json
for strictness in --quiet --strict; do
    cu2port check $strictness --baseline baseline.json src >accepted
done
expect_text 'nothing new' accepted

# A port has no manifest. The step in CHANGELOG.md takes it over, and loses no edit.
fixture one_kernel in
echo '// HAND-EDIT' >>port/p.cl
expect_error 2 'If cu2port 0.1.0 wrote it, use --conflicts=replace' cu2port translate --to opencl in -o port
cu2port translate -q --to opencl in -o port --conflicts=replace 2>/dev/null
expect_text HAND-EDIT port/.cu2port/replaced/1/p.cl
cu2port translate -q --to opencl in -o fresh
diff -r -x .cu2port fresh port

# An object of `cc -dc` that waits for device code of another holds only this recipe.
echo '__device__ int seven() { return 7; }' >b.cu
cat >a.cu <<'END'
__device__ int seven();
__global__ void k(int *p) { *p = seven(); }
int main() { int *d, h = 0; cudaMalloc(&d, 4); k<<<1, 1>>>(d); cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost); return h != 7; }
END
printf 'const char recipe[] = "\\037cu2port relocatable unit 1w\\037%s\\037%s\\037-dc\\037a.cu";\n' "$PWD/a.cu" "$PWD" |
    cc -c -x c - -o a.o
cu2port cc --to opencl -rdc=true a.o b.cu -o linked
./linked
