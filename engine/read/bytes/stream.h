/* The text of a file, plain or gzip. It reads on after damaged gzip data, from the next member.
 * A position counts bytes of text, and an offset counts bytes of the file as it is stored. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct EngineStream EngineStream;

/* A byte of text, by the offset of its gzip member and the text before it in that member.
 * In a plain file it is its own offset, and 0. */
typedef struct {
    uint64_t offset, within;
} EnginePlace;

/* A gzip member that failed, or bytes between members. */
typedef struct {
    uint64_t offset;
    uint64_t start, end; /* the positions of the text that it gave, if any */
    bool is_cut_short;   /* the file ends inside it */
} EngineDamage;

EngineStream *engine_stream_open(const char *path, GError **error);
void engine_stream_free(EngineStream *stream);

/* Appends `size_bytes` of text, or fewer at the end. Only a failure to read is an error. */
bool engine_stream_read(EngineStream *stream, GString *text, size_t size_bytes, GError **error);

uint64_t engine_stream_offset(const EngineStream *stream);

bool engine_stream_is_gzip(const EngineStream *stream);

/* `position` has been read, and not forgotten. */
EnginePlace engine_stream_place(const EngineStream *stream, uint64_t position);
void engine_stream_forget_before(EngineStream *stream, uint64_t position);

/* The earliest that has been met and not dismissed, or NULL. */
const EngineDamage *engine_stream_damage(const EngineStream *stream);
void engine_stream_dismiss_damage(EngineStream *stream);
