# The targets are described in docs/install.md. Those that pack_install/2 runs (all, check, install
# and distclean) install no system package.

SWIPL ?= swipl
MPICC ?= mpicc
CFLAGS ?= -O2 -g
TESTS ?= $(wildcard test/test_*.pl)
FUZZ ?= $(basename $(notdir $(wildcard test/fuzz/*.c)))
FUZZ_SECONDS ?= 60
export SWIPL CC CXX MPICC

ifeq ($(filter clean distclean,$(MAKECMDGOALS))$(MAKELEVEL),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif
MAKEFLAGS += --no-print-directory --no-builtin-rules
.DELETE_ON_ERROR:

runtime = $(shell "$(SWIPL)" --dump-runtime-variables 2>/dev/null | sed -n 's/^$(1)="\(.*\)";/\1/p')
PROLOG_HOME := $(call runtime,PLBASE)
PROLOG_VERSION := $(call runtime,PLVERSION)
LIB := lib/$(call runtime,PLARCH)
SO := $(call runtime,PLSOEXT)
VERSION := $(shell sed -n "s/^version('\(.*\)')\./\1/p" pack.pl)
HAVE_MPI := $(shell $(MPICC) -E -include mpi.h - </dev/null >/dev/null 2>&1 && command -v $(MPICC))

SOURCES := $(filter-out c/mpi/%,$(wildcard c/*/*.c c/*/*/*.c c/*/*.cc))
MPI_SOURCES := $(if $(HAVE_MPI),$(wildcard c/mpi/*.c))
MODULES := $(wildcard prolog/*/*/*.pl prolog/*/*.pl prolog/*.pl)

C_DIALECT := -std=gnu11 -fexceptions -ffp-contract=off
INCLUDES := -Ic -isystem "$(PROLOG_HOME)/include" -DPACK_VERSION='"$(VERSION)"' $(CPPFLAGS)
WARNINGS := -Wall -Wextra -Wconversion
C_WARNINGS := $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes
CODE := -fPIC -fvisibility=hidden -pthread $(CFLAGS) $(if $(DEBUG)$(SANITIZE),,-DNDEBUG) \
        $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
LIBRARIES := -lcadical -lstdc++ -lgmp -lm -ldl

# The foreign library finds Prolog's functions in the process that loads it. An ELF linker allows that
# as it is, and Apple's has to be told. pack_install/2 passes what its Prolog needs.
SWIPL_MODULE_LDFLAGS ?= -shared $(if $(findstring darwin,$(LIB)),-undefined dynamic_lookup)

# A static CaDiCaL stays private to the pack, where the linker can do that.
PRIVATE := -Wl,--exclude-libs,ALL
if_links = $(shell out=$$(mktemp) && $(CC) -shared $(1) -x c -o "$$out" /dev/null 2>/dev/null && echo $(1); \
                   $(RM) "$$out")

# Each compiler, set of flags and SWI-Prolog has a folder of objects. What goes into lib/ and
# prolog/ is made again when any of those, or the list of sources, is not that of the last build.
OBJ := build/$(firstword $(shell echo $(CC) $(CXX) $(HAVE_MPI) $(C_DIALECT) $(INCLUDES) $(CODE) \
                                      $(LDFLAGS) $(PROLOG_VERSION) | cksum))
CONFIGURATION := $(OBJ) $(SOURCES) $(MPI_SOURCES) $(MODULES)
FOREIGN := $(LIB)/lamarck.$(SO) $(if $(MPI_SOURCES),$(LIB)/lamarck_mpi.$(SO))

# swipl itself is not instrumented, so a sanitizer's runtime has to be loaded ahead of it.
preload = LD_PRELOAD="$(shell $(CC) -print-file-name=$(1)) $(shell $(CC) -print-file-name=libstdc++.so)"
SANITIZER := \
  $(if $(findstring address,$(SANITIZE)),\
       $(call preload,libasan.so) ASAN_OPTIONS=use_sigaltstack=0:detect_leaks=0:allocator_may_return_null=1) \
  $(if $(findstring thread,$(SANITIZE)),\
       $(call preload,libtsan.so) TSAN_OPTIONS=ignore_noninstrumented_modules=1:allocator_may_return_null=1)
PROLOG := $(strip $(SANITIZER) "$(SWIPL)") -q -f none --no-packs --on-error=status
WITH_PACK := $(PROLOG) -s tools/attach.pl
COMPILER := $(WITH_PACK) -O -g 'set_prolog_flag(optimise_debug, false)'

.PHONY: all check install clean distclean dist demo test unit lint format fuzz bench experiments study FORCE

all: $(FOREIGN) build/modules

build/configuration: FORCE
	@echo $(CONFIGURATION) | cmp -s - $@ || { \
	  sh tools/requirements.sh check build && \
	  $(RM) -r lib $$(find prolog -name '*.qlf') && mkdir -p build && echo $(CONFIGURATION) >$@; }

$(OBJ)/%.c.o: %.c | build/configuration
	@mkdir -p $(@D) && echo "compiling $<"
	@$(CC) $(C_DIALECT) $(INCLUDES) $(C_WARNINGS) $(CODE) -MMD -MP -c -o $@ $<

$(OBJ)/%.cc.o: %.cc | build/configuration
	@mkdir -p $(@D) && echo "compiling $<"
	@$(CXX) $(INCLUDES) $(WARNINGS) $(CODE) -MMD -MP -c -o $@ $<

$(LIB)/lamarck.$(SO): $(SOURCES:%=$(OBJ)/%.o) build/configuration
	@mkdir -p $(@D) && echo "linking $@"
	@$(CC) $(SWIPL_MODULE_LDFLAGS) $(CODE) $(LDFLAGS) $(call if_links,$(PRIVATE)) -o $@ $(filter %.o,$^) \
	  $(LIBRARIES) $(SWIPL_MODULE_LIB)

$(LIB)/lamarck_mpi.$(SO): $(MPI_SOURCES) $(wildcard c/mpi/*.h) c/base/transport.h build/configuration
	@mkdir -p $(@D) && echo "linking $@"
	@$(MPICC) $(SWIPL_MODULE_LDFLAGS) $(C_DIALECT) $(INCLUDES) $(C_WARNINGS) $(CODE) $(LDFLAGS) -o $@ $(MPI_SOURCES)

# All are compiled when one changes, since a module's code depends on what it imports. Each must be
# compiled as it is first loaded: a second time, what it autoloads would be taken as present. So
# the bundles, which hold them again, are made by a process of their own.
build/modules: $(MODULES) Makefile tools/bundle.pl build/configuration | $(FOREIGN)
	@echo "compiling prolog/" && $(RM) $$(find prolog -name '*.qlf')
	@$(COMPILER) -g 'set_prolog_flag(qcompile, auto)' \
	  -g 'current_prolog_flag(argv, Files), load_files(Files, [if(not_loaded), imports([])])' \
	  -t halt -- $(MODULES:.pl=)
	@$(COMPILER) -g "use_module('tools/bundle')" -g 'write_bundle(lamarck, library(lamarck))' \
	  -g 'use_module(library(lamarck), [])' -g 'write_bundle(circuit, library(lamarck/circuit))' -t halt
	@touch $@

-include $(SOURCES:%=$(OBJ)/%.d)

check: all
	@$(PROLOG) test/run.pl -- test/test_installation.pl

install: all

clean:
	$(RM) -r build

distclean: clean
	$(RM) -r lib $$(find prolog -name '*.qlf') lamarck-*.tgz

dist:
	tar -czf lamarck-$(VERSION).tgz --transform 's,^,lamarck-$(VERSION)/,' --exclude '*.qlf' \
	  --owner 0 --group 0 --sort name Makefile pack.pl LICENSE .clang-format .clang-tidy \
	  $(wildcard *.md c docs examples experiments prolog test tools)

# Installs the Debian packages that a job lacks, and then builds with what has become available.
define prepare
@sh tools/requirements.sh install build $(1)
+@$(MAKE) all
endef

demo:
	$(call prepare)
	@$(WITH_PACK) -g "consult('examples/demo.pl')" -g main -t halt

test:
	$(call prepare,test)
	@$(PROLOG) test/run.pl -- $(TESTS)

UNIT_OBJECTS := $(patsubst %,$(OBJ)/%.o,$(wildcard test/unit/*.c) $(filter-out c/swipl/%,$(SOURCES)))
-include $(UNIT_OBJECTS:.o=.d)

$(OBJ)/unit: $(UNIT_OBJECTS)
	@echo "linking $@" && $(CC) $(CODE) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

unit:
	@sh tools/requirements.sh install build
	+@$(MAKE) $(OBJ)/unit
	@$(OBJ)/unit

bench:
	$(call prepare,bench)
	@$(PROLOG) test/bench/run.pl -- $(FAMILY)

experiments:
	$(call prepare,experiments)
	@$(PROLOG) experiments/run.pl -- build/experiments

study:
	$(call prepare,experiments)
	@$(PROLOG) experiments/induction.pl -- $(if $(TABLE),"$(TABLE)") build/study $(if $(CLASS),"$(CLASS)")

include tools/lint.mk

# The harnesses are linked with the code that needs neither Prolog nor MPI.
build/fuzz/%: test/fuzz/%.c $(filter-out c/swipl/%,$(filter %.c,$(SOURCES))) $(wildcard c/*/*.h c/*/*/*.h test/fuzz/*.h)
	@mkdir -p $@.corpus
	clang $(C_DIALECT) -Ic -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	  -ffunction-sections -Wl,--gc-sections -o $@ $(filter %.c %.o,$^) $(LIBRARIES)

$(FUZZ:%=build/fuzz/%): $(patsubst %,$(OBJ)/%.o,$(filter %.cc,$(SOURCES)))

fuzz:
	$(call prepare,fuzz)
	@$(MAKE) $(FUZZ:%=build/fuzz/%)
	$(foreach name,$(FUZZ),build/fuzz/$(name) -max_total_time=$(FUZZ_SECONDS) -timeout=10 \
	  -artifact_prefix=build/fuzz/$(name)- $(addprefix -dict=,$(wildcard test/fuzz/$(name).dict)) \
	  build/fuzz/$(name).corpus $(wildcard test/fuzz/$(name)/) &&) true
