/* The compiler of nets, as the environment asks for it: WPSE_COMPILE, CC and XDG_CACHE_HOME. */
#pragma once

#include "petri/compiler.h"

/* Makes it the default for every simulation. NULL without an error if none is wanted. */
PetriCompiler *cli_compiler_new(GError **error);
