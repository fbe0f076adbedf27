/* Access logs as JSON lines. Each site names its own fields, mostly after nginx's variables, or
 * after Elastic's common schema. */
#include "measure/import/access.h"
#include "measure/json.h"

#include <math.h>

static void read_duration(const MeasureLine *line, MeasureRequest *request)
{
    /* With a unit of 0, sites differ. */
    static const struct {
        const char *name;
        double unit_s;
    } fields[] = {
        {"request_time", 1},       {"event.duration", 1e-9},   {"duration_ms", 1e-3},
        {"duration_us", 1e-6},     {"duration_usec", 1e-6},    {"request_time_ms", 1e-3},
        {"request_time_us", 1e-6}, {"response_time_ms", 1e-3}, {"response_time_us", 1e-6},
        {"duration", 0},           {"response_time", 0},       {"responsetime", 0},
        {"process_time", 0},       {"time_taken", 0},          {"requestTime", 0},
    };
    const MeasureImportOptions *options = line->options;
    const char *name = options->duration_field;
    double unit_s = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(fields) && !name; i++) {
        if (!isnan(measure_json_number(line->json, fields[i].name))) {
            name = fields[i].name;
            unit_s = fields[i].unit_s;
        }
    }
    if (!name)
        return;
    /* Apache's %D is often given nginx's name, but never nginx's decimals. */
    if (unit_s == 1) {
        const char *text = measure_json_text(line->json, name);
        request->is_timed_at_end =
            text ? strchr(text, '.') != NULL
                 : json_node_get_value_type(measure_json_find(line->json, name)) == G_TYPE_DOUBLE;
        unit_s = request->is_timed_at_end ? 1 : 0;
    }
    unit_s = unit_s > 0 ? unit_s : options->duration_unit_s;
    double number = measure_json_number(line->json, name);
    request->duration_s = unit_s > 0 ? number * unit_s : NAN;
    request->has_bare_number = unit_s == 0 && !isnan(number);
}

static MeasureFate read_line(const MeasureLine *line, MeasureRequest *request)
{
    static const char *const statuses[] = {
        "status", "status_code", "response_status", "response", "http.response.status_code", NULL};
    static const char *const targets[] = {"request_uri", "request", "url.original", "url",
                                          "uri",         "path",    "request.uri",  NULL};
    static const char *const queries[] = {"args", "query_string", "query", "url.query", NULL};
    const char *status = line->json ? measure_json_first(line->json, statuses) : NULL;
    const char *target = status ? measure_json_first(line->json, targets) : NULL;
    const char *url = target ? measure_json_text(line->json, target) : NULL;
    if (!url || isnan(measure_json_number(line->json, status)))
        return MEASURE_FOREIGN;
    const char *query = strchr(url, '?') ? NULL : measure_json_first(line->json, queries);
    query = query ? measure_json_text(line->json, query) : NULL;
    g_autofree char *whole =
        query && *query ? g_strconcat(url, *query == '?' ? "" : "?", query, NULL) : g_strdup(url);
    request->time = measure_time_of_json(line->json, line->options->zone);
    read_duration(line, request);
    return measure_access_judge(line, engine_span_of(whole),
                                measure_json_number(line->json, status), request);
}

const MeasureFormat measure_access_json_format = {"access-json", .read_line = read_line};
