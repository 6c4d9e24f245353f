#!/bin/bash
# A signal to cc alone ends the compiler, and what the compiler has started.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

# Like gcc, it passes no signal on. Each of its processes holds the pipe open for as long as it lives.
cat >compiler <<'END'
#!/bin/sh
case " $* " in
*" -o "*) { sleep 100 & echo started && wait; } >lifeline ;;
*) exec c++ "$@" ;;
esac
END
chmod +x compiler
mkfifo lifeline
echo 'int main() {}' >unit.cu

for signal in TERM KILL; do
    CU2PORT_CACHE=off CU2PORT_CXX=$PWD/compiler cu2port cc --to opencl -c unit.cu &
    exec 3<lifeline
    read -ru 3
    kill -s $signal $!
    expect_status $((128 + $(kill -l $signal))) wait $!
    timeout 60 cat <&3 || fail "the compiler outlives SIG$signal"
    exec 3<&-
done

# When the compiler is killed, or the process between it and cc, cc says so.
for victim in "\$\$" "\$PPID"; do
    printf '#!/bin/sh\ncase " $* " in *" -o "*) kill -KILL %s ;; *) exec c++ "$@" ;; esac\n' "$victim" >compiler
    CU2PORT_CACHE=off CU2PORT_CXX=$PWD/compiler expect_error 2 'was ended by a signal' cu2port cc --to opencl -c unit.cu
done
