SWIPL ?= swipl
runtime = $(shell $(SWIPL) --dump-runtime-variables | sed -n 's/^$(1)="\(.*\)";/\1/p')
ARCH := $(call runtime,PLARCH)
HOME_DIR := $(call runtime,PLBASE)
LIBRARY := lib/$(ARCH)/lamarck.$(call runtime,PLSOEXT)

CFLAGS ?= -O2 -g
COMMON = -fPIC -fvisibility=hidden -pthread -MMD -Ic -isystem $(HOME_DIR)/include \
         -Wall -Wextra -Wconversion
SOURCES := $(filter-out c/mpi/%,$(wildcard c/*/*.c c/*/*.cc))
OBJECTS := $(SOURCES:%=build/%.o)

all: $(LIBRARY)

$(LIBRARY): $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) -shared -pthread $(LDFLAGS) -o $@ $^ -lcadical -lstdc++ -lgmp -lm

build/%.c.o: %.c
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -fexceptions -ffp-contract=off $(COMMON) $(CFLAGS) -c -o $@ $<

build/%.cc.o: %.cc
	@mkdir -p $(@D)
	$(CXX) $(COMMON) $(CFLAGS) -c -o $@ $<

-include $(OBJECTS:.o=.d)
