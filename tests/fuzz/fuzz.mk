# make fuzz: runs each of FUZZ_TARGETS in turn for FUZZ_SECONDS, under ASan and UBSan.

FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= effect pex plist p bmp
FUZZ_BUILD = $(BUILD)/fuzz
FUZZERS = $(filter effect bmp,$(FUZZ_TARGETS)) $(if $(filter-out effect bmp,$(FUZZ_TARGETS)),import)

.PHONY: fuzz
fuzz:
	@$(MAKE) $(JOBS) $(addprefix $(FUZZ_BUILD)/fuzz_,$(FUZZERS)) BUILD=$(FUZZ_BUILD) CC=clang \
		SANITIZE=address,undefined CFLAGS='-O1 -g -fsanitize=fuzzer-no-link'
	@sh tests/fuzz/run.sh $(FUZZ_BUILD) $(FUZZ_SECONDS) $(FUZZ_TARGETS)

$(BUILD)/tests/fuzz/%.o: PART_FLAGS = -Itests

$(BUILD)/fuzz_effect: $(BUILD)/tests/fuzz/fuzz_effect.o $(BUILD)/tests/core/trial.o $(LIBRARY_OBJECTS)
	$(LINK) -fsanitize=fuzzer $^ $(LIBRARY_LIBS) -o $@

$(BUILD)/fuzz_bmp: $(BUILD)/tests/fuzz/fuzz_bmp.o \
		$(addprefix $(BUILD)/src/assets/,bmp.o decode.o image.o stb.o)
	$(LINK) -fsanitize=fuzzer $^ -lm -o $@

# This link fails if the importers or the assets come to need SDL, OpenGL or the rest of the program.
$(BUILD)/fuzz_import: $(BUILD)/tests/fuzz/fuzz_import.o $(BUILD)/tests/app/foreign_trial.o \
		$(BUILD)/tests/core/trial.o $(LIBRARY_OBJECTS) \
		$(filter $(BUILD)/src/app/import/% $(BUILD)/src/assets/%,$(PROGRAM_OBJECTS))
	$(LINK) -fsanitize=fuzzer $^ $(call package_libs,expat zlib $(MODEL_PACKAGES)) $(LIBRARY_LIBS) -o $@
