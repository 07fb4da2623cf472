# `make help` lists the targets. CC, CFLAGS, CPPFLAGS and LDFLAGS are yours to set.
VERSION := 1.0.0
BUILD := build
PKG_CONFIG ?= pkg-config
PYTHON ?= /usr/bin/python3
CFLAGS ?= -O3 -g

# Each library's name for pkg-config, and its Debian package.
LIBRARY_PACKAGES := libpng:libpng-dev libjpeg:libjpeg-dev libcjson:libcjson-dev \
	libdeflate:libdeflate-dev libisal:libisal-dev expat:libexpat1-dev zlib:zlib1g-dev
LIBRARIES := $(foreach pair,$(LIBRARY_PACKAGES),$(firstword $(subst :, ,$(pair))))

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wformat=2 -Wundef -Wdouble-promotion -Wwrite-strings

# What asks pkg-config or the compiler is set with `=`, so that it waits until `deps` has run.
OUR_CPPFLAGS = -Isrc -D_GNU_SOURCE -DCELBAKE_VERSION='"$(VERSION)"' \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LIBRARIES)))
OUR_LIBS = $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -lm
# No fused multiply-add, so that every CPU gives the same pixels; no traps or errno, so that loops
# with comparisons and square roots vectorise.
OUR_CFLAGS := -std=c11 -fopenmp -ffp-contract=off -fno-trapping-math -fno-math-errno $(WARNINGS)
# gcc leaves many loops scalar at a packager's -O2 unless it is given these; clang does not.
VECTOR_FLAGS = $(if $(findstring clang,$(shell $(CC) --version)),, \
	-ftree-vectorize -fvect-cost-model=dynamic -fpeel-loops -funswitch-loops)

COMPILE = $(CC) $(OUR_CPPFLAGS) $(CPPFLAGS) $(VECTOR_FLAGS) $(CFLAGS) $(OUR_CFLAGS)
LINK = $(CC) $(CFLAGS) $(OUR_CFLAGS) $(LDFLAGS) -o $@ $^ $(OUR_LIBS)

PROGRAM := $(BUILD)/celbake
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/*/*.c))

.PHONY: all clean help
.DELETE_ON_ERROR:
.PRECIOUS: $(BUILD)/%.o

all: $(PROGRAM) ## build build/celbake

$(PROGRAM): $(BUILD)/src/main.o $(BUILD)/libcelbake.a
	$(LINK)

# The folders are prerequisites so that a source that is deleted leaves the archive.
$(BUILD)/libcelbake.a: $(OBJECTS) $(wildcard src/*/)
	$(RM) $@ && $(AR) qcs $@ $(OBJECTS)

$(BUILD)/%.o: %.c | libraries
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

# The compiler does not list what the assembler reads.
EMBEDDED := $(wildcard presets/*.json $(addprefix src/*/*.,html css js) \
	$(addprefix src/*/*/*.,html css js))
$(patsubst %.c,$(BUILD)/%.o,$(shell grep -l base/embed.h src/*/*.c)): $(EMBEDDED)

clean: ## remove build/
	$(RM) -r $(BUILD)

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-16s%s\n", $$1, $$2 }' $(MAKEFILE_LIST)

include src/packaging/deps.mk samples/samples.mk tests/tests.mk tests/lint.mk \
	tests/bench/bench.mk src/packaging/install.mk
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
