/* The keys of a scenario. To add one, give it a field in ModelScenario and a row in keys.c or in
 * its part. */
#pragma once

#include "models/range.h"
#include "models/scenario.h"
#include "models/scenario/yaml.h"

typedef struct ModelKey ModelKey;
typedef struct ModelValue ModelValue;

/* What must be true of another key for a key to mean anything. */
typedef struct {
    const char *key;
    bool absent;        /* it must not be given; otherwise it must */
    const char *text;   /* if not NULL, it must be given as this */
    const char *reason; /* completes a sentence that starts with the key which has this need */
    bool lenient;       /* unmet, it leaves the key unused with a warning, and is no mistake */
} ModelNeed;

struct ModelKey {
    const char *name;
    size_t offset; /* of its field in ModelScenario */
    /* Converts the value and stores it in `field`; see values.h. */
    bool (*read)(const ModelValue *value, void *field, GError **error);
    guint64 least, most;        /* of a whole number */
    ModelRange range;           /* of any other number */
    const char *const *choices; /* of a word, in the order of the field's enum */
    bool takes_list;            /* which is read as the text "[a, b]" */
    /* Users name the keys under it. Each is read with a copy of this row that has its whole name.
     */
    bool is_family;

    /* The default as it would be written, or a function of the rows above that returns it for the
     * caller to free. With neither, the field stays zero. */
    const char *fallback;
    char *(*assume)(const ModelScenario *scenario);
    bool (*is_assumed)(const ModelScenario *scenario); /* if not NULL, only when this holds */

    const ModelNeed *needs[3]; /* the rest are NULL */
};

/* Those of no optional part, then a row without a name. The parts' keys come after them. */
extern const ModelKey model_basic_keys[];

/* NULL after the last of all. */
const ModelKey *model_key_after(const ModelKey *key);
/* Its place among all, from 0. For NULL, how many there are. */
size_t model_key_number(const ModelKey *key);

/* NULL if there is no such key. For any name under a family, the family. */
const ModelKey *model_key_find(const char *name);

/* Whether `name` heads other keys, as "work" and "work.filter" do. "" heads them all. */
bool model_key_is_section(const char *name);

/* The names directly under `section`, as "n, k, p". The caller frees it. */
char *model_key_list(const char *section);

/* What to say after calling `name` unknown: the key that was meant, or else those that exist in
 * its section. The caller frees it. */
char *model_key_suggest(const char *name);
