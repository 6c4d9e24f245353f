#!/bin/bash
# Makefiles and CMake files are ported as the expected files say, once only, whatever their line ends.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
golden=$SOURCE/test/golden/build_files

mkdir in
cp "$golden"/rules.{mk,cmake} in
echo '__global__ void kernel() {}' >in/main.cu
printf '#!/bin/sh\nnvcc main.cu\n' >in/build.sh
for target in hip opencl; do
    cu2port translate --quiet --to $target in -o $target 2>stderr
    expect_same "$golden/rules.mk.$target" $target/rules.mk
    expect_same "$golden/rules.cmake.$target" $target/rules.cmake
    grep '\[build-file\]' stderr >warnings
    expect_same "$golden/warnings.$target" warnings
    cmp in/build.sh $target/build.sh
done

cu2port translate --quiet --to hip hip --diff >again 2>stderr
[ ! -s again ] || fail "a second translation changes: $(cat again)"

mkdir windows
cp in/main.cu windows
for file in rules.mk rules.cmake; do sed 's/$/\r/' in/$file >windows/$file; done
cu2port translate --quiet --to hip windows --in-place 2>stderr
for file in rules.mk rules.cmake; do sed 's/$/\r/' hip/$file | cmp - windows/$file; done

# The compiler is named in one file and run in another, and a header lies outside the tree.
mkdir -p tree/app shared
echo 'inline void wait() { cudaDeviceSynchronize(); }' >shared/wait.h
printf '#include "../../shared/wait.h"\n__global__ void kernel() {}\n' >tree/app/main.cu
# shellcheck disable=SC2016 # make expands these
{
    printf 'GPUCC = nvcc\ninclude ../common.mk\nmain.o: ../../shared/wait.h\n' >tree/app/Makefile
    printf 'main.o: main.cu\n\t$(GPUCC) -G -c $< -o $@\n' >tree/common.mk
}
cu2port translate --quiet --to hip tree -o ported
rm -r shared
make -n -C ported/app HIPFLAGS=-O1 >commands
expect_text 'hipcc -std=gnu++17 -Wno-c++11-narrowing -Xclang -no-enable-noundef-analysis -Wno-unused-result -Wno-unused-value -O1 -c main.cu -o main.o' commands

# Host options that a variable holds are still separate words.
mkdir joined
echo '__global__ void kernel() {}' >joined/main.cu
cat >joined/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(joined CUDA)
add_library(joined main.cu)
set(host "-Wall -DSECOND")
list(APPEND flags -Xcompiler ${host})
target_compile_options(joined PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${flags}>")
END
cu2port translate --quiet --to opencl joined -o split
cmake -S split -B split/build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >log
expect_text ' -Wall -DSECOND ' split/build/compile_commands.json
