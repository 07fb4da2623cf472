# macOS: building there, with Apple's clang and Homebrew's libraries, and compiling for it here.
# Its make is GNU Make 3.81, so the Makefile uses nothing newer.
APPLE_OPENMP := -Xpreprocessor -fopenmp

ifeq ($(SYSTEM),Darwin)
HOMEBREW_PREFIX ?= $(shell brew --prefix)
LINKED_IN :=
OUR_CFLAGS := $(patsubst -fopenmp,$(APPLE_OPENMP),$(OUR_CFLAGS))
# pkg-config knows neither giflib nor libomp.
SYSTEM_CPPFLAGS := -isystem $(HOMEBREW_PREFIX)/include -isystem $(HOMEBREW_PREFIX)/opt/libomp/include
OUR_LDFLAGS := -L$(HOMEBREW_PREFIX)/lib -L$(HOMEBREW_PREFIX)/opt/libomp/lib -lomp
endif

# Zig's clang comes with the headers of macOS. Those of the libraries are Debian's, laid out as
# Homebrew would, and apart from Linux's own, which must not be found.
ZIG ?= zig
MACOS := $(BUILD)/macos
PACKAGES_compile-macos := libomp-dev

.PHONY: compile-macos

compile-macos: | needs-compile-macos libraries ## compile, but not link, for arm64 macOS with ZIG (zig)
	@$(ZIG) version >/dev/null || { echo 'install Zig, or give its path as ZIG=' >&2; exit 1; }
	@tests/builds/macos-headers.sh $(MACOS)/brew $(LIBRARY_DEBS)
	@$(MAKE) --no-print-directory SYSTEM=Darwin BUILD=$(MACOS) HOMEBREW_PREFIX=$(MACOS)/brew \
		CC='$(ZIG) cc -target aarch64-macos' CFLAGS='-O2 -Werror' LIBRARY_CPPFLAGS= \
		TUNER_CPPFLAGS= program-objects
