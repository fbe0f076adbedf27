#include "cli/measure/url_target.h"

#include "base/error.h"
#include "cli/output.h"

#include <string.h>

#define FROM_VARIABLE "env:"

enum { MOST_FILE_BYTES = 1 << 20 };

static bool is_reference(const char *value)
{
    return value[0] == '@' || g_str_has_prefix(value, FROM_VARIABLE);
}

/* The text of "@FILE" or "env:NAME", or else `value` itself. */
static char *resolve(const char *flag, const char *value, GError **error)
{
    if (!is_reference(value))
        return g_strdup(value);
    if (value[0] != '@') {
        const char *text = g_getenv(value + strlen(FROM_VARIABLE));
        if (text && *text)
            return g_strdup(text);
        cli_misuse(error, "%s: the environment variable that it names is not set", flag);
        return NULL;
    }
    if (!cli_claim_input(value + 1, error))
        return NULL;
    /* The reader's own errors may show a line of the file. */
    g_autoptr(BaseSource) source = base_source_read(value + 1, MOST_FILE_BYTES, NULL);
    if (source)
        return g_strdup(source->text);
    bool exists = g_file_test(value + 1, G_FILE_TEST_EXISTS);
    /* With a colon, it may be the secret itself. */
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: %s %s", flag,
                !exists && strchr(value, ':') ? "the file named after its @" : value + 1,
                exists ? "is not a readable file of UTF-8, up to 1 MiB" : "does not exist");
    return NULL;
}

static bool add_headers(MeasureTarget *target, const char *value, GError **error)
{
    g_autofree char *text = resolve("--header", value, error);
    if (!text)
        return false;
    if (!is_reference(value)) {
        bool is_added = measure_target_add_header(target, text, error);
        g_prefix_error(error, "--header: ");
        return is_added;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (unsigned i = 0; lines[i]; i++) {
        if (*g_strstrip(lines[i]) && !measure_target_add_header(target, lines[i], error)) {
            g_prefix_error(error, "--header: %s:%u: ", value, i + 1);
            return false;
        }
    }
    return true;
}

static bool add_login(MeasureTarget *target, const char *value, GError **error)
{
    if (!is_reference(value))
        return cli_misuse(error, "--credentials takes @FILE or env:NAME, since other users of "
                                 "this machine can read a command line");
    g_autofree char *login = resolve("--credentials", value, error);
    if (!login)
        return false;
    /* A password may end with a space. */
    for (size_t end = strlen(login); end > 0 && strchr("\r\n", login[end - 1]); end--)
        login[end - 1] = '\0';
    bool is_added = measure_target_add_login(target, login, error);
    g_prefix_error(error, "--credentials: ");
    return is_added;
}

MeasureTarget *cli_read_target(const CliTargetOptions *options, GError **error)
{
    g_autofree char *url = resolve("--url", options->url, error);
    g_autofree char *body = url && options->body ? resolve("--body", options->body, error) : NULL;
    if (!url || (options->body && !body))
        return NULL;
    g_autoptr(MeasureTarget) target = measure_target_new(g_strstrip(url), body, error);
    if (!target || (options->credentials && !add_login(target, options->credentials, error)))
        return NULL;
    for (char **header = options->headers; header && *header; header++) {
        if (!add_headers(target, *header, error))
            return NULL;
    }
    return g_steal_pointer(&target);
}
