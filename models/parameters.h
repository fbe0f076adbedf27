/* Values for a net's parameters, added to a list as NAME=VALUE. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

void model_set_text(GPtrArray *settings, const char *name, const char *text);
void model_set_whole(GPtrArray *settings, const char *name, int64_t whole);
void model_set_real(GPtrArray *settings, const char *name, double real);
/* Returns `truth`. */
bool model_set_bool(GPtrArray *settings, const char *name, bool truth);
