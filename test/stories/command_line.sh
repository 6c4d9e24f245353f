#!/bin/bash
# Help, the version, doctor, and wrong calls.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cu2port --version | grep -qE '^cu2port [0-9]+\.[0-9]+\.[0-9]+$'
cu2port --help >help
for command in translate run cc doctor; do
    expect_text "  $command " help
    cu2port "$command" --help >usage
    expect_text "Usage: cu2port $command" usage
    expect_output "$(cat usage)" cu2port help "$command"
done
cu2port cc --version | grep -q 'release 12'

cu2port doctor >report
expect_text 'device 0' report
mkdir no-vendors
OCL_ICD_VENDORS=$PWD/no-vendors CU2PORT_HIPCC=absent expect_status 2 cu2port doctor >report
expect_text 'pocl-opencl-icd' report
expect_text "no 'absent'" report

echo 'int main() {}' >a.cu
echo notes >no-vendors/notes.txt
expect_error 2 'Usage:' cu2port
expect_error 2 "unknown command 'port'" cu2port port
expect_error 2 'name the target' cu2port translate a.cu
expect_error 2 "takes hip|opencl, not 'metal'" cu2port translate --to metal a.cu
expect_error 2 "go after '--'" cu2port translate --to hip -DN=1 a.cu
expect_error 2 'give one of' cu2port translate --to opencl a.cu
expect_error 2 'give one of' cu2port translate --to hip --diff --in-place a.cu
expect_error 2 '-j takes a number' cu2port translate --to hip -j 0 a.cu
expect_error 2 "cannot read 'absent.cu'" cu2port translate --to hip absent.cu
expect_error 2 'no CUDA, C or C++ source' cu2port translate --to hip no-vendors -o out
expect_error 2 "unknown compiler flag '--frobnicate'" cu2port translate --to hip a.cu -o out -- --frobnicate
expect_error 2 'no source file' cu2port run
expect_error 2 'overwrite one of the inputs' cu2port cc --to opencl a.cu -o ./a.cu
CU2PORT_CXX=absent expect_error 2 "cannot start 'absent'" cu2port run a.cu

# A compiler may be a command of several words. The third run is the first with a precompiled header.
printf '#ifndef ANSWER\n#define ANSWER 0\n#endif\nint main() { return ANSWER - 42; }\n' >answer.cu
for _ in 1 2 3; do CU2PORT_CXX='env c++ -DANSWER=42' cu2port run -O0 answer.cu; done
printf '#!/bin/sh\nexec c++ -DANSWER=42 "$@"\n' >'my compiler'
chmod +x 'my compiler'
CU2PORT_CXX='./my compiler' cu2port run -O0 answer.cu

# Bad input is located, on both targets, and leaves no output.
printf '__global__ void k() {\n    int a = ;\n}\n' >syntax.cu
printf '#include "absent.h"\n' >header.cu
expect_error 1 'syntax.cu:2:13: error: expected expression [parse-error]' cu2port translate --to opencl syntax.cu -o out
expect_error 1 "header.cu:1:10: error: 'absent.h' file not found" cu2port translate --to opencl header.cu -o out
expect_error 1 'syntax.cu:2:13' cu2port cc --to opencl -c syntax.cu
[[ ! -e out && ! -e syntax.o ]] || fail "a failed run left output"

printf '#include <cuda_runtime.h>\nvoid share(void *p) { cudaIpcCloseMemHandle(p); }\n' >host.c
expect_error 1 "host.c:2:23: error: 'cudaIpcCloseMemHandle' is not supported" cu2port translate --to opencl host.c -o host

expect_error 1 $'\033[' cu2port run --color=always syntax.cu
script -qec 'TERM=xterm cu2port run syntax.cu' coloured >/dev/null || true
script -qec 'TERM=xterm NO_COLOR=1 cu2port run syntax.cu' plain >/dev/null || true
expect_text $'\033[1;31m' coloured
expect_no_text $'\033[1' plain
