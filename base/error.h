/* A user's mistake, reported where it was made. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define BASE_ERROR base_error_quark()
GQuark base_error_quark(void);

typedef enum {
    BASE_ERROR_INPUT,   /* the input is wrong */
    BASE_ERROR_LIMIT,   /* a run reached a stated limit */
    BASE_ERROR_USAGE,   /* the command line is wrong */
    BASE_ERROR_SETTING, /* so is the value that it gives a net's parameter, if only beside others */
    BASE_ERROR_UNREAD,  /* whatever read the output went away */
} BaseErrorCode;

/* A text that the user wrote: valid UTF-8, with no byte-order mark and no NUL inside. */
typedef struct {
    char *path;
    char *text;
    BaseErrorCode code; /* of a mistake in it; BASE_ERROR_INPUT until it is changed */
} BaseSource;

/* Reads `path`, refusing more than `max_bytes` and anything but UTF-8. */
BaseSource *base_source_read(const char *path, size_t max_bytes, GError **error);
/* Copies `text`, which is valid UTF-8. `path` is the name that messages give it. */
BaseSource *base_source_new(const char *path, const char *text);
void base_source_free(BaseSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BaseSource, base_source_free)

/* Lines and columns count characters from 1. Line 0 stands for the source as a whole. */
typedef struct {
    const BaseSource *source;
    unsigned line, column;
} BasePosition;

/* "path:line:column", or "path" for line 0. The caller frees it. */
char *base_position_text(BasePosition at);

/* Sets an error of "path:line:column: message", the source line and a caret, unless
 * `error` already holds one: the first mistake is the one to report. Returns false. */
bool base_error_at(GError **error, BasePosition at, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool base_error_at_valist(GError **error, BasePosition at, const char *format, va_list arguments)
    G_GNUC_PRINTF(3, 0);

/* Sets a BASE_ERROR_INPUT of "place: message", for what has no source. Returns false. */
bool base_error_in(GError **error, const char *place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Sets an error that says that `what` cannot be written, for the errno `cause`. Returns false. */
bool base_error_writing(GError **error, const char *what, int cause);

/* Appends to an array that owns its texts. */
void base_warn(GPtrArray *warnings, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Makes the error in `error`, if there is one, a BASE_ERROR_USAGE. */
void base_error_blame_usage(GError **error);

/* `; did you mean "x"?` for the one of the NULL-terminated `known` that is nearest to `typed`,
 * or "" if none is near. The caller frees it. */
char *base_did_you_mean(const char *typed, const char *const *known);
