# Bakes ../NAME.png under styles/NAME.json into build/NAME.png.
CELBAKE ?= celbake
SPRITES := $(patsubst %,build/%.png,hero walk toadstool island)

.PHONY: all check accept clean

all: $(SPRITES)

# The depfile names the maps, the atlas and the inherited presets that celbake read.
build/%.png: ../%.png styles/%.json
	$(CELBAKE) $< -p styles/$*.json -o $@ --depfile $@.d

check: all
	$(CELBAKE) diff expected build --report build/report.html

accept: all
	mkdir -p expected
	$(CELBAKE) diff expected build --update --prune

clean:
	$(RM) -r build

-include $(SPRITES:=.d)
