# Checks beyond `make test`. Each builds in a folder of its own.

.PHONY: test-sanitized test-threads test-compilers test-packages coverage portability distros \
	golden bench bench-lsp lint format tidy warnings

test-sanitized:
	@$(MAKE) $(JOBS) test SANITIZE=address,undefined,float-cast-overflow \
		BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g'

# These start no thread, so they can have no race, and they take minutes under ThreadSanitizer.
THREADLESS_TESTS := sweeps formatter
test-threads:
	@$(MAKE) $(JOBS) test-core SANITIZE=thread BUILD=$(BUILD)/thread CFLAGS='-O1 -g' \
		ONLY='$(or $(ONLY),$(filter-out $(THREADLESS_TESTS),$(TEST_NAMES)))'

# The golden hashes, from each compiler at each level.
COMPILER_BUILDS := $(foreach cc,gcc clang,$(foreach level,O0 O2,$(BUILD)/$(cc)-$(level)))
GOLDEN_TESTS := $(COMPILER_BUILDS:=/tests/core/test_golden)
.PHONY: $(COMPILER_BUILDS)
$(COMPILER_BUILDS):
	@$(MAKE) $(JOBS) $@/tests/core/test_golden BUILD=$@ \
		CC=$(word 1,$(subst -, ,$(@F))) CFLAGS='-$(word 2,$(subst -, ,$(@F))) -Werror'

test-compilers: $(COMPILER_BUILDS)
	@sh tests/tools/run.sh $(GOLDEN_TESTS)

test-packages:
	@MAKEFLAGS= sh tests/tools/packages.sh

coverage:
	@mkdir -p $(BUILD)/coverage && find $(BUILD)/coverage -name '*.gcda' -delete
	@$(MAKE) $(JOBS) test-core BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-O0 --coverage'
	@sh tests/tools/coverage.sh $(BUILD)/coverage

SYSTEMS := windows arm macos
.PHONY: $(SYSTEMS:%=portability-%)
portability: $(SYSTEMS:%=portability-%)
$(SYSTEMS:%=portability-%): portability-%:
	@MAKE='$(MAKE) $(JOBS)' sh tests/tools/portability.sh $(BUILD) $*

DISTROS ?= 11 12 13
DISTROS_FOLDER ?= $(BUILD)/distros
distros:
	@MAKEFLAGS= sh tests/tools/distros.sh '$(DISTROS_FOLDER)' $(DISTROS)

# The golden hashes with no cmocka, for a cross compiler.
$(BUILD)/golden: $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/golden/*.c)) $(LIBRARY_OBJECTS)
	$(LINK) $^ $(LIBRARY_LIBS) -o $@
$(BUILD)/tests/golden/%.o $(BUILD)/tests/bench/%.o: PART_FLAGS = -Itests

# Rewrites the golden hashes, after a change to an effect or one that is meant to change the bits.
golden: $(BUILD)/golden
	$< --print > $(BUILD)/hashes.txt
	mv $(BUILD)/hashes.txt tests/golden/hashes.txt

ROUNDS ?= 5
bench: $(BUILD)/mote $(BUILD)/tests/bench/steps
	@sh tests/bench/run.sh $(BUILD) $(ROUNDS)

$(BUILD)/tests/bench/steps: $(BUILD)/tests/bench/steps.o $(BUILD)/libmote.a
	$(LINK) $^ $(LIBRARY_LIBS) -o $@

# Times the language server's answers on the largest built-in effect.
bench-lsp: $(BUILD)/mote $(BUILD)/tests/bench/answers
	@MOTE='$(abspath $<)' $(BUILD)/tests/bench/answers "$$(ls -S effects/*.ini | head -n 1)"

$(BUILD)/tests/bench/answers.o: PART_FLAGS = -Itests $(call package_cflags,cmocka jansson)
$(BUILD)/tests/bench/answers: $(BUILD)/tests/bench/answers.o $(BUILD)/tests/app.a $(BUILD)/tests/core.a
	$(LINK) $^ $(call package_libs,cmocka) $(PROGRAM_LIBS) -o $@

# ---- Lint ----------------------------------------------------------------------------------------

# FILES="a.c b.c" narrows `format` and `tidy` to some files.
FILES = $(sort $(shell find src tests docs -name '*.[ch]'))
SCRIPTS = .ci/run $(shell find src tests docs -name '*.sh' -o -name '*.bash')

lint: warnings tidy
	clang-format --dry-run --Werror $(FILES)
	shellcheck $(SCRIPTS)
	@! grep -rnE '_WIN32|__(APPLE|linux|GLIBC)__' src --exclude-dir=platform --exclude=mote.h || \
		{ echo 'Only src/platform may ask which system it is on.'; exit 1; }

format:
	clang-format -i $(FILES)

# Optimised, because gcc finds some faults only then. test-compilers reuses the objects.
warnings:
	@for cc in gcc clang; do \
		$(MAKE) $(JOBS) BUILD=$(BUILD)/$$cc-O2 CC=$$cc CFLAGS='-O2 -Werror' source-objects || exit; \
	done

.PHONY: source-objects
source-objects: $(LIBRARY_OBJECTS) $(call objects_of,$(shell find src -name '*.c'))

# One goal for each file, and for a kernel one for each instruction set: tidy/SET/FILE.
TIDY_FILES = $(filter %.c,$(FILES))
TIDY_GOALS = $(addprefix tidy/any/,$(filter-out $(KERNEL_SOURCES),$(TIDY_FILES))) \
	$(foreach set,$(KERNEL_SETS),$(addprefix tidy/$(set)/,$(filter $(KERNEL_SOURCES),$(TIDY_FILES))))
tidy_set = $(firstword $(subst /, ,$*))
tidy_file = $(patsubst $(tidy_set)/%,%,$*)

tidy: $(BUILD)/glad/src/gl.c
	@$(MAKE) $(JOBS) --keep-going $(if $(filter output-sync,$(.FEATURES)),--output-sync) $(TIDY_GOALS)

tidy/%:
	@echo "clang-tidy $(tidy_file) $(KERNEL_FLAGS_$(tidy_set))"
	@clang-tidy --quiet $(tidy_file) -- $(SOURCE_FLAGS) -Itests $(EXACT) -fno-caret-diagnostics \
		$(PROGRAM_FLAGS) $(call package_cflags,$(LIBRARY_PACKAGES) cmocka) \
		$(KERNEL_FLAGS_$(tidy_set)) \
		$(if $(filter tests/%,$(tidy_file)),-include tests/tools/analyzer_cmocka.h)
