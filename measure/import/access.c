/* The access logs of nginx, Apache and Jetty: the common format, and any fields after it.
 *
 *   host - user [10/Jun/2024:08:15:00 +0200] "GET /s?q=a HTTP/1.1" 200 512 "from" "agent" 0.057
 *
 * nginx's $request_time is seconds with three decimals, and its time is the request's end. Apache's
 * %D is microseconds and %T seconds, both whole numbers as sizes are, and its time is the start. */
#include "measure/import/access.h"

#include "measure/import/fields.h"

#include <math.h>

enum { MOST_FIELDS_BEFORE_REQUEST = 3 };

MeasureFate measure_access_judge(const MeasureLine *line, EngineSpan target, double status,
                                 MeasureRequest *request)
{
    if (!(status >= 0 && status <= 999))
        return MEASURE_MALFORMED;
    bool is_answer = (status >= 200 && status < 300) || status == 304;
    if (target.size == 0 || engine_span_is(target, "-") ||
        (!is_answer && status >= 100 && status < 400))
        return MEASURE_NO_SEARCH;
    request->failed = !is_answer;
    request->subject = g_strndup(target.bytes, target.size);
    if (line->options->texts)
        request->text = measure_query_of_url(request->subject);
    return strstr(request->subject, "isShard=true") ? MEASURE_OTHER_PHASE : MEASURE_USED;
}

/* The next field, without its quotes or brackets. A label stays, as in rt="0.057". */
static EngineSpan cut_field(const char **rest)
{
    const char *start = *rest + strspn(*rest, " \t"), *end = start;
    for (char closer = '\0'; *end && (closer || !engine_byte_is_in(*end, " \t")); end++) {
        if (*end == '\\' && end[1])
            end++;
        else if (*end == closer)
            closer = '\0';
        else if (!closer && *end == '"')
            closer = '"';
        else if (*end == '[' && end == start)
            closer = ']';
    }
    *rest = end;
    bool is_enclosed = end - start >= 2 && engine_byte_is_in(*start, "\"[");
    return (EngineSpan){start + is_enclosed, (size_t)(end - start) - (is_enclosed ? 2 : 0)};
}

/* The number in `field` if that is name=NUMBER or name:NUMBER, or NAN. */
static double labelled(EngineSpan field, const char *name)
{
    size_t size = strlen(name);
    if (field.size <= size + 1 || !engine_span_starts_with(field, name) ||
        !engine_byte_is_in(field.bytes[size], "=:"))
        return NAN;
    size_t quotes = field.bytes[size + 1] == '"' && field.size > size + 2;
    return measure_span_number(engine_span_between(field, size + 1 + quotes, field.size - quotes));
}

/* The seconds in Apache's %T/%D, or in a number with its unit, as from %Dus; or NAN. */
static double with_own_unit(EngineSpan field)
{
    bool is_us = engine_span_ends_with(field, "us");
    if (is_us || engine_span_ends_with(field, "ms"))
        return measure_span_number((EngineSpan){field.bytes, field.size - 2}) / (is_us ? 1e6 : 1e3);
    uint64_t whole_s = 0, whole_us = 0;
    bool is_pair = engine_span_to_whole(engine_span_cut(&field, '/'), &whole_s) &&
                   engine_span_to_whole(field, &whole_us);
    return is_pair && whole_us / 1000000 == whole_s ? (double)whole_us / 1e6 : NAN;
}

typedef struct {
    double chosen;      /* in the field that the user named */
    double named_s;     /* labelled as nginx's */
    double decimal_s;   /* the first that looks like nginx's */
    double with_unit_s; /* the first that shows its unit */
    double last_whole;  /* which may be anything */
} Candidates;

static Candidates find_candidates(const char *rest, const char *wanted)
{
    Candidates found = {NAN, NAN, NAN, NAN, NAN};
    double wanted_place = wanted ? measure_span_number(engine_span_of(wanted)) : NAN;
    for (unsigned place = 1; *rest; place++) {
        EngineSpan field = cut_field(&rest);
        double number = measure_span_number(field);
        if (wanted && isnan(found.chosen))
            found.chosen = place == wanted_place ? number : labelled(field, wanted);
        if (isnan(found.named_s))
            found.named_s = fmax(labelled(field, "rt"), labelled(field, "request_time"));
        if (isnan(found.with_unit_s) && isnan(number) && g_ascii_isdigit(*field.bytes))
            found.with_unit_s = with_own_unit(field);
        size_t point = engine_span_find(field, 0, '.');
        /* $msec has three decimals too, and ten digits before them. */
        if (isnan(found.decimal_s) && point + 4 == field.size && point <= 6)
            found.decimal_s = number;
        if (point == field.size && !isnan(number))
            found.last_whole = number;
    }
    return found;
}

static void read_duration(const char *rest, const MeasureImportOptions *options,
                          MeasureRequest *request)
{
    Candidates found = find_candidates(rest, options->duration_field);
    double nginx_s = isnan(found.named_s) ? found.decimal_s : found.named_s;
    request->is_timed_at_end = !isnan(nginx_s);
    double sure_s = isnan(nginx_s) ? found.with_unit_s : nginx_s;
    if (!options->duration_field && !isnan(sure_s)) {
        request->duration_s = sure_s;
        return;
    }
    double number = options->duration_field ? found.chosen : found.last_whole;
    if (options->duration_unit_s > 0)
        request->duration_s = number * options->duration_unit_s;
    else
        request->has_bare_number = !isnan(number);
}

/* nginx writes a quote or a byte beyond ASCII as \xHH. Apache does so too, but a quote as \". */
static char *unescape(EngineSpan field)
{
    if (engine_span_find(field, 0, '\\') == field.size)
        return g_strndup(field.bytes, field.size);
    GString *text = g_string_sized_new(field.size);
    for (size_t i = 0; i < field.size; i++) {
        bool is_escape = field.bytes[i] == '\\' && i + 1 < field.size;
        int byte = is_escape && field.bytes[i + 1] == 'x'
                       ? engine_span_hex_byte(engine_span_from(field, i + 2))
                       : -1;
        i += byte > 0 ? 3 : is_escape && engine_byte_is_in(field.bytes[i + 1], "\"\\");
        g_string_append_c(text, byte > 0 ? (char)byte : field.bytes[i]);
    }
    return g_string_free(text, false);
}

/* What follows the time, or NULL. A prefix from syslog, or a user's name, may have brackets of its
 * own. */
static const char *pass_time(const MeasureLine *line, MeasureTime *time)
{
    const char *start = line->text;
    for (const char *end = NULL; (end = strstr(start, "] ")); start = end + 1) {
        const char *date = g_strrstr_len(start, end - start, "[");
        if (date)
            *time =
                measure_time_find((EngineSpan){date, (size_t)(end - date)}, line->options->zone);
        if (isnan(time->epoch_s))
            continue;
        const char *next = strpbrk(end, "\"[");
        if (!next || *next == '"')
            return next ? end + 1 : NULL;
        time->epoch_s = NAN;
    }
    return NULL;
}

static MeasureFate read_line(const MeasureLine *line, MeasureRequest *request)
{
    const char *rest = line->json ? NULL : pass_time(line, &request->time);
    if (!rest)
        return MEASURE_FOREIGN;
    /* Some sites put the host or the status before the request. */
    EngineSpan status = {0};
    unsigned between = 0;
    for (; *rest && rest[strspn(rest, " \t")] != '"'; between++) {
        EngineSpan field = cut_field(&rest);
        status = field.size == 3 && measure_span_number(field) >= 100 ? field : status;
    }
    g_autofree char *target = unescape(cut_field(&rest));
    if (between > MOST_FIELDS_BEFORE_REQUEST || (between > 0 && !strstr(target, " HTTP/")))
        return MEASURE_FOREIGN;
    if (!status.bytes)
        status = cut_field(&rest);
    cut_field(&rest);
    read_duration(rest, line->options, request);
    return measure_access_judge(line, engine_span_of(target),
                                status.size == 3 ? measure_span_number(status) : NAN, request);
}

const MeasureFormat measure_access_format = {"access", .read_line = read_line};
