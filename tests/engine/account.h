/* What the readers make of a file, as one string, and the parts to build archives from. */
#pragma once

#include "engine/read/selection.h"

#include <glib.h>

/* "id: words;" for each document, with "?" after the id of one that is misencoded, and
 * "reason at place;" for each skip. */
char *account_of(const char *path, EngineSelection selection, GError **error);
void check_account(const char *path, const char *wanted);

void write_bytes(const char *path, const GString *bytes);

/* Writes `bytes` to the file `name`, and checks that. */
void check_bytes(const char *name, const GString *bytes, const char *wanted);

/* Of a literal, which may hold NULs. */
#define SPAN(literal) ((EngineSpan){literal, sizeof(literal) - 1})

static inline EngineSpan span_of(const GString *bytes)
{
    return (EngineSpan){bytes->str, bytes->len};
}

/* zlib's window sizes, which choose the wrapping. */
enum { AS_GZIP = 31, AS_ZLIB = 15, AS_RAW = -15 };
void append_deflated(GString *out, EngineSpan bytes, int wrapping, int level);

/* Each of `fields` ends with CR LF. */
void append_warc(GString *out, const char *type, const char *url, const char *fields,
                 EngineSpan block);

/* A WARC response with status 200 and the HTTP `fields`. */
void append_response(GString *out, const char *url, const char *fields, EngineSpan body);
