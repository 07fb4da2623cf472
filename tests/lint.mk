# Formatting, static analysis, and builds in which a warning is an error.
find_files = $(shell find src samples tests -name build -prune -o -name '$1' -print | sort)
WINDOWS_SOURCES := $(wildcard src/base/os/windows/*.c)
C_SOURCES := $(filter-out $(WINDOWS_SOURCES),$(call find_files,*.c))
# The Python that is neither a test nor a test's helper.
TYPED_PYTHON := $(wildcard samples/*/*.py tests/bench/*.py tests/bench/groups/*.py tests/manual_settings.py)
LINTS := lint-format lint-tidy lint-shell lint-python lint-pages lint-manual lint-gcc lint-clang

PACKAGES_lint := clang clang-format clang-tidy libomp-dev libcmocka-dev shellcheck flake8 mypy \
	python3-typeshed python3-numpy python3-pil node-typescript mandoc libvips-dev

.PHONY: lint $(LINTS) objects

lint: $(LINTS) ## formatters, analysers, and gcc and clang with -Werror

$(LINTS): | needs-lint

lint-format:
	@clang-format --dry-run --Werror $(C_SOURCES) $(WINDOWS_SOURCES) $(call find_files,*.h)

lint-tidy: $(addprefix tidy/,$(C_SOURCES))

tidy/%: FORCE | needs-lint libraries
	@echo clang-tidy $*
	@clang-tidy --quiet $* -- $(OUR_CPPFLAGS) $(OUR_CFLAGS) -fno-caret-diagnostics

$(BUILD)/tests/bench/peers/vips.o tidy/tests/bench/peers/vips.c: OUR_CPPFLAGS += $(VIPS_FLAGS)

lint-shell:
	shellcheck .ci/run $(call find_files,*.sh)

lint-python:
	$(PYTHON) -m flake8
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(TYPED_PYTHON)

lint-pages:
	tsc --allowJs --checkJs --strict --noEmit --target es2020 $(call find_files,*.js)

# mandoc's style notes depend on which other manuals are installed.
lint-manual:
	mandoc -Tlint -Wwarning man/*.[1-8]

lint-gcc lint-clang: lint-%:
	$(MAKE) BUILD=$(BUILD)/lint-$* CC=$* CFLAGS='-O2 -Werror' objects

objects: $(C_SOURCES:%.c=$(BUILD)/%.o)
