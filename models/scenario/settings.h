/* What the user wrote for each key, from the file and the command line, still as text. */
#pragma once

#include "models/scenario/keys.h"

typedef struct {
    const ModelNode *node; /* NULL if the key is not given */
    bool overridden;       /* an override gave this key, or dropped it */
    bool is_flag;          /* and no file is behind that */
    GPtrArray *members;    /* of a family, its ModelMember in the order given; or NULL */
    bool is_written;       /* the scenario's text has it, whatever became of it */
    const char *profile;   /* the folder of the profile that gave it, or NULL */
} ModelSetting;

/* Whether the line that gives it ends with `remark`. */
bool model_setting_is_marked(const ModelSetting *setting, const char *remark);

typedef struct {
    ModelSetting setting;
    char name[]; /* in full */
} ModelMember;

typedef struct ModelSettings ModelSettings;

/* Refuses unknown and repeated keys, applies the overrides, and drops what they leave without
 * meaning. The sources of the overrides' positions are added to `sources`. */
ModelSettings *model_settings_read(const BaseSource *source, const ModelOverride *overrides,
                                   size_t count, GPtrArray *sources, GError **error);
void model_settings_free(ModelSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelSettings, model_settings_free)

const ModelSetting *model_settings_get(const ModelSettings *settings, const ModelKey *key);

/* Replaces the setting of a key that is no family. */
void model_settings_put(ModelSettings *settings, const ModelKey *key, ModelSetting setting);
/* Takes a tree that settings point into. */
void model_settings_keep(ModelSettings *settings, ModelNode *tree);

/* The first of the needs of `key` that is not met, or NULL if the key applies. */
const ModelNeed *model_settings_unmet_need(const ModelSettings *settings, const ModelKey *key);
