#!/bin/sh
# The host compiler of a sanitized build's tests: its runtime archives need the sanitizers' libraries.
case " $* " in
*" -c "* | *" c++-header "*) exec c++ "$@" ;;
*) exec c++ -fsanitize=address,undefined "$@" ;;
esac
