# The benchmark. BENCH_FLAGS goes to targets.py, as in `make bench BENCH_FLAGS='--only headline'`.
BENCH := $(BUILD)/bench
ODIFF := $(BENCH)/node_modules/.bin/odiff
VIPS_FLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags vips))

PACKAGES_bench := libvips-dev libvips-tools python3-opencv python3-numpy python3-pil time \
	openimageio-tools $(if $(shell command -v npm),,npm)

.PHONY: bench

bench: $(PROGRAM) $(BENCH)/vips-peer $(BENCH)/idle $(ODIFF) ## measure each speed target beside the peers
	PYTHONDONTWRITEBYTECODE=1 $(PYTHON) tests/bench/targets.py $(PROGRAM) $(BENCH) $(BENCH_FLAGS)

$(BENCH)/vips-peer: tests/bench/peers/vips.c | needs-bench
	@mkdir -p $(@D)
	$(CC) -O2 $(VIPS_FLAGS) -o $@ $< $(shell $(PKG_CONFIG) --libs vips) -lm

$(BENCH)/idle: tests/bench/idle.c | libraries
	@mkdir -p $(@D)
	$(LINK:-o=-Wl,--no-as-needed -o)

$(ODIFF): | needs-bench
	npm install --prefix $(BENCH) --no-save --no-audit --no-fund odiff-bin@4
