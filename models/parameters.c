#include "models/parameters.h"

#include <inttypes.h>

void model_set_text(GPtrArray *settings, const char *name, const char *text)
{
    g_ptr_array_add(settings, g_strdup_printf("%s=%s", name, text));
}

void model_set_whole(GPtrArray *settings, const char *name, int64_t whole)
{
    g_ptr_array_add(settings, g_strdup_printf("%s=%" PRId64, name, whole));
}

void model_set_real(GPtrArray *settings, const char *name, double real)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    model_set_text(settings, name, g_ascii_formatd(text, sizeof text, "%.17e", real));
}

bool model_set_bool(GPtrArray *settings, const char *name, bool truth)
{
    model_set_text(settings, name, truth ? "true" : "false");
    return truth;
}
