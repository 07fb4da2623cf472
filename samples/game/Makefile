# Bakes the samples into build/. celbake itself finds out what has changed.
CELBAKE ?= celbake
ART := ../hero.png ../walk.json ../toadstool.png ../island.png

.PHONY: all check accept clean
all:
	@$(CELBAKE) $(ART) -p styles/game.json --sync -o build/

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
