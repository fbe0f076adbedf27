/* Where queries go and how they are written: a URL, and perhaps a JSON body, with {query} in them.
 * No error quotes the URL, the body or a header, since any of them may hold a credential. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct MeasureTarget MeasureTarget;

/* With a `body` the requests are POSTs, and with NULL they are GETs. A user and a password in the
 * URL become a header. */
MeasureTarget *measure_target_new(const char *url, const char *body, GError **error);
void measure_target_free(MeasureTarget *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureTarget, measure_target_free)

/* `line` is "Name: value". */
bool measure_target_add_header(MeasureTarget *target, const char *line, GError **error);
/* `login` is "user:password", for basic authentication. */
bool measure_target_add_login(MeasureTarget *target, const char *login, GError **error);

/* Those that were added, as "Name: value". They end with NULL. */
const char *const *measure_target_headers(const MeasureTarget *target);
bool measure_target_has_header(const MeasureTarget *target, const char *name);
bool measure_target_has_body(const MeasureTarget *target);

/* These replace the text of their last argument. `query` is UTF-8. */
void measure_target_write_url(const MeasureTarget *target, const char *query, GString *url);
void measure_target_write_body(const MeasureTarget *target, const char *query, GString *body);

/* The URL without its user and password, and with *** for each value that looks secret. */
const char *measure_target_shown(const MeasureTarget *target);

/* Whether a request holds anything that may be a credential. */
bool measure_target_has_secrets(const MeasureTarget *target);
/* Whether it would then leave this machine unencrypted. */
bool measure_target_exposes_secrets(const MeasureTarget *target);
