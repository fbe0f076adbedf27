/* A number that need not be whole, within limits. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double least, most;
    bool is_share; /* and so may be written as 15% */
} ModelRange;

/* The error quotes the text and gives the range. */
bool model_parse_in_range(const char *text, ModelRange range, double *number, GError **error);
