#!/bin/bash
# Neither a precompiled header nor a kept result changes what a command does.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
export CU2PORT_CACHE=$PWD/cache

count() { find cache -name "$1" | wc -l; }

# With nvcc, <iostream> does not declare std::lcm, which would outbid the program's.
cat >lcm.cu <<'END'
#include <iostream>
using namespace std;
long long lcm(long long a, long long b) { return a * b; }
__global__ void k() {}
int main(int argc, char **) { cout << lcm(100000 * argc, 99999) << endl; }
END
for run in 1 2 3 4; do
    echo "// $run" >>lcm.cu
    expect_output 9999900000 cu2port run -O0 lcm.cu
done
[[ $(count '*.pch') = 1 && $(count '*.gch') = 1 ]] || fail "nothing was precompiled"

# What the same headers do not declare stays undeclared, and the compiler's warnings stay the same.
printf '#include <iostream>\nstd::map<int, int> m;\n' >map.cu
expect_error 1 "no template named 'map'" cu2port translate --to opencl map.cu -o out
printf '#include <iostream>\n#warning mind\nint main() {}\n' >warns.cu
CU2PORT_CACHE=off cu2port cc --to opencl -O0 -c warns.cu 2>&1 | grep -v /tmp/ >expected
cu2port cc --to opencl -O0 -c warns.cu 2>&1 | grep -v /tmp/ | diff expected -

# A macro reaches the headers, from the command line or from above them, and a folder may replace one.
printf '#include <iostream>\n__global__ void k() {}\n' >plain.cu
expect_error 1 '[parse-error]' cu2port translate --to opencl plain.cu -o out -- -Dcout=1
(echo '#define cout 1' && cat plain.cu) >macro.cu
expect_error 1 '[parse-error]' cu2port translate --to opencl macro.cu -o out
mkdir -p own/bits
cu2port translate --quiet --to opencl plain.cu -o out -- -Iown
echo '#error replaced' >own/bits/ios_base.h
expect_error 1 replaced cu2port translate --to opencl plain.cu -o out -- -Iown

# kernel_holds TEXT [FLAG...]: translates value.cu twice, so that the second run may take the first's result.
kernel_holds() {
    for _ in 1 2; do
        rm -rf value
        cu2port translate --quiet --to opencl value.cu -o value -- "${@:2}"
        expect_text "$1" value/value.cl
    done
}

# A header that appears, a variable that names a folder, and a header that changes under its old time stamp.
mkdir first second
cat >value.cu <<'END'
#if __has_include("option.h")
#define VALUE 1111
#elif __has_include(<setting.h>)
#include <setting.h>
#else
#define VALUE 2222
#endif
__global__ void k(int *p) { *p = VALUE; }
END
echo '#define VALUE 3333' >first/setting.h
echo '#define VALUE 4444' >second/setting.h
sleep 1 # a result is kept only when what it read is older than its start
kernel_holds 2222
CPATH=second kernel_holds 4444
CPATH=first kernel_holds 3333
touch -r first/setting.h stamp
echo '#define VALUE 5555' >first/setting.h
touch -r stamp first/setting.h
CPATH=first kernel_holds 5555
touch option.h
kernel_holds 1111
