#!/bin/sh
# Generates the loader of OpenGL and ES, include/glad/gl.h and src/gl.c, with either glad:
# glad.sh FOLDER
set -eu

if ! glad --help 2>&1 | grep -q -e --generator; then
    exec glad --quiet --reproducible --merge --api gl:core=3.3,gles2=3.0 --extensions '' \
        --out-path "$1" c
fi

# glad 1 has other flags and other names, so its output is given the names of glad 2.
glad --quiet --reproducible --generator c --no-loader --profile core --api gl=3.3,gles2=3.0 \
    --extensions '' --out-path "$1"
cat >"$1/include/glad/gl.h" <<'HEADER'
#pragma once
#include <glad/glad.h>
typedef void (*GLADapiproc)(void);
typedef GLADapiproc (*GLADloadfunc)(const char *name);
#define gladLoadGL(load) gladLoadGLLoader((GLADloadproc)(GLADapiproc)(load))
#define gladLoadGLES2(load) gladLoadGLES2Loader((GLADloadproc)(GLADapiproc)(load))
HEADER
mv "$1/src/glad.c" "$1/src/gl.c"
