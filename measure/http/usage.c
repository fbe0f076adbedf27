#include "measure/http/usage.h"

#include <string.h>
#include <unistd.h>

bool measure_usage_parse(const char *stat, double ticks_per_s, MeasureUsage *usage)
{
    /* As proc(5) numbers them. Field 2 is a name in brackets, which may hold anything. */
    enum { NAME = 2, STATE = 3, USER = 14, SYSTEM = 15, STARTED = 22 };
    const char *rest = strrchr(stat, ')');
    g_auto(GStrv) fields = g_strsplit(rest ? rest : "", " ", -1);
    guint64 user, system;
    if (g_strv_length(fields) <= STARTED - NAME || g_str_equal(fields[STATE - NAME], "Z") ||
        !g_ascii_string_to_unsigned(fields[USER - NAME], 10, 0, G_MAXINT64, &user, NULL) ||
        !g_ascii_string_to_unsigned(fields[SYSTEM - NAME], 10, 0, G_MAXINT64, &system, NULL))
        return false;
    usage->processor_s = (double)(user + system) / ticks_per_s;
    return g_ascii_string_to_unsigned(fields[STARTED - NAME], 10, 0, G_MAXUINT64, &usage->started,
                                      NULL);
}

bool measure_usage_read(int pid, MeasureUsage *usage)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid), *stat = NULL;
    return g_file_get_contents(path, &stat, NULL, NULL) &&
           measure_usage_parse(stat, (double)sysconf(_SC_CLK_TCK), usage);
}
