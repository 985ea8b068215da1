# Builds mote. Every output goes under $(BUILD). docs/building.md explains each target.

# SANITIZE=address,undefined or SANITIZE=thread builds with those, in a folder of its own.
# So does DEV=1, which compiles quickly: one instruction set, lightly optimised.
comma := ,
BUILD ?= build$(if $(DEV),/dev)$(if $(SANITIZE),/$(subst $(comma),-,$(SANITIZE)))
CFLAGS ?= $(if $(DEV),-O1,-O2) -g
PKG_CONFIG ?= pkg-config

MAKEFLAGS += --no-print-directory
# For a make within make: use every processor, unless the user has chosen a number.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all deps run lib lib-gl test test-core clean

# ---- What the other goals need -------------------------------------------------------------------

OTHER_GOALS := $(filter-out deps,$(MAKECMDGOALS))
DEPS = CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' PKG_CONFIG='$(PKG_CONFIG)' ASSIMP='$(ASSIMP)' \
	sh src/tools/packaging/deps.sh

deps:
	@$(DEPS) install $(OTHER_GOALS)

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# The other goals are left to a second make, which starts once the compiler and pkg-config are there.
.PHONY: after-deps $(OTHER_GOALS)
$(OTHER_GOALS): after-deps
	@:
after-deps: deps
	@$(MAKE) $(JOBS) $(OTHER_GOALS)

else # to the end of the file

# A few chosen tests may need none of the programs that the others run.
CHECKED_GOALS := $(if $(ONLY),$(patsubst test,all test-core,$(MAKECMDGOALS)),$(MAKECMDGOALS))
ifneq ($(if $(UNCHECKED),,$(shell $(DEPS) check $(BUILD)/checked $(CHECKED_GOALS) || echo lacking)),)
$(error nothing was built; docs/building.md lists what mote needs)
endif

# ---- Flags ---------------------------------------------------------------------------------------

include src/platform/platform.mk

# Model files are read if Assimp is there and new enough. ASSIMP=no does without, and yes insists.
WITH_ASSIMP := $(or $(ASSIMP),$(shell $(DEPS) has models && echo yes),no)
ifeq ($(filter yes no,$(WITH_ASSIMP)),)
$(error ASSIMP is yes or no, not $(ASSIMP))
endif
MODEL_PACKAGES := $(if $(filter yes,$(WITH_ASSIMP)),assimp)

LIBRARY_PACKAGES := inih
GL_PACKAGES := zlib $(MODEL_PACKAGES)
PROGRAM_PACKAGES := sdl2 cglm expat fontconfig jansson $(HEADLESS_PACKAGES) $(GL_PACKAGES)
package_cflags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1)))
package_libs = $(shell $(PKG_CONFIG) --libs $(1))

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	$(PLATFORM_WARNINGS)
# These come after the user's CFLAGS: the same bits on every path depend on them.
EXACT := -std=c11 -fno-fast-math -ffp-contract=off -fno-math-errno
SANITIZER_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all \
	-fno-omit-frame-pointer)
SOURCE_FLAGS := -Isrc -D_XOPEN_SOURCE=700 $(PLATFORM_FLAGS) $(if $(DEV),-DSIMD_BASELINE_ONLY)
# Starts a recipe's line, and shows the target in place of the command; V=1 shows the command.
BRIEFLY = $(if $(V)$(findstring s,$(firstword -$(MAKEFLAGS))),,@echo "  $@";)
COMPILE = $(BRIEFLY) $(CC) $(SOURCE_FLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(SANITIZER_FLAGS) \
	$(EXACT) -pthread -MMD -MP $(PART_FLAGS) -c $< -o $@
LINK = $(BRIEFLY) $(CC) $(CFLAGS) $(SANITIZER_FLAGS) $(LDFLAGS) $(if $(SANITIZE),-rdynamic)
SANITIZER_SETTINGS := $(if $(SANITIZE),$(BUILD)/tests/tools/sanitizer_settings.o)

# Without -fno-lto, the library's own symbols could not be made local.
HIDDEN := -fPIC -fvisibility=hidden -fno-lto -fno-common
LIBRARY_FLAGS = $(HIDDEN) $(call package_cflags,$(LIBRARY_PACKAGES))
GL_FLAGS = $(HIDDEN) -isystem $(BUILD)/glad/include $(call package_cflags,cglm $(GL_PACKAGES))
PROGRAM_FLAGS = -isystem $(BUILD)/glad/include $(call package_cflags,$(PROGRAM_PACKAGES))
LIBRARY_LIBS = $(call package_libs,$(LIBRARY_PACKAGES)) -pthread -lm
GL_LIBS = $(call package_libs,$(GL_PACKAGES)) -lm
PROGRAM_LIBS = $(call package_libs,$(PROGRAM_PACKAGES)) $(LIBRARY_LIBS)

# ---- libmote -------------------------------------------------------------------------------------

# The files below some folders of src/ whose names match a pattern.
files_in = $(sort $(shell find $(wildcard $(addprefix src/,$(1))) -name '$(2)'))

# Each file of a kernels/ folder is compiled once for each instruction set; see src/base/wide/simd.h.
X86_SETS := $(if $(findstring x86_64,$(TARGET)),avx2 avx512)
KERNEL_SETS := $(if $(DEV),baseline,plain baseline $(X86_SETS))
KERNEL_FLAGS_plain := -DWIDE_LANES=1
KERNEL_FLAGS_baseline := -DWIDE_LANES=4
KERNEL_FLAGS_avx2 := -DWIDE_LANES=8 -mavx2 -mpopcnt
KERNEL_FLAGS_avx512 := -DWIDE_LANES=16 -mavx512f -mavx512dq -mavx512bw -mpopcnt

BUILTIN_FILES := $(sort $(wildcard effects/*.ini effects/*.glsl effects/*/*.ini textures/*.png textures/*.bmp))
KERNEL_SOURCES := $(call files_in,*/kernels */*/kernels,*.c)
# The objects of some sources: one for each, and for a kernel one for each instruction set.
objects_of = $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(KERNEL_SOURCES),$(1))) \
	$(foreach set,$(KERNEL_SETS),$(patsubst %.c,$(BUILD)/%.$(set).o,$(filter $(KERNEL_SOURCES),$(1))))
LIBRARY_SOURCES := $(wildcard src/platform/*.c) $(call files_in,base generate effect plan sim batch,*.c)
LIBRARY_OBJECTS := $(call objects_of,$(LIBRARY_SOURCES)) $(BUILD)/generated/builtins.o
# Code that follows one particle calls this kernel with one lane, whatever the instruction set.
LIBRARY_OBJECTS += $(if $(DEV),$(BUILD)/src/sim/kernels/contacts.plain.o)

$(LIBRARY_OBJECTS): PART_FLAGS = $(LIBRARY_FLAGS)

define kernel_rule
$$(BUILD)/%.$(1).o: %.c
	@mkdir -p $$(@D)
	$$(COMPILE) $$(KERNEL_FLAGS_$(1))
endef
$(foreach set,plain baseline $(X86_SETS),$(eval $(call kernel_rule,$(set))))

# The folders are prerequisites so that removing a file also rebuilds the table.
$(BUILD)/generated/builtins.c: src/base/embed.sh $(BUILTIN_FILES) $(sort $(dir $(BUILTIN_FILES)))
	@mkdir -p $(@D)
	@sh $< builtins $(BUILTIN_FILES) > $@

VERSION := $(shell sed -n 's/.*define MOTE_VERSION "\(.*\)"/\1/p' src/mote.h)

library_files = $(BUILD)/lib$(1).a $(BUILD)/$(call shared,$(1))

# One object with only the mote_ symbols left global, so that no other name can clash with a game's.
define archive_library
$(BRIEFLY) $(CC) -r -nostdlib $^ -o $(@:.a=.o)
$(call localize_symbols,$(@:.a=.o))
rm -f $@ && $(AR) rcs $@ $(@:.a=.o)
endef

# The headers only ever grow, so the sonames stay: $(call link_library,NAME,LIBS)
define link_library
$(LINK) $(call shared_flags,$(1)) $^ $(2) -o $@
ln -sf $(@F) $(BUILD)/$(call shared,$(1),.0)
endef

lib: $(call library_files,mote)

$(BUILD)/libmote.a: $(LIBRARY_OBJECTS)
	$(archive_library)

$(BUILD)/$(call shared,mote): $(LIBRARY_OBJECTS)
	$(call link_library,mote,$(LIBRARY_LIBS))

# ---- libmote_gl ----------------------------------------------------------------------------------

ASSIMP_SOURCES := $(wildcard src/assets/models/assimp*.c)
NO_ASSIMP_SOURCE := src/assets/models/no_assimp.c
GL_SOURCES := $(filter-out $(if $(MODEL_PACKAGES),$(NO_ASSIMP_SOURCE),$(ASSIMP_SOURCES)), \
	$(call files_in,assets render,*.c))
GL_OBJECTS := $(call objects_of,$(GL_SOURCES)) $(BUILD)/generated/render_shaders.o \
	$(BUILD)/glad/src/gl.o
# libmote hides these, so libmote_gl has a copy of its own.
GL_BASE_OBJECTS := $(addprefix $(BUILD)/src/base/,memory.o sort.o wide/simd.o)

$(GL_OBJECTS): PART_FLAGS = $(GL_FLAGS)

lib-gl: lib $(call library_files,mote_gl)

$(BUILD)/libmote_gl.a: $(GL_OBJECTS) $(GL_BASE_OBJECTS)
	$(archive_library)

$(BUILD)/$(call shared,mote_gl): $(GL_OBJECTS) $(GL_BASE_OBJECTS) $(BUILD)/$(call shared,mote)
	$(call link_library,mote_gl,$(GL_LIBS))

# ---- The program ---------------------------------------------------------------------------------

APP_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(call files_in,platform/program app,*.c)) \
	$(BUILD)/generated/app_shaders.o
PROGRAM_OBJECTS := $(GL_OBJECTS) $(APP_OBJECTS)

all: $(BUILD)/mote

$(BUILD)/mote: $(PROGRAM_OBJECTS) $(LIBRARY_OBJECTS) $(SANITIZER_SETTINGS)
	$(LINK) $^ $(PROGRAM_LIBS) -o $@

run: $(BUILD)/mote
	@sh src/tools/packaging/first-run.sh $< $(BUILD)/fire.png

$(APP_OBJECTS): PART_FLAGS = $(PROGRAM_FLAGS)
$(PROGRAM_OBJECTS): | $(BUILD)/glad/src/gl.c

# When Assimp comes or goes, this has all that holds the decoder linked again. The stamp is phony
# while it is missing, since make would not otherwise miss a secondary file.
ASSIMP_STAMP := $(BUILD)/assimp-$(WITH_ASSIMP)
.PHONY: $(if $(wildcard $(ASSIMP_STAMP)),,$(ASSIMP_STAMP))
$(BUILD)/src/assets/decoder.o: $(ASSIMP_STAMP)
$(ASSIMP_STAMP):
	@mkdir -p $(@D) && rm -f $(BUILD)/assimp-* && touch $@

# The code in these is not ours to mend. AddressSanitizer still watches it.
FOREIGN_OBJECTS := $(BUILD)/glad/src/gl.o $(BUILD)/src/assets/stb.o $(BUILD)/src/assets/resize.o
$(FOREIGN_OBJECTS): WARNINGS := -w
$(FOREIGN_OBJECTS): SANITIZER_FLAGS += $(if $(SANITIZE),-fno-sanitize=undefined$(comma)float-cast-overflow)

$(BUILD)/glad/src/gl.c: src/tools/packaging/glad.sh
	$(BRIEFLY) sh $< $(BUILD)/glad

$(BUILD)/generated/render_shaders.c: $(call files_in,render,*.glsl)
$(BUILD)/generated/app_shaders.c: $(call files_in,app,*.glsl)
$(BUILD)/generated/%_shaders.c: src/base/embed.sh
	@mkdir -p $(@D)
	@sh $< texts $(filter %.glsl,$^) > $@

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/%.o: $(BUILD)/%.c
	$(COMPILE)

# ---- Textures and pictures -----------------------------------------------------------------------

# What these targets write is committed, so an ordinary build runs neither.
.PHONY: textures gallery
TEXTURE_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/tools/textures/*.c))
$(TEXTURE_OBJECTS): PART_FLAGS = $(call package_cflags,zlib)

$(BUILD)/paint-textures: $(TEXTURE_OBJECTS)
	$(LINK) $^ $(call package_libs,zlib) -lm -o $@

$(BUILD)/tests/app/test_textures: $(filter-out %/main.o,$(TEXTURE_OBJECTS))

textures: $(BUILD)/paint-textures
	$< textures

gallery: $(BUILD)/mote
	sh docs/gallery.sh $<

# ---- Tests ---------------------------------------------------------------------------------------

# Each test_*.c is a cmocka program, run from this folder with the program's path in $MOTE. The
# other C files beside it are linked in. Those of tests/core get libmote alone, and those of
# tests/game the installed headers and libraries alone.
tests_in = $(patsubst %.c,$(BUILD)/%,$(call runnable_tests,$(wildcard $(1)/test_*.c)))
helpers_in = $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(1)/test_%,$(wildcard $(1)/*.c)))
CORE_TESTS := $(call tests_in,tests/core)
APP_TESTS := $(call tests_in,tests/app)
GAME_TESTS := $(call tests_in,tests/game)

# ONLY="golden sprites" narrows a list of programs to test_golden and test_sprites.
chosen = $(if $(ONLY),$(filter $(addprefix %/test_,$(ONLY)),$(1)),$(1))
TEST_NAMES := $(sort $(patsubst test_%,%,$(notdir $(APP_TESTS) $(GAME_TESTS) $(CORE_TESTS))))
ifneq ($(filter-out $(TEST_NAMES),$(ONLY)),)
$(error no test program is called $(filter-out $(TEST_NAMES),$(ONLY)); there are: $(TEST_NAMES))
endif

$(BUILD)/tests/%.o: WARNINGS := -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
$(BUILD)/tests/core/%.o: PART_FLAGS = -Itests $(call package_cflags,cmocka)
$(BUILD)/tests/app/%.o: PART_FLAGS = -Itests $(call package_cflags,cmocka) $(PROGRAM_FLAGS)
$(APP_TESTS:=.o) $(call helpers_in,tests/app): | $(BUILD)/glad/src/gl.c

# Archives, so that each test takes only the parts it uses.
$(BUILD)/tests/core.a: $(call helpers_in,tests/core) $(LIBRARY_OBJECTS)
$(BUILD)/tests/app.a: $(call helpers_in,tests/app) $(filter-out %/main.o,$(PROGRAM_OBJECTS))
$(BUILD)/tests/%.a:
	@mkdir -p $(@D)
	@rm -f $@ && $(AR) qcs $@ $^

$(CORE_TESTS): %: %.o $(SANITIZER_SETTINGS) $(BUILD)/tests/core.a
	$(LINK) $^ $(call package_libs,cmocka) $(LIBRARY_LIBS) -o $@

$(APP_TESTS): %: %.o $(SANITIZER_SETTINGS) $(BUILD)/tests/app.a $(BUILD)/tests/core.a
	$(LINK) $^ $(call package_libs,cmocka) $(PROGRAM_LIBS) -o $@

# This test refuses each call of these in turn.
REFUSABLE := malloc calloc realloc strdup open_memstream newlocale XML_ParserCreate inflateInit2_ \
	stbi_info_from_callbacks stbi_load_from_callbacks stbi_write_png_to_func
$(BUILD)/tests/app/test_import_allocation: PROGRAM_LIBS += $(REFUSABLE:%=-Wl,--wrap=%)

# This test counts the text that these two read.
$(BUILD)/tests/core/test_limits: LIBRARY_LIBS += -Wl,--wrap=value_read,--wrap=name_table_find

# Linking this proves that `mote dump` and its like need neither the renderer, OpenGL nor SDL.
$(BUILD)/tests/no_graphics.a: $(LIBRARY_OBJECTS) \
	$(filter-out $(BUILD)/src/render/% $(BUILD)/glad/% %/main.o,$(PROGRAM_OBJECTS))
$(BUILD)/tests/no_graphics: $(BUILD)/tests/tools/no_graphics.o $(BUILD)/tests/no_graphics.a
	$(LINK) $^ $(filter-out -lSDL2 -lEGL,$(PROGRAM_LIBS)) -o $@

# The program as ASSIMP=no builds it, so that one run tests both.
$(BUILD)/tests/mote-without-assimp: $(LIBRARY_OBJECTS) $(SANITIZER_SETTINGS) \
	$(filter-out $(ASSIMP_SOURCES:%.c=$(BUILD)/%.o),$(PROGRAM_OBJECTS)) \
	$(NO_ASSIMP_SOURCE:%.c=$(BUILD)/%.o)
	@mkdir -p $(@D)
	$(LINK) $^ $(filter-out -lassimp,$(PROGRAM_LIBS)) -o $@
$(BUILD)/tests/app/test_models: | $(BUILD)/tests/mote-without-assimp

# These run twice: on OpenGL 3.3, and on OpenGL ES 3.0.
PIXEL_TESTS := mesh_pixels material_pixels faint_layers finishing mipmaps painter pixel_art samples shaders slices sprites
TWICE_RUN := $(PIXEL_TESTS:%=$(BUILD)/tests/app/test_%) $(filter-out %_memory,$(GAME_TESTS))

CHOSEN_TESTS := $(call chosen,$(GAME_TESTS) $(APP_TESTS) $(CORE_TESTS))
runs_of = $(if $(filter $(TWICE_RUN),$(1)),$(1)@core $(1)@es,$(1))
test: $(if $(call chosen,$(APP_TESTS)),$(BUILD)/mote $(BUILD)/tests/no_graphics) $(CHOSEN_TESTS)
	@MOTE='$(abspath $(BUILD)/mote)' sh tests/tools/run.sh \
		$(foreach program,$(CHOSEN_TESTS),$(call runs_of,$(program)))

test-core: $(call chosen,$(CORE_TESTS))
	@sh tests/tools/run.sh $^

clean:
	rm -rf $(BUILD)

include src/tools/packaging/install.mk src/tools/vscode/vscode.mk tests/tools/checks.mk tests/fuzz/fuzz.mk
-include $(shell find $(BUILD)/src $(BUILD)/tests $(BUILD)/generated -name '*.d' 2>/dev/null)

endif
