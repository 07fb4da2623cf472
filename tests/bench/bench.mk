# The benchmark. BENCH_FLAGS goes to targets.py, as in `make bench BENCH_FLAGS='--only headline'`.
BENCH := $(BUILD)/bench
ODIFF := $(BENCH)/node_modules/.bin/odiff
VIPS_FLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags vips))

PACKAGES_bench := libvips-dev libvips-tools python3-opencv python3-numpy python3-pil time \
	openimageio-tools gmic ffmpeg $(PACKAGES_NPM)

PACKAGES_bench-tuner := python3-numpy python3-pil chromium chromium-driver python3-selenium

.PHONY: bench bench-tuner

bench: $(PROGRAM) $(BENCH)/vips-peer $(BENCH)/idle $(ODIFF) ## measure each speed target beside the peers
	PYTHONDONTWRITEBYTECODE=1 $(PYTHON) tests/bench/targets.py $(PROGRAM) $(BENCH) $(BENCH_FLAGS)

bench-tuner: $(PROGRAM) $(TUNER) | needs-bench-tuner ## measure the tuner's delay and its memory
	$(PYTHON) tests/bench/make_inputs.py --only frame $(BENCH)/tuner
	$(PYTHON) tests/bench/tuner.py $(PROGRAM) samples/hero.png $(BENCH)/tuner/frame.png

$(BENCH)/vips-peer: tests/bench/peers/vips.c | needs-bench
	@mkdir -p $(@D)
	$(CC) -O2 $(VIPS_FLAGS) -o $@ $< $(shell $(PKG_CONFIG) --libs vips) -lm

$(BENCH)/idle: tests/bench/idle.c | libraries
	@mkdir -p $(@D)
	$(LINK:-o=-Wl,--no-as-needed -o)

$(ODIFF): | needs-bench
	npm install --prefix $(BENCH) --no-save --no-audit --no-fund odiff-bin@4
