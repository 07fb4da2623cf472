# Cross-building for Windows with Debian's MinGW. `make windows` calls make again with
# SYSTEM=Windows, for which the second half of this file holds.
MINGW := x86_64-w64-mingw32
WINDOWS := $(if $(filter Windows,$(SYSTEM)),$(BUILD),$(BUILD)/windows)
MAKE_WINDOWS = $(MAKE) --no-print-directory SYSTEM=Windows BUILD=$(WINDOWS) \
	CC=$(MINGW)-gcc-posix AR=$(MINGW)-ar

PACKAGES_windows := gcc-mingw-w64-x86-64-posix dpkg-dev cmake nasm yasm mandoc zip

.PHONY: windows lint-windows test-windows

windows: | needs-windows ## cross-build for Windows, as build/celbake-VERSION-windows.zip
	+@$(MAKE_WINDOWS) $(WINDOWS)/$(RELEASE)-windows.zip
	@cp $(WINDOWS)/$(RELEASE)-windows.zip $(BUILD)

PACKAGES_test-windows := $(PACKAGES_windows) $(PACKAGES_test) wine wine64

test-windows: windows $(PROGRAM) | needs-test-windows ## run the tests against that zip, under Wine
	tests/builds/wine.sh '$(abspath $(WINDOWS)/$(RELEASE))' '$(abspath $(PROGRAM))' \
		$(PYTHON) -m pytest -q -n auto -p builds.wine $(PYTEST_FLAGS) \
		tests/builds/test_windows.py tests/cli tests/golden

PACKAGES_lint-windows := $(PACKAGES_windows) clang-tidy libomp-dev

lint-windows: | needs-lint-windows ## what `lint` leaves out for want of MinGW
	+@$(MAKE_WINDOWS) $(addprefix tidy/,$(WINDOWS_SOURCES)) OUR_CFLAGS='--target=$(MINGW) \
		-std=c11 -fopenmp $(WARNINGS)'

ifeq ($(SYSTEM),Windows)

# Debian's source packages, in the order of linking.
PROGRAM_SOURCES := libpng1.6 libjpeg-turbo cjson libdeflate libisal expat giflib libwebp openexr zlib
BUILT_SOURCES := $(PROGRAM_SOURCES) libmicrohttpd
UNPACKED := $(abspath $(BUILD)/sources)
BUILT := $(abspath $(BUILD)/libraries)

LIBRARY_CPPFLAGS := -isystem $(BUILT)/include -DCJSON_HIDE_SYMBOLS -DXML_STATIC \
	-include base/os/windows/libc.h
OUR_LIBS := $(PROGRAM_SOURCES:%=$(BUILT)/lib/%.a) -lws2_32 -lbcrypt
TUNER_CPPFLAGS :=
TUNER_LIBS := $(BUILT)/lib/libmicrohttpd.a -lws2_32
# gcc does not align the stack of 64-bit Windows for the AVX registers that it spills.
OUR_CFLAGS += -Wa,-muse-unaligned-vector-move
# Threads get as much stack as on Linux.
OUR_LDFLAGS := -static -municode -Wl,--stack,8388608,--no-insert-timestamp

libraries tuner-libraries: $(BUILT_SOURCES:%=$(BUILT)/lib/%.a)

# OpenEXR takes one header from Imath.
$(UNPACKED):
	$(call say,download,$@) src/packaging/windows/sources.sh $@ $(BUILT_SOURCES) imath

$(BUILT)/lib/%.a: | $(UNPACKED)
	$(call say,build,$*) src/packaging/windows/library.sh $(MINGW) $(UNPACKED) $(BUILT) $*

$(BUILT)/lib/libpng1.6.a $(BUILT)/lib/openexr.a: | $(BUILT)/lib/zlib.a

$(BUILD)/$(RELEASE)-windows.zip: $(PROGRAM) $(TUNER) $(wildcard man/*.[15]) $(PRESETS) LICENSE \
		src/packaging/windows/pack.sh src/packaging/windows/README.txt
	$(call say,pack,$@) src/packaging/windows/pack.sh $(MINGW) $(BUILD) $(RELEASE)

endif
