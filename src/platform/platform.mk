# How each system compiles and links. The compiler names the system, so cross-compiling works too.

TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)

ifneq ($(findstring darwin,$(TARGET))$(findstring macos,$(TARGET)),)

# Under _XOPEN_SOURCE alone, macOS hides what Linux shows.
PLATFORM_FLAGS := -D_DARWIN_C_SOURCE
# A recent Clang counts it as a conversion when a constant of an enum meets a float.
PLATFORM_WARNINGS := -Wno-enum-float-conversion
HEADLESS_PACKAGES :=

# A shared library's name, with a version or none: $(call shared,mote,.0)
shared = lib$(1)$(2).dylib
shared_flags = -dynamiclib -Wl,-install_name,@rpath/$(call shared,$(1),.0) \
	-Wl,-headerpad_max_install_names
# A program finds a library by the path that the library itself holds.
after_installing_library = install_name_tool -id '$(LIBDIR)/$(call shared,$(1),.0)' $(2)
# Apple's linker has made the hidden symbols local while it joined the objects.
localize_symbols :=

TAR_FLAGS := --uid 0 --gid 0
# Apple's linker cannot wrap a symbol, and the program's tests need an X server.
runnable_tests = $(shell grep -L __wrap_ /dev/null $(filter tests/core/%,$(1)) | grep '\.c$$')

else

PLATFORM_FLAGS :=
PLATFORM_WARNINGS :=
HEADLESS_PACKAGES := egl

shared = lib$(1).so$(2)
# A library finds the others beside itself.
shared_flags = -shared -Wl,-soname,$(call shared,$(1),.0) $(if $(filter mote_gl,$(1)),-Wl$(comma)-rpath$(comma)'$$ORIGIN')
after_installing_library = $(if $(DESTDIR)$(filter-out /usr/local,$(PREFIX)),,ldconfig || true)
OBJCOPY ?= objcopy
localize_symbols = $(OBJCOPY) --wildcard --keep-global-symbol='mote_*' --localize-hidden $(1)

TAR_FLAGS := --owner=0 --group=0 --sort=name
runnable_tests = $(1)

endif
