#!/bin/bash
# A file gives the same result however it was saved, and keeps the bytes that need no change.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
mkdir clean saved
cat >clean/unit.cu <<'END'
// NOTE
#define LAUNCH(kernel, out) \
    kernel<<<1, 1>>>(out)
static const char *text = R"x(cudaFree(")x";
static __global__ void store(int *out) { // NOTE
    *out += 21;
}
int FUNCTION() {
    int value = 0, *out;
    cudaMalloc(&out, sizeof value);
    cudaMemset(out, 0, sizeof value);
    store<<<1, 1>>>(out);
    LAUNCH(store, out);
    cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
    return value == 42 && text[0] == 'c';
}
END

# In Shift-JIS and GBK, the second byte of a character may be a backslash or a brace.
declare -A variants=(
    [crlf]='s/\n/\r\n/g'
    [cr]='s/\n/\r/g'
    [mixed]='s/;\n/;\r\n/g'
    [mark]='s/^/\xef\xbb\xbf/'
    [unended]='s/\n$//'
    [latin1]='s/NOTE/caf\xe9 \xa9/g'
    [shift_jis]='s/NOTE/\x95\x5c\x8e\xa6\x83\x7b/g'
    [gbk]='s/NOTE/\xd6\xd0\xce\xc4\x81\x7d/g'
    [nul]='s/NOTE/a\x00b/g; s/    \*out +=/    \/\/ each\x00\n&/'
    [utf8]='s/store/st\xc3\xb6re/g'
    [spliced]='s/(&out/(\\\n\&out/'
    [tabs]='s/    /\t/g; s/int FUNCTION/\x0c&/'
)
cu2port translate --quiet --to hip clean/unit.cu >clean.hip
added='s/\(hip_runtime.h>\)[\r\n]*/\1/' # how the line that cu2port adds ends is not compared
for name in "${!variants[@]}"; do
    sed -z "${variants[$name]}; s/FUNCTION/$name/" clean/unit.cu >"saved/$name.cu"
    cu2port translate --quiet --to hip "saved/$name.cu" >actual
    sed -z "${variants[$name]}; s/FUNCTION/$name/" clean.hip >expected
    cmp <(sed -z "$added" expected) <(sed -z "$added" actual) || fail "$name differs for HIP"
done
sed 's/<<</<< </; s/>>>/>> >/; s/FUNCTION/spaced/' clean/unit.cu >saved/spaced.cu
cu2port translate --quiet --to hip saved/spaced.cu | grep -q 'store *<<< *1, 1 *>>>'
: >saved/empty.cu

# To spare the compilers, one unit holds several variants.
mkdir program
{
    echo '#include <stdio.h>'
    for name in "${!variants[@]}" spaced empty; do
        printf 'namespace in_%s {\n#include "../saved/%s.cu"\n}\n#undef LAUNCH\n' "$name" "$name"
    done
    echo 'int main() {'
    for name in "${!variants[@]}" spaced; do echo "if (!in_$name::$name()) puts(\"FAIL $name\");"; done
    echo 'puts("PASS"); }'
} >program/main.cu
expect_pass cu2port run -O0 program/main.cu saved/mark.cu saved/empty.cu

iconv -f UTF-8 -t UTF-16 clean/unit.cu >marked.cu
iconv -f UTF-8 -t UTF-16BE clean/unit.cu >bare.cu
for target in hip opencl; do
    expect_error 1 'marked.cu: error: the file is UTF-16' cu2port translate --to "$target" marked.cu -o out
    expect_error 1 'bare.cu: error: the file looks like UTF-16' cu2port translate --to "$target" bare.cu -o out
done
