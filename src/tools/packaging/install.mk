# The manual, installing, and packages.

.PHONY: docs install install-lib uninstall dist deb

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib

# ---- The manual, from the commands' tables -------------------------------------------------------

MANUAL_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/tools/manual/*.c))
MANUAL_FILES := $(addprefix $(BUILD)/manual/mote.,man bash zsh)
$(MANUAL_OBJECTS): PART_FLAGS = $(PROGRAM_FLAGS)
$(MANUAL_OBJECTS): | $(BUILD)/glad/src/gl.c

$(BUILD)/write-manual: $(MANUAL_OBJECTS) $(filter-out %/cli/main.o,$(PROGRAM_OBJECTS)) \
		$(LIBRARY_OBJECTS) $(SANITIZER_SETTINGS)
	$(LINK) $^ $(PROGRAM_LIBS) -o $@

$(BUILD)/manual/mote.%: $(BUILD)/write-manual src/tools/manual/completion.bash src/tools/manual/completion.zsh
	@mkdir -p $(@D)
	$< $* > $@ $(if $(filter bash zsh,$*),&& cat src/tools/manual/completion.$* >> $@)

# Rewrites what follows the marker in each page. A test fails while that is stale.
rewrite_page = sed '/^<!-- .*make docs/q' docs/$(1) | cat - $(BUILD)/manual/mote.$(2) \
	> $(BUILD)/$(1) && cp $(BUILD)/$(1) docs/$(1)
docs: $(BUILD)/manual/mote.markdown $(BUILD)/manual/mote.keys $(BUILD)/manual/mote.language
	$(call rewrite_page,format.md,language)
	$(call rewrite_page,command-line.md,markdown)
	$(call rewrite_page,player.md,keys)

# ---- Installing ----------------------------------------------------------------------------------

# All is built by a plain `make`, so that `sudo make install` only copies.
all: lib $(MANUAL_FILES)

to = $(DESTDIR)$(PREFIX)
to_lib = $(DESTDIR)$(LIBDIR)

install-lib: $(BUILD)/libmote.a $(BUILD)/libmote.so
	install -Dm644 src/mote.h '$(to)/include/mote.h'
	install -Dm644 $(BUILD)/libmote.a '$(to_lib)/libmote.a'
	install -Dm644 $(BUILD)/libmote.so '$(to_lib)/libmote.so.$(VERSION)'
	ln -sf libmote.so.$(VERSION) '$(to_lib)/$(SONAME)'
	ln -sf $(SONAME) '$(to_lib)/libmote.so'
	sed 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|' \
		src/tools/packaging/mote.pc.in | install -Dm644 /dev/stdin '$(to_lib)/pkgconfig/mote.pc'
	@if [ -z '$(DESTDIR)' ] && [ '$(PREFIX)' = /usr/local ]; then ldconfig || true; fi

install: install-lib $(BUILD)/mote $(MANUAL_FILES)
	install -Dm755 $(BUILD)/mote '$(to)/bin/mote'
	install -Dm644 $(BUILD)/manual/mote.man '$(to)/share/man/man1/mote.1'
	install -Dm644 $(BUILD)/manual/mote.bash '$(to)/share/bash-completion/completions/mote'
	install -Dm644 $(BUILD)/manual/mote.zsh '$(to)/share/zsh/site-functions/_mote'
	@for file in $(BUILTIN_FILES); do install -Dm644 $$file '$(to)/share/mote/'$$file || exit; done

# Files are named one by one: effects that the user has put beside them stay.
uninstall:
	rm -f '$(to)/bin/mote' '$(to)/include/mote.h' '$(to)/share/man/man1/mote.1' \
		'$(to)/share/bash-completion/completions/mote' '$(to)/share/zsh/site-functions/_mote' \
		$(foreach file,libmote.a libmote.so $(SONAME) libmote.so.$(VERSION) pkgconfig/mote.pc, \
		'$(to_lib)/$(file)')
	@rm -f $(foreach file,$(BUILTIN_FILES),'$(to)/share/mote/$(file)')
	@if [ -d '$(to)/share/mote' ]; then find '$(to)/share/mote' -type d -empty -delete; fi

# ---- Packages ------------------------------------------------------------------------------------

dist:
	@mkdir -p $(BUILD)
	tar --create --gzip --file=$(BUILD)/mote-$(VERSION).tar.gz --sort=name --owner=0 --group=0 \
		--numeric-owner --transform='s|^|mote-$(VERSION)/|S' \
		$(wildcard Makefile README.md src effects textures tests docs .ci .clang-* .gitignore)

deb: all
	rm -rf $(BUILD)/deb
	@$(MAKE) install DESTDIR=$(BUILD)/deb/debian/mote PREFIX=/usr LIBDIR=/usr/lib
	sh src/tools/packaging/deb.sh $(BUILD)/deb $(VERSION) $(BUILD)

# ---- What the tests need: an installed copy, and programs built against it -----------------------

STAGE := $(BUILD)/stage
staged = $(shell PKG_CONFIG_PATH=$(STAGE)/lib/pkgconfig $(PKG_CONFIG) $(1))
HOST_FLAGS = -std=c99 -pedantic -Wall -Wextra $(call staged,--cflags mote)

$(STAGE)/bin/mote: $(BUILD)/mote $(BUILD)/libmote.a $(BUILD)/libmote.so $(MANUAL_FILES) \
		src/tools/packaging/install.mk src/tools/packaging/mote.pc.in
	@rm -rf $(STAGE)
	@$(MAKE) -s install DESTDIR= PREFIX=$(STAGE) LIBDIR=$(STAGE)/lib

$(BUILD)/example: docs/example/game.c $(STAGE)/bin/mote $(SANITIZER_SETTINGS)
	$(LINK) $(HOST_FLAGS) $(call package_cflags,sdl2 stb) $< $(SANITIZER_SETTINGS) \
		$(call staged,--libs mote sdl2 stb) -Wl,-rpath,'$$ORIGIN/stage/lib' -o $@

COMPATIBILITY_HOSTS := $(patsubst tests/compatibility/%.c,$(BUILD)/compatibility-%, \
	$(wildcard tests/compatibility/*.c))
$(COMPATIBILITY_HOSTS): $(BUILD)/compatibility-%: tests/compatibility/%.c $(STAGE)/bin/mote
	$(LINK) $(HOST_FLAGS) $< \
		$(patsubst -lmote,-l:libmote.a,$(call staged,--static --libs mote)) -o $@

test: $(if $(call chosen,$(APP_TESTS)),$(BUILD)/example $(COMPATIBILITY_HOSTS) \
	$(addprefix $(BUILD)/manual/mote.,markdown keys language))
