# `make lint`, and its parts. Each file is a target of its own, so that they run side by side.

C_FILES := $(wildcard c/*/*.[ch] c/*/*/*.[ch] c/*/*.cc test/*/*.[ch])
UNITS := $(filter-out %.h,$(C_FILES))
SCRIPTS := $(wildcard test/*.pl test/support/*.pl test/bench/run.pl examples/*.pl experiments/*.pl \
                      tools/*.pl)
MPI_INCLUDES = $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(MPICC) -show)))
LINT_FLAGS = $(if $(filter %.c,$*),$(C_DIALECT) $(C_WARNINGS),$(WARNINGS)) $(INCLUDES) \
             $(if $(filter c/mpi/%,$*),$(MPI_INCLUDES))
CHECK := $(WITH_PACK) --on-warning=status \
         -g 'current_prolog_flag(argv, Files), load_files(Files, [imports([])]), check, halt' --

.PHONY: lint-c lint-prolog

lint:
	$(call prepare,lint)
	@$(MAKE) -k --output-sync lint-c lint-prolog

lint-c: $(UNITS:%=lint-c/%) $(SOURCES:%=$(OBJ)/%.o)
	@sh tools/cycles.sh $(filter %.o,$^)
	@clang-format --dry-run --Werror $(C_FILES)
	@! grep -nE '#include *[<"](SWI-|swipl/)' $(filter-out c/swipl/%,$(C_FILES)) || \
	  { echo 'Only c/swipl/ may include SWI-Prolog.h.'; false; }

lint-c/%: FORCE
	@$(CC) $(LINT_FLAGS) -O2 -Werror -S -o /dev/null $*
	@clang-tidy --quiet $* -- $(LINT_FLAGS) -fno-caret-diagnostics

lint-prolog: lint-modules $(SCRIPTS:%=lint-prolog/%)

# SWI-Prolog remembers where a/b was found, and would give that file to a user who asks for an a/b.
lint-modules: all FORCE
	@! grep -nE '^:- (use_module|autoload|reexport)\([a-z_]+/' $(MODULES) || \
	  { echo "Quote a relative path, as in 'a/b'."; false; }
	@$(CHECK) $(MODULES)
	@$(WITH_PACK) --on-warning=status -g "use_module('tools/conventions')" -g check_conventions \
	  -g "use_module('tools/cycles')" -g check_cycles -t halt -- $(MODULES)

lint-prolog/%: all FORCE
	@$(CHECK) $*

format:
	@clang-format -i $(C_FILES)
