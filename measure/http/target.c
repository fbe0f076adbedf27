#include "measure/http/target.h"

#include "base/error.h"
#include "measure/json.h"

#include <gio/gio.h>
#include <string.h>

#define MARK "{query}"
#define SECRET_WORDS                                                                               \
    "key|token|secret|pass|pw|auth|bearer|sig|cred|session|cookie|jwt|login|user|code"

struct MeasureTarget {
    GStrv url, body; /* the pieces between the marks */
    GPtrArray *headers;
    char *shown;
    bool has_secrets, is_private;
};

static bool refuse(GError **error, const char *message)
{
    g_set_error_literal(error, BASE_ERROR, BASE_ERROR_USAGE, message);
    return false;
}

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool has_controls(const char *text)
{
    return matches("[\\x00-\\x08\\x0a-\\x1f\\x7f]", text);
}

/* Such a name as a key of JSON or before an =, or a URL with a login, as among Solr's shards. */
static bool holds_secret(const char *text)
{
    return matches("(" SECRET_WORDS ")([^\"]*\"\\s*:|[\\w.-]*=)|//[^/@\\s\"]*:[^/@\\s\"]*@", text);
}

/* The name runs from `start` to the `equals` sign. */
static bool is_secret_parameter(const char *start, const char *equals)
{
    g_autofree char *name = g_uri_unescape_segment(start, equals, NULL);
    g_autofree char *typed = g_strndup(equals + 1, strcspn(equals + 1, "?&;"));
    g_autofree char *value = g_uri_unescape_string(typed, NULL);
    return !name || matches(SECRET_WORDS, name) || holds_secret(value ? value : typed);
}

static bool is_loopback(const char *host)
{
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(host);
    return address ? g_inet_address_get_is_loopback(address)
                   : g_ascii_strcasecmp(host, "localhost") == 0;
}

/* Appends `rest`, which follows the host and port, with secret values hidden. */
static bool show_parameters(GString *shown, const char *rest)
{
    bool has_secrets = false;
    for (const char *at = rest; *at;) {
        size_t length = 1 + strcspn(at + 1, "?&;=");
        g_string_append_len(shown, at, (gssize)length);
        bool is_secret =
            strchr("?&;", *at) && at[length] == '=' && is_secret_parameter(at, at + length);
        at += length;
        if (!is_secret)
            continue;
        length = strcspn(at, "&");
        bool is_query = length == strlen("=" MARK) && g_str_has_prefix(at, "=" MARK);
        g_string_append(shown, is_query ? "=" MARK : "=***");
        has_secrets |= !is_query;
        at += length;
    }
    return has_secrets;
}

static bool check_origin(MeasureTarget *target, const char *origin, GError **error)
{
    g_autoptr(GUri) uri = g_uri_parse(origin, G_URI_FLAGS_NONE, NULL);
    if (!uri || g_uri_get_port(uri) == 0 ||
        !matches("^https?://([a-z0-9._-]+|\\[[0-9a-f:.]+\\])(:[0-9]+)?$", origin))
        return refuse(error, "the URL needs a host's name or address, and a port from 1 to 65535 "
                             "if it has one");
    target->is_private = matches("^https", origin) || is_loopback(g_uri_get_host(uri));
    return true;
}

static bool add_userinfo(MeasureTarget *target, const char *start, const char *end, GError **error)
{
    g_autofree char *decoded = g_uri_unescape_segment(start, end, NULL);
    if (!decoded)
        return refuse(error, "in the URL's user or password, write % as %25");
    g_autofree char *login = g_strconcat(decoded, strchr(decoded, ':') ? "" : ":", NULL);
    return measure_target_add_login(target, login, error);
}

static bool read_url(MeasureTarget *target, const char *url, GError **error)
{
    if (!matches("^https?://", url))
        return refuse(error, "the URL must start with http:// or https://");
    if (has_controls(url) || !g_utf8_validate(url, -1, NULL))
        return refuse(error, "the URL holds a control character, or bytes that are not UTF-8");
    const char *authority = strstr(url, "//") + 2, *rest = authority + strcspn(authority, "/?#");
    /* A password with a bare / or ? would otherwise pass for a host and a path, and be shown. */
    if (strpbrk(rest, "@#"))
        return refuse(error, "after the URL's host, write @ as %40 and # as %23; in a password, "
                             "also write / as %2F and ? as %3F");
    if (g_strstr_len(url, rest - url, MARK))
        return refuse(error, MARK " may stand in the URL's path or parameters, but not in its "
                                  "user, host or port");
    const char *at_sign = g_strrstr_len(authority, rest - authority, "@");
    const char *host = at_sign ? at_sign + 1 : authority;
    g_autofree char *origin =
        g_strdup_printf("%.*s%.*s", (int)(authority - url), url, (int)(rest - host), host);
    if (!check_origin(target, origin, error) ||
        (at_sign && !add_userinfo(target, authority, at_sign, error)))
        return false;

    GString *shown = g_string_new(origin);
    target->has_secrets |= show_parameters(shown, rest);
    target->shown = g_string_free(shown, false);

    target->url = g_strsplit(*rest ? rest : "/", MARK, -1);
    for (char **piece = target->url; *piece; piece++) {
        g_autofree char *typed = *piece;
        g_autofree char *escaped = g_uri_escape_string(typed, "!$&'()*+,;=:/?%", false);
        *piece = g_strconcat(piece == target->url ? origin : "", escaped, NULL);
    }
    return true;
}

static bool check_shape(const char *body, GError **error)
{
    bool is_quoted = false;
    int depth = 0;
    for (const char *at = body; *at && depth <= MEASURE_JSON_MOST_NESTING; at++) {
        if (!is_quoted && g_str_has_prefix(at, MARK))
            return refuse(error, "in the body, " MARK " must stand inside a string: \"" MARK "\"");
        if (*at == '\\' && at[1] && at[1] != '{')
            at++;
        else if (*at == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted)
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    }
    if (depth <= MEASURE_JSON_MOST_NESTING)
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_USAGE,
                "the body is nested deeper than the limit of %d", MEASURE_JSON_MOST_NESTING);
    return false;
}

/* The parser's own message may quote the text. */
static void note_line(JsonParser *parser, const GError *failure G_GNUC_UNUSED, unsigned *line)
{
    *line = MAX(json_parser_get_current_line(parser), 1);
}

static bool read_body(MeasureTarget *target, const char *body, GError **error)
{
    if (!check_shape(body, error))
        return false;
    g_autoptr(JsonParser) parser = json_parser_new();
    unsigned line = 1;
    g_signal_connect(parser, "error", G_CALLBACK(note_line), &line);
    if (!json_parser_load_from_data(parser, body, -1, NULL)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_USAGE,
                    "the body is not JSON, at or just after its line %u", line);
        return false;
    }
    JsonNode *root = json_parser_get_root(parser);
    if (!root || !JSON_NODE_HOLDS_OBJECT(root))
        return refuse(error, "the body must be a JSON object");
    if (matches("(?<!\\\\)(\\\\\\\\)*\\\\(u[0-9a-f]{0,3})?\\{query\\}", body))
        return refuse(error, "in the body, " MARK " follows an unfinished escape");
    target->has_secrets |= holds_secret(body);
    target->body = g_strsplit(body, MARK, -1);
    return true;
}

MeasureTarget *measure_target_new(const char *url, const char *body, GError **error)
{
    g_autoptr(MeasureTarget) target = g_new0(MeasureTarget, 1);
    target->headers = g_ptr_array_new_null_terminated(1, g_free, true);
    if (!read_url(target, url, error) || (body && !read_body(target, body, error)))
        return NULL;
    if (target->url[1] || (target->body && target->body[1]))
        return g_steal_pointer(&target);
    refuse(error, "put " MARK " where each query is to go, in the URL or in the body");
    return NULL;
}

void measure_target_free(MeasureTarget *target)
{
    g_strfreev(target->url);
    g_strfreev(target->body);
    g_ptr_array_unref(target->headers);
    g_free(target->shown);
    g_free(target);
}

bool measure_target_add_header(MeasureTarget *target, const char *line, GError **error)
{
    if (has_controls(line) || !matches("^[a-z0-9!#$%&'*+.^_`|~-]+:\\s*\\S", line))
        return refuse(error, "a header is one line, \"Name: value\"");
    if (matches("^(content-length|transfer-encoding|accept-encoding):", line))
        return refuse(error, "Content-Length, Transfer-Encoding and Accept-Encoding cannot be set");
    if (matches("^authorization:", line) && measure_target_has_header(target, "Authorization"))
        return refuse(error, "credentials are given twice; keep one");
    target->has_secrets |= !matches("^(content-type|accept|user-agent|host):", line);
    g_ptr_array_add(target->headers, g_strdup(line));
    return true;
}

bool measure_target_add_login(MeasureTarget *target, const char *login, GError **error)
{
    if (has_controls(login) || !strchr(login, ':'))
        return refuse(error, "credentials are one line, \"user:password\"");
    g_autofree char *encoded = g_base64_encode((const guchar *)login, strlen(login));
    g_autofree char *line = g_strconcat("Authorization: Basic ", encoded, NULL);
    return measure_target_add_header(target, line, error);
}

const char *const *measure_target_headers(const MeasureTarget *target)
{
    return (const char *const *)target->headers->pdata;
}

bool measure_target_has_header(const MeasureTarget *target, const char *name)
{
    size_t length = strlen(name);
    for (const char *const *line = measure_target_headers(target); *line; line++) {
        if (g_ascii_strncasecmp(*line, name, length) == 0 && (*line)[length] == ':')
            return true;
    }
    return false;
}

bool measure_target_has_body(const MeasureTarget *target)
{
    return target->body != NULL;
}

/* Dots too, so that a query of ".." is no step up a path. */
static void append_for_url(GString *text, const char *query)
{
    static const char digits[] = "0123456789ABCDEF";
    for (const guchar *at = (const guchar *)query; *at; at++) {
        if (g_ascii_isalnum(*at) || *at == '-' || *at == '_')
            g_string_append_c(text, (char)*at);
        else
            g_string_append_len(text, (char[]){'%', digits[*at >> 4], digits[*at & 15]}, 3);
    }
}

static void append_for_json(GString *text, const char *query)
{
    for (const char *at = query; *at; at++) {
        if (*at == '"' || *at == '\\')
            g_string_append_c(text, '\\');
        if ((guchar)*at < ' ')
            g_string_append_printf(text, "\\u%04x", (unsigned)*at);
        else
            g_string_append_c(text, *at);
    }
}

static void fill(char *const *pieces, void (*append)(GString *, const char *), const char *query,
                 GString *text)
{
    g_string_assign(text, *pieces);
    while (*++pieces) {
        append(text, query);
        g_string_append(text, *pieces);
    }
}

void measure_target_write_url(const MeasureTarget *target, const char *query, GString *url)
{
    fill(target->url, append_for_url, query, url);
}

void measure_target_write_body(const MeasureTarget *target, const char *query, GString *body)
{
    fill(target->body, append_for_json, query, body);
}

const char *measure_target_shown(const MeasureTarget *target)
{
    return target->shown;
}

bool measure_target_has_secrets(const MeasureTarget *target)
{
    return target->has_secrets;
}

bool measure_target_exposes_secrets(const MeasureTarget *target)
{
    return target->has_secrets && !target->is_private;
}
