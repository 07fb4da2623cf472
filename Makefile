VERSION := 1.0.0
BUILD ?= build
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O3 -g
LIBRARIES := libpng libjpeg libcjson libdeflate libisal expat zlib
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wformat=2 -Wundef -Wdouble-promotion -Wwrite-strings
OUR_CPPFLAGS = -Isrc -D_GNU_SOURCE -DCELBAKE_VERSION='"$(VERSION)"' \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LIBRARIES)))
OUR_CFLAGS := -std=c11 -fopenmp -ffp-contract=off -fno-trapping-math -fno-math-errno $(WARNINGS)
OUR_LIBS = $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -lm
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/*/*.c))

all: $(BUILD)/celbake

$(BUILD)/celbake: $(BUILD)/src/main.o $(BUILD)/libcelbake.a
	$(CC) $(CFLAGS) $(OUR_CFLAGS) $(LDFLAGS) -o $@ $^ $(OUR_LIBS)

$(BUILD)/tests/unit/%: $(BUILD)/tests/unit/%.o $(BUILD)/libcelbake.a
	$(CC) $(CFLAGS) $(OUR_CFLAGS) $(LDFLAGS) -o $@ $^ $(OUR_LIBS) -lcmocka

$(BUILD)/libcelbake.a: $(OBJECTS)
	$(RM) $@ && $(AR) qcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(OUR_CPPFLAGS) $(CPPFLAGS) $(CFLAGS) $(OUR_CFLAGS) -MMD -MP -c -o $@ $<

.SECONDARY:
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
