# `make help` lists the targets. CC, CFLAGS, CPPFLAGS and LDFLAGS are yours to set; V=1 shows
# each command.
VERSION := 2.1.0
BUILD := build
PKG_CONFIG ?= pkg-config
PYTHON ?= /usr/bin/python3
CFLAGS ?= -O3 -g
SYSTEM := $(shell uname)

# $(call say,VERB,FILE) goes before a command, and prints a short line in its place.
IS_SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
say = $(if $(filter 1,$(V))$(IS_SILENT),,@printf '  %-9s%s\n' $1 '$2';)

# Each library's name for pkg-config, and its Debian package. giflib is not known to pkg-config
# on every system, and goes by its header.
LIBRARY_PACKAGES := libpng:libpng-dev libjpeg:libjpeg-dev libcjson:libcjson-dev \
	libdeflate:libdeflate-dev libisal:libisal-dev expat:libexpat1-dev zlib:zlib1g-dev \
	gif_lib.h:libgif-dev libwebpdemux:libwebp-dev OpenEXR:libopenexr-dev
LIBRARIES := $(filter-out %.h,$(foreach pair,$(LIBRARY_PACKAGES),$(firstword $(subst :, ,$(pair)))))
# For celbake-tune alone: it loads GnuTLS, which would slow the start of every bake.
TUNER_PACKAGES := libmicrohttpd:libmicrohttpd-dev

# Each shared library slows every start, so these are linked in where the system has their
# archives. A distribution, which updates them apart from celbake, passes LINKED_IN= to make.
LINKED_IN ?= png16 jpeg deflate expat gif webp webpdemux
archive_of = $(if $(filter $1,$(LINKED_IN)), \
	$(filter /%,$(shell $(CC) $(LDFLAGS) -print-file-name=lib$1.a)))
link_in = $(foreach flag,$1,$(or $(strip $(call archive_of,$(flag:-l%=%))),$(flag)))

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wformat=2 -Wundef -Wdouble-promotion -Wwrite-strings

# Ours, from src/base/os/, where C libraries differ in what shows in the pictures or in the time.
STAND_INS := -Dqsort=sort_stably -Dtsearch=tree_search -Dtfind=tree_find -Dtdelete=tree_delete

# What asks pkg-config is set with `=`, so that it waits until `deps` has run.
LIBRARY_CPPFLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LIBRARIES)))
TUNER_CPPFLAGS = $(shell $(PKG_CONFIG) --cflags libmicrohttpd)
TUNER_LIBS = $(shell $(PKG_CONFIG) --libs libmicrohttpd)
OUR_CPPFLAGS = -Isrc -D_GNU_SOURCE $(STAND_INS) -DCELBAKE_VERSION='"$(VERSION)"' \
	$(LIBRARY_CPPFLAGS) $(SYSTEM_CPPFLAGS)
# Of OpenEXR only the C library: the rest is C++, and would slow every start.
OUR_LIBS = $(call link_in,-lgif $(shell $(PKG_CONFIG) --static --libs libwebpdemux) \
	$(shell $(PKG_CONFIG) --libs $(filter-out OpenEXR libwebpdemux,$(LIBRARIES)))) \
	$(filter -L% -lOpenEXRCore%,$(shell $(PKG_CONFIG) --libs OpenEXR)) -lm
# No fused multiply-add, so that every CPU gives the same pixels; no traps or errno, so that loops
# with comparisons and square roots vectorise.
OUR_CFLAGS := -std=c11 -fopenmp -ffp-contract=off -fno-trapping-math -fno-math-errno $(WARNINGS)

COMPILE = $(call say,compile,$<) \
	$(CC) $(OUR_CPPFLAGS) $(CPPFLAGS) $(CFLAGS) $(KERNEL_FLAGS) $(OUR_CFLAGS)
LINK = $(call say,link,$@) \
	$(CC) $(CFLAGS) $(OUR_CFLAGS) $(LDFLAGS) -o $@ $^ $(OUR_LIBS) $(OUR_LDFLAGS)

EXE := $(if $(filter Windows,$(SYSTEM)),.exe)
PROGRAM := $(BUILD)/celbake$(EXE)
TUNER := $(BUILD)/celbake-tune$(EXE)
FOLDERS := $(wildcard src/*/ src/*/*/) src/base/os/$(if $(EXE),windows,posix)/
SOURCES := $(wildcard $(FOLDERS:=*.c))
EMBEDDED := $(wildcard presets/*.json $(FOLDERS:=*.html) $(FOLDERS:=*.css) $(FOLDERS:=*.js))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(EMBEDDED:%=$(BUILD)/embedded/%.o)
TUNER_OBJECTS := $(filter $(BUILD)/src/tune/% $(BUILD)/embedded/src/tune/%,$(OBJECTS))
LIBRARY_OBJECTS := $(filter-out $(TUNER_OBJECTS),$(OBJECTS))
objects_with = $(patsubst %.c,$(BUILD)/%.o,$(shell grep -lE '$1' $(SOURCES)))

.PHONY: all program-objects clean help
.DELETE_ON_ERROR:
.PRECIOUS: $(BUILD)/%.o $(BUILD)/embedded/%.c

all: $(PROGRAM) $(TUNER) ## build build/celbake and build/celbake-tune

program-objects: $(BUILD)/src/main.o $(OBJECTS)

$(PROGRAM): $(BUILD)/src/main.o $(BUILD)/libcelbake.a
	$(LINK)

$(TUNER): $(TUNER_OBJECTS) $(BUILD)/libcelbake.a
	$(LINK) $(TUNER_LIBS)

$(BUILD)/src/tune/server.o: OUR_CPPFLAGS += $(TUNER_CPPFLAGS)
$(BUILD)/src/tune/server.o: | tuner-libraries

# The folders are prerequisites so that a source that is deleted leaves the archive.
$(BUILD)/libcelbake.a: $(LIBRARY_OBJECTS) $(FOLDERS)
	$(call say,archive,$@) $(RM) $@ && $(AR) qcs $@ $(LIBRARY_OBJECTS)

$(BUILD)/%.o: %.c | libraries
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

# At a packager's -O2 gcc leaves loops scalar, some of them whatever other flags it is given,
# and at any level it does so when it has threaded their choices into branches.
$(call objects_with,KERNEL|EACH ): \
	KERNEL_FLAGS = $(if $(filter -O2,$(lastword $(filter -O%,$(CFLAGS)))),-O3) \
		$(if $(findstring clang,$(shell $(CC) --version)),,-fno-thread-jumps)

# A file such as gallery.css is compiled in as the string gallery_css.
$(BUILD)/embedded/%.c: %
	@mkdir -p $(@D)
	@{ echo 'const char $(subst .,_,$(<F))[] = {'; od -An -v -td1 $< | \
		sed 's/-*[0-9][0-9]*/(char)&,/g'; echo '0};'; } > $@

$(BUILD)/embedded/%.o: $(BUILD)/embedded/%.c
	$(call say,embed,$*) $(CC) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

clean: ## remove build/
	$(RM) -r $(BUILD)

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-16s%s\n", $$1, $$2 }' $(MAKEFILE_LIST)

include src/packaging/deps.mk samples/samples.mk tests/tests.mk tests/lint.mk \
	tests/bench/bench.mk src/packaging/install.mk src/packaging/macos.mk \
	src/packaging/windows/windows.mk
-include $(wildcard $(SOURCES:%.c=$(BUILD)/%.d) $(BUILD)/src/main.d $(BUILD)/tests/*/*.d \
	$(BUILD)/samples/*/*.d)
