/* Shorthand for the rows of a table of keys. A key's name is that of its field in ModelScenario. */
#pragma once

#include "models/scenario/values.h"

#define OWN_KEY(field, reader) #field, offsetof(ModelScenario, field), .read = (reader)
#define KEY(field, kind) OWN_KEY(field, model_read_##kind)
#define WHOLE(field, from, to) KEY(field, whole), .least = (from), .most = (to)
#define NUMBER(field, ...) KEY(field, number), .range = {__VA_ARGS__}
#define CHOICE(field, words) KEY(field, choice), .choices = (words)
