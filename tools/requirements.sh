#!/bin/sh
# requirements.sh check|install JOB...
#
# Finds what the jobs need and this machine lacks. `check` names it and fails; `install` gets it from
# Debian. What is present counts wherever it came from.
set -eu
: "${SWIPL:=swipl}" "${CC:=cc}" "${CXX:=g++}" "${MPICC:=mpicc}"

missing=
program() { command -v "$2" >/dev/null || missing="$missing $1"; }
header() { ${3:-$CC} ${CPPFLAGS:-} -E -include "$2" - </dev/null >/dev/null 2>&1 || missing="$missing $1"; }
file() { [ -e "$2" ] || missing="$missing $1"; }
mpi() { [ "$MPICC" = none ] || { header libopenmpi-dev mpi.h "$MPICC" && program openmpi-bin mpirun; }; }

find_missing() {
  case $1 in
  build)
    program swi-prolog-nox "$SWIPL"
    program gcc "${CC%% *}"
    program g++ "${CXX%% *}"
    header libgmp-dev gmp.h
    header libcadical-dev ccadical.h
    ;;
  test)
    mpi && program graphviz dot && program gnuplot-nox gnuplot
    program yosys yosys && program iverilog iverilog
    ;;
  lint) mpi && program clang-format clang-format && program clang-tidy clang-tidy ;;
  fuzz)
    program clang clang
    file libclang-rt-dev "$(clang -print-resource-dir 2>/dev/null)/lib"
    ;;
  bench) program time /usr/bin/time ;;
  experiments) program gnuplot-nox gnuplot ;;
  ci) program git git ;;
  esac
}

install_missing() {
  echo "Installing the missing Debian packages:$missing"
  as_root=$([ "$(id -u)" -eq 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing
}

refuse() {
  echo "lamarck: $*" >&2
  exit 1
}

prolog_has() { "$SWIPL" -q -f none --no-packs -g "($1) -> halt(0) ; halt(1)" </dev/null; }

action=$1
shift
for job; do find_missing "$job"; done

if [ -n "$missing" ]; then
  [ "$action" = install ] && command -v apt-get >/dev/null ||
    refuse "install what is missing, then try again. On Debian: apt-get install$missing"
  install_missing
fi

prolog_has 'current_prolog_flag(version, V), V >= 90004' ||
  refuse "SWI-Prolog 9.0.4 or later is needed, and $SWIPL is $("$SWIPL" --version)."
prolog_has 'current_prolog_flag(gmp_version, _)' ||
  refuse "SWI-Prolog must be built with GMP (cmake -DUSE_GMP=ON), and $SWIPL is not."
