/* Compiles nets to machine code, through C, once they have run long enough to repay it. That
 * changes no result, only the speed. Any number of simulations, on any threads, may share a
 * compiler, and their firings add up for as long as their nets differ only in numbers.
 *
 * Whatever goes wrong, it warns once, compiles no more, and leaves the nets to the interpreter. */
#pragma once

#include "petri/simulation.h"

typedef struct {
    const char *command; /* the C compiler and any options, quoted as for a shell */
    const char *folder;  /* where compiled nets are kept between runs */
    bool eager;          /* to compile every net before its first firing */
    void (*warn)(const char *cause, void *data); /* with one line, on any thread */
    void *data;
} PetriCompilerOptions;

PetriCompiler *petri_compiler_new(PetriCompilerOptions options);
/* After every simulation that has used it. */
void petri_compiler_free(PetriCompiler *compiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PetriCompiler, petri_compiler_free)

/* Sets the compiler of simulations whose options name none. Call it while none is being made. The
 * code that is loaded belongs to the process, and so this does too. */
void petri_compiler_set_default(PetriCompiler *compiler);
PetriCompiler *petri_compiler_default(void);

/* For the event loop, at a pause: moves the simulation over to compiled code if it is time. */
void petri_compiler_attend(PetriCompiler *compiler, PetriSimulation *simulation);
