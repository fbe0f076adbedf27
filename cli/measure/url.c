/* Measuring a user's own server. */
#include "cli/measure/parts.h"

struct CliUrl {
    char *template;
};

CliUrl *cli_url_new(void)
{
    return g_new0(CliUrl, 1);
}

void cli_url_free(CliUrl *url)
{
    g_free(url->template);
    g_free(url);
}

void cli_url_add_options(CliUrl *url, GArray *entries)
{
    const GOptionEntry own[] = {
        {"url", 0, 0, G_OPTION_ARG_STRING, &url->template, "Measure a server", "TEMPLATE"},
    };
    g_array_append_vals(entries, own, G_N_ELEMENTS(own));
}

bool cli_url_is_wanted(const CliUrl *url)
{
    return url->template != NULL;
}

MeasureResult *cli_url_measure(const CliUrl *url G_GNUC_UNUSED,
                               const CliMeasuring *request G_GNUC_UNUSED, GError **error)
{
    cli_misuse(error, "this wpse cannot measure a server");
    return NULL;
}
