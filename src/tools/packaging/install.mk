# The manual, installing, and packages.

.PHONY: docs install install-lib install-lib-gl uninstall dist deb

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
all: lib-gl $(MANUAL_FILES)

to = $(DESTDIR)$(PREFIX)
to_lib = $(DESTDIR)$(LIBDIR)

# Installs a file, and makes the folders that lead to it: $(call put,MODE,FILE,PLACE)
put = install -d "$$(dirname $(3))" && install -m $(1) $(2) $(3)

# Installs a library, its header and its file for pkg-config: $(call put_library,NAME,LIBS)
define put_library
$(call put,644,src/$(1).h,'$(to)/include/$(1).h')
$(call put,644,$(BUILD)/lib$(1).a,'$(to_lib)/lib$(1).a')
$(call put,644,$(BUILD)/$(call shared,$(1)),'$(to_lib)/$(call shared,$(1),.$(VERSION))')
ln -sf $(call shared,$(1),.$(VERSION)) '$(to_lib)/$(call shared,$(1),.0)'
ln -sf $(call shared,$(1),.0) '$(to_lib)/$(call shared,$(1))'
$(call after_installing_library,$(1),'$(to_lib)/$(call shared,$(1),.$(VERSION))')
$(call put,644,src/tools/packaging/$(1).pc.in,'$(to_lib)/pkgconfig/$(1).pc')
sed 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|; s|@GL_LIBS@|$(2)|' \
	src/tools/packaging/$(1).pc.in > '$(to_lib)/pkgconfig/$(1).pc'
endef
installed_files = '$(to)/include/$(1).h' $(foreach file,lib$(1).a pkgconfig/$(1).pc \
	$(call shared,$(1)) $(call shared,$(1),.0) $(call shared,$(1),.$(VERSION)),'$(to_lib)/$(file)')

install-lib: lib
	$(call put_library,mote)

install-lib-gl: install-lib lib-gl
	$(call put_library,mote_gl,$(GL_LIBS))

install: install-lib-gl $(BUILD)/mote $(MANUAL_FILES)
	$(call put,755,$(BUILD)/mote,'$(to)/bin/mote')
	$(call put,644,$(BUILD)/manual/mote.man,'$(to)/share/man/man1/mote.1')
	$(call put,644,$(BUILD)/manual/mote.bash,'$(to)/share/bash-completion/completions/mote')
	$(call put,644,$(BUILD)/manual/mote.zsh,'$(to)/share/zsh/site-functions/_mote')
	@for file in $(BUILTIN_FILES); do $(call put,644,$$file,'$(to)/share/mote/'$$file) || exit; done

# Files are named one by one: effects that the user has put beside them stay.
uninstall:
	rm -f '$(to)/bin/mote' '$(to)/share/man/man1/mote.1' \
		'$(to)/share/bash-completion/completions/mote' '$(to)/share/zsh/site-functions/_mote' \
		$(call installed_files,mote) $(call installed_files,mote_gl)
	@rm -f $(foreach file,$(BUILTIN_FILES),'$(to)/share/mote/$(file)')
	@if [ -d '$(to)/share/mote' ]; then find '$(to)/share/mote' -type d -empty -delete; fi

# ---- Packages ------------------------------------------------------------------------------------

dist:
	@rm -rf $(BUILD)/dist && mkdir -p $(BUILD)/dist/mote-$(VERSION)
	@cp -pR $(wildcard Makefile README.md src effects textures tests docs .ci .clang-* .gitignore) \
		$(BUILD)/dist/mote-$(VERSION)
	tar -czf $(BUILD)/mote-$(VERSION).tar.gz $(TAR_FLAGS) --numeric-owner -C $(BUILD)/dist mote-$(VERSION)
	@rm -rf $(BUILD)/dist

deb: all
	rm -rf $(BUILD)/deb
	@$(MAKE) install DESTDIR=$(BUILD)/deb/debian/mote PREFIX=/usr LIBDIR=/usr/lib
	sh src/tools/packaging/deb.sh $(BUILD)/deb $(VERSION) $(BUILD)

# ---- What the tests need: an installed copy, and programs built against it -----------------------

STAGE := $(BUILD)/stage
staged = $(shell PKG_CONFIG_PATH=$(STAGE)/lib/pkgconfig $(PKG_CONFIG) $(1))
HOST_FLAGS = -std=c99 -pedantic -Wall -Wextra $(call staged,--cflags mote)

$(STAGE)/bin/mote: $(BUILD)/mote $(call library_files,mote) $(call library_files,mote_gl) \
		$(MANUAL_FILES) $(wildcard src/*.h src/tools/packaging/*.pc.in) src/tools/packaging/install.mk
	@rm -rf $(STAGE)
	@$(MAKE) -s install DESTDIR= PREFIX=$(STAGE) LIBDIR=$(STAGE)/lib

$(BUILD)/example: docs/example/game.c $(STAGE)/bin/mote $(SANITIZER_SETTINGS)
	$(LINK) $(HOST_FLAGS) $(call package_cflags,sdl2) $(CPPFLAGS) $< $(SANITIZER_SETTINGS) \
		$(call staged,--libs mote sdl2) -lm -Wl,-rpath,'$$ORIGIN/stage/lib' -o $@

$(BUILD)/example-level: $(addprefix docs/example/,level.c room.c room.h) $(STAGE)/bin/mote \
		$(SANITIZER_SETTINGS)
	$(LINK) $(HOST_FLAGS) $(call package_cflags,sdl2 cglm) $(CPPFLAGS) $(filter %.c %.o,$^) \
		$(call staged,--libs mote_gl sdl2) -lm -Wl,-rpath,'$$ORIGIN/stage/lib' -o $@

COMPATIBILITY_HOSTS := $(patsubst tests/compatibility/%.c,$(BUILD)/compatibility-%, \
	$(wildcard tests/compatibility/*.c))
$(COMPATIBILITY_HOSTS): $(BUILD)/compatibility-%: tests/compatibility/%.c $(STAGE)/bin/mote
	$(LINK) $(HOST_FLAGS) $< $(SANITIZER_SETTINGS) \
		$(call static_libs,$(call staged,--static --libs $(if $(filter %_gl,$*),mote_gl,mote))) \
		$(if $(filter %_gl,$*),$(call package_libs,egl)) -o $@

GAME_OBJECTS := $(GAME_TESTS:=.o) $(call helpers_in,tests/game)
GAME_LIBS = $(call staged,--libs mote_gl) -Wl,-rpath,$(abspath $(STAGE))/lib
$(GAME_OBJECTS): $(BUILD)/%.o: %.c $(wildcard src/*.h) | $(STAGE)/bin/mote
	@mkdir -p $(@D)
	$(filter-out -Isrc,$(COMPILE)) -Itests -isystem $(BUILD)/glad/include \
		$(call staged,--cflags mote_gl cmocka egl)

# A game may have a loader of its own, by the same names as the one inside libmote_gl.
$(GAME_TESTS): %: %.o $(call helpers_in,tests/game) $(BUILD)/tests/app/run.o \
		$(BUILD)/tests/core/scratch.o $(BUILD)/glad/src/gl.o $(SANITIZER_SETTINGS) $(STAGE)/bin/mote
	$(LINK) $(filter %.o,$^) $(GAME_LIBS) $(call package_libs,cmocka egl) -lm -o $@

static_libs = $(patsubst -lmote%,-l:libmote%.a,$(patsubst -lmote,-l:libmote.a,$(1)))
$(BUILD)/tests/game/test_game_memory: GAME_LIBS = \
	$(call static_libs,$(call staged,--static --libs mote_gl)) \
	$(patsubst %,-Wl$(comma)--wrap=%,malloc calloc realloc strdup open_memstream)

# game.c draws with SDL_RenderGeometry, which an older SDL lacks.
EXAMPLE = $(shell $(PKG_CONFIG) --atleast-version=2.0.18 sdl2 2>/dev/null && echo $(BUILD)/example)
test: $(if $(call chosen,$(APP_TESTS)),$(EXAMPLE) $(BUILD)/example-level $(COMPATIBILITY_HOSTS) \
	$(addprefix $(BUILD)/manual/mote.,markdown keys language))
