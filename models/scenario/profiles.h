/* The profiles that a scenario names: files of measured values for its keys, which
 * docs/profiles.md describes. */
#pragma once

#include "models/scenario/settings.h"

#define MODEL_PROFILE_FORMAT "wpse-profile"
enum { MODEL_PROFILE_VERSION = 1 };

/* The tree of a profile. Refuses any other kind of file, and a newer version. */
ModelNode *model_profile_file_parse(const BaseSource *source, GError **error);

/* Gives `settings` those keys of its profiles that apply and that it lacks or only assumes, and
 * `scenario` their files, sources and notes. `folder` is the scenario's, or NULL. `is_whole` says
 * that no more keys are to come, so that a profile of which nothing applies deserves a warning. */
bool model_profiles_apply(ModelSettings *settings, const char *folder, bool is_whole,
                          ModelScenario *scenario, GError **error);
