# The tests. PYTEST_FLAGS goes to pytest, as in `make test PYTEST_FLAGS='-k atlas'`.
PYTEST = CELBAKE='$(abspath $(PROGRAM))' PYTHONDONTWRITEBYTECODE=1 \
	$(PYTHON) -m pytest -q -n auto $(PYTEST_FLAGS)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
FUZZ_AREAS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_SECONDS ?= 300

# The sanitizers' own exit status, 1, would pass for a difference that `celbake diff` found.
SANITIZE := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
SANITIZER_OPTIONS := ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1

# Instrumented loops do not vectorise, and clang would warn of each. Unrolled, one file of them takes
# it over a minute to compile.
CLANG_SANITIZED := CC=clang CPPFLAGS='-Wno-pass-failed -DUNROLLED='

PACKAGES_PYTEST := python3-pytest python3-pytest-xdist python3-numpy python3-pil
PACKAGES_CLANG := clang libclang-rt-dev libomp-dev llvm
# Node's own builds bring npm, and conflict with Debian's.
PACKAGES_NPM := $(if $(shell command -v npm),,npm)

.PHONY: looks test test-sanitized test-pages test-slow test-threads test-arm fuzz fuzz-replay fuzzers

$(BUILD)/tests/unit/%: $(BUILD)/tests/unit/%.o $(BUILD)/libcelbake.a
	$(LINK) -lcmocka

$(UNIT_TESTS:=.o): | needs-test

PACKAGES_test := $(PACKAGES_PYTEST) libcmocka-dev python3-jsonschema ninja-build locales zsh fish \
	time

test: $(PROGRAM) $(TUNER) $(UNIT_TESTS) | needs-test ## the quick suite: unit, command-line and golden tests
	@for program in $(UNIT_TESTS); do $$program || exit; done
	$(PYTEST) tests/cli tests/golden

PACKAGES_looks := $(PACKAGES_PYTEST)

looks: $(PROGRAM) | needs-looks ## record the golden picture of each built-in preset anew
	CELBAKE_RECORD_LOOKS=1 $(PYTEST) tests/golden/test_looks.py

PACKAGES_test-sanitized := $(PACKAGES_test)

test-sanitized: | needs-test-sanitized ## the quick suite under ASan and UBSan
	CELBAKE_SANITIZED=1 $(SANITIZER_OPTIONS) $(MAKE) --no-print-directory \
		BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' test

PACKAGES_test-pages := $(PACKAGES_PYTEST) chromium chromium-driver firefox-esr python3-selenium

test-pages: $(PROGRAM) $(TUNER) | needs-test-pages ## the tuner, gallery and report, in two browsers
	$(PYTEST) tests/pages

PACKAGES_test-slow := $(PACKAGES_PYTEST) blender build-essential debhelper git lintian \
	chromium chromium-driver $(PACKAGES_NPM) python3-selenium man-db openssh-client openssh-server \
	parallel rsync

test-slow: $(PROGRAM) | needs-test-slow ## installing, packaging, Blender, and a batch over ssh
	$(PYTEST) tests/slow

PACKAGES_test-threads := $(PACKAGES_PYTEST) $(PACKAGES_CLANG)

test-threads: $(PROGRAM) | needs-test-threads ## the scheduler under ThreadSanitizer
	$(MAKE) BUILD=$(BUILD)/threads $(CLANG_SANITIZED) CFLAGS='-O2 -g -fsanitize=thread' \
		$(BUILD)/threads/celbake
	CELBAKE_THREADS_BUILD='$(abspath $(BUILD)/threads)' $(PYTEST) tests/builds/test_threads.py

PACKAGES_test-arm := $(PACKAGES_PYTEST) gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
SYSROOT := $(abspath $(BUILD)/arm/sysroot)

$(SYSROOT): | needs-test-arm
	tests/builds/arm-sysroot.sh $@

test-arm: $(PROGRAM) | $(SYSROOT) ## build for aarch64, and compare its pixels under qemu
	PKG_CONFIG_SYSROOT_DIR=$(SYSROOT) PKG_CONFIG_LIBDIR=$(SYSROOT)/lib/pkgconfig \
		$(MAKE) BUILD=$(BUILD)/arm CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
		CFLAGS='-O3 -Werror' CPPFLAGS='-isystem $(SYSROOT)/usr/include/aarch64-linux-gnu' \
		LDFLAGS=-L$(SYSROOT)/lib $(BUILD)/arm/celbake
	CELBAKE_ARM_BUILD='$(abspath $(BUILD)/arm)' $(PYTEST) tests/builds/test_arm.py

$(BUILD)/tests/fuzz/%: $(BUILD)/tests/fuzz/%.o $(BUILD)/libcelbake.a
	$(LINK) -fsanitize=fuzzer

PACKAGES_fuzz := $(PACKAGES_CLANG)
PACKAGES_fuzz-replay := $(PACKAGES_CLANG)
FUZZ := $(BUILD)/fuzz
FUZZER = $(FUZZ)/tests/fuzz/fuzz_$* -timeout=25 -artifact_prefix=$(FUZZ)/$*-

fuzzers: | needs-fuzz
	$(MAKE) BUILD=$(FUZZ) $(CLANG_SANITIZED) CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
		$(FUZZ_AREAS:%=$(FUZZ)/tests/fuzz/fuzz_%)

fuzz: $(FUZZ_AREAS:%=fuzz-area-%) ## fuzz each parser for FUZZ_SECONDS (300); one: fuzz-area-NAME

fuzz-replay: $(FUZZ_AREAS:%=replay-area-%) ## run each fuzzer once over tests/fuzz/corpus/

fuzz-area-%: fuzzers
	@mkdir -p $(FUZZ)/corpus/$*
	$(FUZZER) -max_total_time=$(FUZZ_SECONDS) $(FUZZ)/corpus/$* tests/fuzz/corpus/$*

replay-area-%: fuzzers
	$(FUZZER) -runs=0 tests/fuzz/corpus/$*
