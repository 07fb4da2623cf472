# What each target needs from the system. A target GOAL lists its Debian packages in PACKAGES_GOAL
# and depends on needs-GOAL: then `make deps GOAL` installs them first, and `make GOAL` names
# those that are missing.
LIBRARY_DEBS := $(foreach pair,$(LIBRARY_PACKAGES) $(TUNER_PACKAGES),$(lastword $(subst :, ,$(pair))))
PACKAGES := gcc libc6-dev pkg-config $(LIBRARY_DEBS)
OTHER_GOALS := $(filter-out deps,$(MAKECMDGOALS))
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

.PHONY: deps libraries tuner-libraries FORCE

deps: ## install Debian's packages for the targets named with it; alone, for `test`
	@src/packaging/packages.sh install $(sort $(PACKAGES) \
		$(foreach goal,$(or $(OTHER_GOALS),test),$(PACKAGES_$(goal))))

# Those for Windows are built, not found.
ifneq ($(SYSTEM),Windows)
libraries: | $(AFTER_DEPS)
	@PKG_CONFIG='$(PKG_CONFIG)' PREPROCESS='$(CC) $(SYSTEM_CPPFLAGS) $(CPPFLAGS) -E' \
		src/packaging/libraries.sh $(LIBRARY_PACKAGES)

tuner-libraries: | $(AFTER_DEPS)
	@PKG_CONFIG='$(PKG_CONFIG)' src/packaging/libraries.sh $(TUNER_PACKAGES)
endif

needs-%: FORCE | $(AFTER_DEPS)
	@src/packaging/packages.sh name $* $(PACKAGES_$*)
