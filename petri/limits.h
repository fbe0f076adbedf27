/* What a net may not exceed. docs/net-language.md lists these for users. */
#pragma once

enum {
    PETRI_MAX_FILE_BYTES = 4 << 20,
    PETRI_MAX_NESTING = 400, /* of expressions, blocks, calls, modules and includes */
    PETRI_MAX_COMPILED_BYTES = 512 << 20,
    PETRI_MAX_EXPRESSION_SIZE = 10000, /* operations, once functions are expanded */
    PETRI_MAX_WIDTH = 64,              /* words in a token, so that a set of them is one mask */
    PETRI_MAX_ARCS = 4096,             /* on one transition */
    PETRI_MAX_MATCHED_ARCS = 128,      /* of those, the ones that each need a search of their own */
    PETRI_MAX_PRIORITIES = 63,         /* different ones in a net */
    PETRI_MAX_OPERANDS = 256,          /* words passed to an extern or a distribution */
    PETRI_MAX_MONITORS = 4096,
    PETRI_MAX_PICKED_VALUES = 1 << 20,
    PETRI_MAX_COUNTER_KEYS = 1 << 22,
    PETRI_MAX_INSTRUCTIONS = 4 << 20,
    PETRI_MAX_COMPILED_INSTRUCTIONS = 20000, /* a larger net is always interpreted */
};
