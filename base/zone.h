/* A time zone as it follows a clock: Z, UTC, +02, +0200, +02:00, GMT+2, CEST or (CEST). */
#pragma once

#include <stddef.h>

typedef struct {
    size_t size_bytes; /* of the text that names it; 0 if none does */
    int offset_s;      /* from UTC */
    /* Or NULL. CST names several zones, and the offset of Europe/Rome depends on the date. */
    const char *unclear_name;
} BaseZone;

/* The zone that `text` starts with, perhaps after a space. */
BaseZone base_zone_at(const char *text, size_t size_bytes);
