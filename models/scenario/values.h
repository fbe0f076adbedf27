/* The kinds of value that a key can take, each a function from text to a field. */
#pragma once

#include "models/scenario/keys.h"

/* The first value seen in seconds, and the first in cost units. A scenario may have only one. */
typedef struct {
    ModelInput first[2]; /* by ModelUnits; `key` is NULL until there is one */
} ModelUnitsSeen;

/* A value about to be converted. */
struct ModelValue {
    const ModelKey *key;
    ModelInput input;
    const char *folder; /* what a path is relative to; NULL for the working directory */
    ModelScenario *scenario;
    ModelUnitsSeen *units;
};

/* After each name, the type of the field. */
bool model_read_whole(const ModelValue *value, void *field, GError **error);     /* guint64 */
bool model_read_bound(const ModelValue *value, void *field, GError **error);     /* guint64 */
bool model_read_choice(const ModelValue *value, void *field, GError **error);    /* an enum */
bool model_read_number(const ModelValue *value, void *field, GError **error);    /* double */
bool model_read_time(const ModelValue *value, void *field, GError **error);      /* double */
bool model_read_rate(const ModelValue *value, void *field, GError **error);      /* double */
bool model_read_size(const ModelValue *value, void *field, GError **error);      /* double */
bool model_read_bandwidth(const ModelValue *value, void *field, GError **error); /* double */
bool model_read_machines(const ModelValue *value, void *field,
                         GError **error); /* ModelMachineList */
bool model_read_placement(const ModelValue *value, void *field,
                          GError **error);                                   /* ModelPlacement */
bool model_read_path(const ModelValue *value, void *field, GError **error);  /* const char * */
bool model_read_delay(const ModelValue *value, void *field, GError **error); /* ModelDelay */

/* Sets an error at the value, led by its key. Returns false. */
bool model_value_refuse(const ModelValue *value, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Adds to the scenario's warnings. */
void model_scenario_warn(ModelScenario *scenario, BasePosition at, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Hands `block` to the scenario to free, and returns it. */
void *model_scenario_keep(ModelScenario *scenario, void *block);
