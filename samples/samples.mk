# The samples: baking them, and making them and the pictures of the documents again.
GENERATOR := $(BUILD)/samples/generate
DEMO := $(BUILD)/demo
LOOKS := $(basename $(notdir $(wildcard presets/*.json)))

.PHONY: demo samples pictures

demo: $(PROGRAM) $(TUNER) ## bake the samples into build/demo/
	@for look in $(LOOKS); do \
		$(PROGRAM) -p $$look samples/hero.png -o $(DEMO)/hero-$$look.png || exit; \
	done
	$(PROGRAM) -p cel samples/walk.json -o $(DEMO)/
	$(PROGRAM) -p pixel samples/toadstool.png -o $(DEMO)/
	$(PROGRAM) -p comic -s depth.scale=100% samples/island.png -o $(DEMO)/
	$(PROGRAM) gallery samples/hero.png -o $(DEMO)/gallery.html
	@echo
	@echo 'The pictures are in $(DEMO)/. Open $(DEMO)/gallery.html to see every look.'

$(GENERATOR): $(patsubst %.c,$(BUILD)/%.o,$(wildcard samples/generator/*.c))
	$(LINK)

samples: $(GENERATOR) ## draw the sample art again
	cd samples && '$(abspath $(GENERATOR))'

PACKAGES_pictures := python3-pil fonts-dejavu-core chromium

pictures: $(PROGRAM) $(TUNER) | needs-pictures ## remake samples/pictures/ and the looks in samples/README.md
	$(PYTHON) samples/pictures/remake.py $(PROGRAM)
	$(PYTHON) samples/pictures/screenshot.py $(PROGRAM)
