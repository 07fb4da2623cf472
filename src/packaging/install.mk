# Installing, and the two packages: a source archive and a .deb.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
BASHDIR ?= $(DATADIR)/bash-completion/completions
ZSHDIR ?= $(DATADIR)/zsh/site-functions
FISHDIR ?= $(DATADIR)/fish/vendor_completions.d

PRESETS := $(wildcard presets/*.json)
RELEASE := celbake-$(VERSION)

.PHONY: install uninstall dist deb

# The program prints these itself, from the tables that it parses with.
PRINTED := $(addprefix $(BUILD)/share/,completions.bash completions.zsh completions.fish \
	preset.schema.json)

$(BUILD)/share/completions.%: $(PROGRAM)
	@mkdir -p $(@D)
	$(PROGRAM) --completions $* > $@

$(BUILD)/share/preset.schema.json: $(PROGRAM)
	@mkdir -p $(@D)
	$(PROGRAM) schema > $@

$(BUILD)/share/celbake-tune.1:
	@mkdir -p $(@D)
	echo '.so man1/celbake.1' > $@

# Calls $1 with the mode, the source and the place of each file that is installed.
define each_installed
$(call $1,755,$(PROGRAM),$(BINDIR)/celbake)
$(call $1,755,$(TUNER),$(BINDIR)/celbake-tune)
$(call $1,644,$(BUILD)/share/celbake-tune.1,$(MANDIR)/man1/celbake-tune.1)
$(call $1,644,man/celbake.1,$(MANDIR)/man1/celbake.1)
$(call $1,644,man/celbake-preset.5,$(MANDIR)/man5/celbake-preset.5)
$(call $1,644,$(BUILD)/share/completions.bash,$(BASHDIR)/celbake)
$(call $1,644,$(BUILD)/share/completions.zsh,$(ZSHDIR)/_celbake)
$(call $1,644,$(BUILD)/share/completions.fish,$(FISHDIR)/celbake.fish)
$(call $1,644,$(BUILD)/share/preset.schema.json,$(DATADIR)/celbake/preset.schema.json)
$(foreach preset,$(PRESETS),$(call $1,644,$(preset),$(DATADIR)/celbake/$(preset))
)
endef
install_file = mkdir -p "$$(dirname '$(DESTDIR)$3')" && install -m $1 $2 '$(DESTDIR)$3'
remove_file = $(RM) '$(DESTDIR)$3'

install: $(PROGRAM) $(TUNER) $(PRINTED) $(BUILD)/share/celbake-tune.1 ## install under DESTDIR and PREFIX (/usr/local)
	$(call each_installed,install_file)

uninstall: ## remove what `install` put there
	$(call each_installed,remove_file)
	@rmdir '$(DESTDIR)$(DATADIR)/celbake/presets' '$(DESTDIR)$(DATADIR)/celbake' 2>/dev/null || true

dist: ## pack the sources as build/celbake-VERSION.tar.gz
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/$(RELEASE).tar.gz --transform 's,^,$(RELEASE)/,S' --sort=name \
		--owner=0 --group=0 --numeric-owner --exclude=build --exclude=__pycache__ \
		--exclude=samples/game/expected \
		.ci .clang-format .clang-tidy .flake8 .gitignore Makefile $(wildcard *.md) LICENSE \
		man presets samples src tests

PACKAGES_deb := build-essential debhelper
DEB_SOURCE := $(BUILD)/deb/$(RELEASE)

deb: dist | needs-deb libraries tuner-libraries ## build a Debian package in build/
	$(RM) -r $(BUILD)/deb && mkdir $(BUILD)/deb
	tar -xzf $(BUILD)/$(RELEASE).tar.gz -C $(BUILD)/deb
	cp -R src/packaging/debian $(DEB_SOURCE)
	sed -i "s/@VERSION@/$(VERSION)/; s/@DATE@/$$(date -R)/" $(DEB_SOURCE)/debian/changelog
	cd $(DEB_SOURCE) && MAKEFLAGS= dpkg-buildpackage --build=binary --no-sign
	cp $(BUILD)/deb/celbake_$(VERSION)_*.deb $(BUILD)
