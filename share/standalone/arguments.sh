# shellcheck shell=sh disable=SC2034,SC2154 # `compile` reads this file, and the variables that it sets
# Reads nvcc's command line as `cu2port cc` does. What each flag is comes from flags.sh, which cu2port writes
# from the table that `cc` uses.
# shellcheck source=/dev/null
. "$here/flags.sh"

step=LINK language='' standard='' output='' output_folder='' architecture=''
compiler='' preprocessor='' host='' sources='' linked='' run_arguments=''
dependencies='' dependency_file='' dependency_target='' dependency_phony=''
relocatable='' no_contraction='' per_thread_stream='' forces_include='' forwards='' runs='' verbose=''
for_host='' options_files=0

# each_item SEPARATORS TEXT COMMAND...: runs the command with each item that is not empty.
each_item() {
    each_separators=$1 each_text=$2
    shift 2
    while [ -n "$each_text" ]; do
        each_word=${each_text%%["$each_separators"]*}
        each_text=${each_text#"$each_word"}
        each_text=${each_text#?}
        [ -z "$each_word" ] || "$@" "$each_word"
    done
}

# Reads the words of a text, which are parted by blanks and may be quoted.
read_text() {
    lines=$(printf '%s\n' "$1" | tr '\r' ' ' | xargs -r printf '%s\n') || fail "a quote is not closed in: $1"
    inner=''
    each_item "$newline" "$lines" add inner
    eval "read_words $inner"
}

read_options_file() {
    options_files=$((options_files + 1))
    [ "$options_files" -le 200 ] || fail 'options files name each other in a loop, or there are more than 200'
    [ -f "$1" ] || fail "cannot read '$1'"
    read_text "$(LC_ALL=C sed '1s/^\xef\xbb\xbf//' -- "$1")"
}

# Commas part the options, except those that are escaped or belong to a -Wl,a,b.
read_host_options() {
    set -- "$(printf '%s\n' "$1" | sed 's/\\,/\x01/g; :a; s/\(-Wl\(\x01[^ ,]*\)\?\),/\1\x01/; ta; s/,/ /g; s/\x01/,/g')" "$for_host"
    for_host=yes
    read_text "$1"
    for_host=$2
}

# nvcc reads -DA=1,B=2 as two macros. A comma that is escaped, quoted or before a non-name is the value's.
add_macros() {
    case $2 in
    *[\"\'\(\{\<]*,* | *,*[\"\'\(\{\<]*) macros=$(printf '%s\n' "$2" | sed 's/\\,/,/g') ;;
    *,*) macros=$(printf '%s\n' "$2" | sed 's/\([^\\]\),\([A-Za-z_]\)/\1\n\2/g; s/\([^\\]\),\([A-Za-z_]\)/\1\n\2/g; s/\\,/,/g') ;;
    *) macros=$2 ;;
    esac
    each_item "$newline" "$macros" add_joined preprocessor "$1"
}

add_joined() {
    add "$1" "$2$3"
}

# A real toolkit's headers must not be found in place of the runtime's.
add_path() {
    [ -f "$2/crt/host_defines.h" ] || [ -f "$2/../crt/host_defines.h" ] || add preprocessor "$1" "$2"
}

add_linked() {
    is_cuda_library "$1$2" || add linked "$1$2"
}

add_architecture() {
    case $1 in
    *compute_*) set -- "${1#*compute_}" ;;
    *) set -- "${1#*_}" ;;
    esac
    set -- "${1%%[!0-9]*}"
    [ -z "$1" ] || [ "${1}0" -le "${architecture:-0}" ] || architecture=${1}0
}

# It names a compiler or its folder. A C compiler would not link the C++ library, so its twin is taken.
choose_compiler() {
    name=${1##*/}
    case $name in *gcc*) set -- "${1%"$name"}${name%%gcc*}g++${name#*gcc}" ;; esac
    [ ! -d "$1" ] || set -- "$1/g++"
    case ${1##*/} in *++*) ! command -v "$1" >/dev/null || { compiler='' && add compiler "$1"; } ;; esac
}

expect_one_of() {
    case " $1 " in *" $value "*) ;; *) fail "'$value' is not a value that $short takes" ;; esac
}

# Preprocessing stops before compiling does, in whatever order they are asked for.
choose_step() {
    case $step:$1 in
    LINK:* | *:DEPENDENCIES_ONLY | COMPILE:PREPROCESS | COMPILE:HOST_SOURCE) step=$1 ;;
    esac
}

apply_flag() {
    case $action in
    IGNORED | FAST_MATH) ;; # fast math is a permission, and counts when the kernels are translated
    MODULE) fail "$short makes a module, which only 'cu2port cc' can" ;;
    REFUSED) fail "$short asks for NVIDIA's own code, which cu2port does not make" ;;
    HOST) add host "$short${value:+=$value}" ;;
    COMPILE | DEVICE_LINK | ARCHIVE | PREPROCESS | HOST_SOURCE | DEPENDENCIES_ONLY) choose_step "$action" ;;
    DEVICE_COMPILE) choose_step COMPILE && relocatable=yes ;;
    RUN) runs=yes ;;
    RUN_ARGUMENTS) each_item ', ' "$value" add run_arguments ;;
    DEPENDENCIES) dependencies=yes ;;
    DEPENDENCY_FILE) dependency_file=$value ;;
    DEPENDENCY_TARGET) dependency_target=$value ;;
    DEPENDENCY_PHONY) dependency_phony=yes ;;
    OUTPUT) output=$value ;;
    OUTPUT_FOLDER) output_folder=$value/ ;;
    LANGUAGE)
        language=$(language_of "x.${value%da}")
        [ -n "$language" ] || expect_one_of ''
        ;;
    STANDARD)
        case $value in *++98 | *++03) standard=gnu++11 ;; [cgi]*) standard=$value ;; *) expect_one_of '' ;; esac
        ;;
    MACRO) add_macros "$short" "$value" ;;
    INCLUDE_FOLDER | INCLUDE_FILE)
        [ "$action" = INCLUDE_FOLDER ] || forces_include=yes
        if [ -e "$value" ]; then add_path "$short" "$value"; else each_item , "$value" add_path "$short"; fi
        ;;
    LIBRARY | LIBRARY_FOLDER) each_item , "$value" add_linked "$short" ;;
    OPTIMIZE) add host "-O$value" ;;
    HOST_OPTIONS) read_host_options "$value" ;;
    LINKER_OPTIONS) each_item ', ' "$value" add_linked -Wl, ;;
    HOST_COMPILER) choose_compiler "$value" ;;
    OPTIONS_FILE) read_options_file "$value" ;;
    ARCHITECTURE) add_architecture "$value" ;;
    RELOCATABLE)
        [ "$takes" = NONE ] || expect_one_of 'true false'
        [ "$value" = false ] && relocatable='' || relocatable=yes
        ;;
    CONTRACTION)
        expect_one_of 'true false'
        [ "$value" = false ] && no_contraction=yes || no_contraction=''
        ;;
    DEFAULT_STREAM)
        expect_one_of 'legacy null per-thread'
        [ "$value" = per-thread ] && per_thread_stream=yes || per_thread_stream=''
        ;;
    FORWARD_UNKNOWN) forwards=yes ;;
    VERBOSE) verbose=yes ;;
    VERSION)
        printf '%s\n' "$version_text"
        exit
        ;;
    *) fail "$short is not implemented in a translated tree" ;;
    esac
}

add_other_word() {
    case $for_host:$1 in
    *:) ;;
    *:-Wl,*) add linked "$1" ;;
    *:@*) read_options_file "${1#@}" ;;
    yes:*) add host "$1" ;;
    :-*)
        is_host_flag "$1" || [ -n "$forwards" ] || fail "unknown compiler flag '$1'"
        add host "$1"
        ;;
    *) add linked "$1" ;;
    esac
}

read_words() {
    while [ $# -gt 0 ]; do
        find_flag "$1"
        if [ "$1" = -Werror ] && is_device_warning "${2:-}"; then
            shift
        elif [ "${1#-Werror=}" != "$1" ] && is_device_warning "${1#-Werror=}"; then
            :
        elif [ -z "$action" ] || { [ -n "$for_host" ] && ! matters_beyond_host "$action"; }; then
            add_other_word "$1"
        else
            case $has_value:$takes:${2:-} in
            yes:* | :NONE:*) ;;
            :OPTIONAL:[0-9]) value=$2 && shift ;;
            :OPTIONAL:*) ;;
            *)
                [ $# -gt 1 ] || fail "'$1' needs a value"
                value=$2 && shift
                ;;
            esac
            apply_flag
        fi
        shift
    done
}

# -x holds for all inputs, so the sources are told from the linker's words last.
read_arguments() {
    read_words "$@"
    [ -n "$compiler" ] || compiler=${CU2PORT_CXX:-c++}
    [ ! -f "$compiler" ] || { set -- "$compiler" && compiler='' && add compiler "$1"; }
    eval "set -- $linked"
    linked=''
    for word; do
        case $word in
        -*) add linked "$word" ;;
        *.o | *.a | *.so | *.so.*) add_linked '' "$word" ;;
        *) if [ -n "$language$(language_of "$word")" ]; then add sources "$word"; else add linked "$word"; fi ;;
        esac
    done
}
