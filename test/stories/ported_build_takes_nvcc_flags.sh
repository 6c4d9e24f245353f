#!/bin/bash
# The script that ported makefiles call reads nvcc's flags as `cu2port cc` does.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture one_kernel in
touch in/Makefile
cu2port translate -q --to opencl in -o out
cd out
mkdir 'a folder' objects
echo 'int f(void) { return 0; }' >f.c
echo 'int g();' | tee forced.h >g.cpp
printf '%s\r\n' '-DFROM_FILE -I"a folder"' '-Xcompiler -Wall' >options
# It prints the words that come of the user's flags, in any order.
cat >../spy <<'END'
#!/bin/sh
for word; do printf '%s\n' "$word"; done | grep -v "^/\|^-o$\|^-isystem$\|^$" | sort >>"$WORDS"
END
chmod +x ../spy
export CU2PORT_CXX=$PWD/../spy
same() {
    local direct=0 ported=0
    touch ../direct ../ported
    WORDS=../direct cu2port cc --to opencl "$@" >/dev/null 2>&1 || direct=$?
    WORDS=../ported cu2port/compile "$@" >/dev/null 2>&1 || ported=$?
    [ $direct = $ported ] || fail "with '$*', cc ends with $direct and the script with $ported"
    diff ../direct ../ported || fail "'$*' gives the compiler other words"
    rm ../direct ../ported
}

# Those that can stand together are tried at once, by their short names, their long names, and with '='.
declare -A values=([HOST]=8 [IGNORED]=1 [MACRO]=M [INCLUDE_FOLDER]=objects [INCLUDE_FILE]=forced.h [OPTIMIZE]=2
    [STANDARD]=c++14 [LIBRARY]=m [LIBRARY_FOLDER]=objects [HOST_OPTIONS]=-Wall [LINKER_OPTIONS]=-s [OPTIONS_FILE]=options
    [ARCHITECTURE]=sm_70 [RELOCATABLE]=true [CONTRACTION]=false [DEFAULT_STREAM]=per-thread [FAST_MATH]='' [LANGUAGE]=c++
    [OUTPUT_FOLDER]=objects [OUTPUT]=named.o [DEPENDENCY_FILE]=rule [DEPENDENCY_TARGET]=t [DEPENDENCY_PHONY]='' [RUN_ARGUMENTS]=a)
shorts=() longs=() joined=()
while IFS=, read -r short long takes action; do
    if [ "$action" = REFUSED ]; then same "$short" g.cpp; fi
    [ -v "values[$action]" ] || continue
    for name in "$short" "$long"; do
        [ -n "$name" ] || continue
        words=("$name")
        [ "$takes" = NONE ] || { words+=("${values[$action]}") && joined+=("$name=${values[$action]}"); }
        if [ "$name" = "$short" ]; then shorts+=("${words[@]}"); else longs+=("${words[@]}"); fi
    done
done < <(sed -n '/^FLAG(/{s/FLAG(//; s/[" )]//g; p}' "$SOURCE/lib/mapping/nvcc_flags.def")
[ ${#shorts[@]} -gt 100 ] || fail "the table was not read"
for list in shorts longs joined; do
    declare -n flags=$list
    same -c g.cpp "${flags[@]}"
    WORDS=/dev/null cu2port/compile -c g.cpp "${flags[@]}"
done

same -c f.c -std=c++14 -O3 -t4 -Werror all-warnings -Werror=reorder -Werror -fPIC
same -c f.c -std=c99 -DA=1,B=2,C,D '-DF(a,b)=a' -DL=1,2 '-DE=a\,b' "-DS=\"it's, \$(x) \`y\`\"" -Ia,b '-Ia folder'
same -c g.cpp -std=c++03 -Xcompiler -Wall,-fopenmp -Xcompiler '-fPIC "-DHOST=a b" -Wl,-rpath,/x -g' -Xcompiler=-Wa\\,-a,-G @options
same -E g.cpp
same -c g.cpp --frobnicate
same -c g.cpp -forward-unknown-to-host-compiler --frobnicate
same -c g.cpp -rdc=maybe
same -c g.cpp -x fortran
same -c g.cpp -arch
same -c g.cpp f.c -o both.o
same -c
unset CU2PORT_CXX

# The steps, with a real compiler.
cu2port/compile -M p.cu -odir objects >rule
expect_text 'objects/p.o: p.cu.cpp p.cu p.cl' rule
expect_no_text .inc rule
cu2port/compile -MMD -MP -c p.cu f.c -odir objects
expect_text 'p.cl:' objects/p.d
cu2port/compile -lib objects/p.o g.cpp -o libp.a
expect_output $'1-g.cpp.o\np.o' ar t libp.a
expect_output "$(cu2port cc --version)" cu2port/compile -V
echo '__global__ void k() {}' >new.cu
expect_error 2 "'new.cu' is not translated" cu2port/compile -c new.cu
