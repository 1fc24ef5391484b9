#!/bin/sh
# Usage: require.sh GROUP...
# Makes sure that the tools of each group are present. On Debian and Ubuntu it installs the missing ones with
# apt; elsewhere it names them and fails.
set -u
python=${PYTHON:-python3}
missing=

# need PACKAGE COMMAND...: the package is missing if the command fails.
need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 && return
    case "$missing " in *" $package "*) ;; *) missing="$missing $package" ;; esac
}
has_module() { "$python" -c "import importlib.util, sys; sys.exit(not importlib.util.find_spec('$1'))"; }
has_library() { library=$1; shift; [ -f "$("$@" -print-file-name="$library")" ]; }
has_c_headers() { echo '#include <errno.h>' | "${CC:-cc}" "$@" -E -; }

find_missing() {
    missing=
    need python3 command -v "$python"
    for group; do
        case $group in
        firmware)
            need gcc-arm-none-eabi command -v "${CROSS:-arm-none-eabi-}gcc"
            need libnewlib-arm-none-eabi has_library libc_nano.a "${CROSS:-arm-none-eabi-}gcc"
            # The freezer runs on this machine.
            need gcc command -v "${HOST_CC:-cc}"
            need libc6-dev has_c_headers
            ;;
        emulator) need qemu-system-arm command -v qemu-system-arm ;;
        probe) need openocd command -v openocd ;;
        debugger) need gdb-multiarch command -v gdb-multiarch ;;
        host)
            need gcc command -v "${CC:-cc}"
            need libc6-dev has_c_headers
            ;;
        host32) need gcc-multilib has_c_headers -m32 ;;
        fuzzer)
            need clang command -v clang
            need libclang-rt-14-dev has_library "libclang_rt.fuzzer-$(uname -m).a" clang
            ;;
        elf) need python3-pyelftools has_module elftools ;;
        test)
            need python3-pytest has_module pytest
            need python3-hypothesis has_module hypothesis
            need python3-serial has_module serial
            for tool in cmake git pkg-config; do need $tool command -v $tool; done
            ;;
        lint) for tool in clang-format clang-tidy flake8 mypy; do need $tool command -v $tool; done ;;
        *) echo "require.sh: there is no group '$group'" >&2; exit 2 ;;
        esac
    done
}

give_up() {
    echo "Missing, by their Debian names:$missing. $1" >&2
    exit 1
}

find_missing "$@"
[ -n "$missing" ] || exit 0
command -v apt-get >/dev/null || give_up "Install them with this system's package manager."

as_root=
if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || give_up "As root, run: apt-get install$missing"
    as_root=sudo
fi
echo "Installing missing packages with ${as_root:+sudo }apt-get:$missing" >&2
# One unreachable source fails the update, and need not stop the installation. Standard input is the user's.
$as_root apt-get update -qq </dev/null >&2
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing </dev/null >&2

find_missing "$@"
[ -z "$missing" ] || give_up "apt-get could not install them."
