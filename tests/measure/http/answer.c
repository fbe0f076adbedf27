#include "measure/http/answer.h"

#include "tests/harness.h"

#include <math.h>

#define XML(header)                                                                                \
    "<?xml version='1.0'?><response><lst name='responseHeader'>" header "</lst></response>\n"

/* Single quotes stand for double ones. */
static char *quoted(const char *text)
{
    return g_strdelimit(g_strdup(text), "'", '"');
}

static MeasureAnswer read_text(long status, const char *text)
{
    g_autofree char *body = quoted(text);
    return measure_answer_read(status, engine_span_of(body));
}

TEST(each_response_gets_its_ending_and_the_servers_time)
{
    static const struct {
        const char *body;
        MeasureEnding ending;
        double took_ms;
    } cases[] = {
        {"{'took':12,'timed_out':false,'_shards':{'total':2,'successful':2,'failed':0}}",
         MEASURE_ANSWERED, 12},
        {"{'hits':{'hits':[{'took':9,'timed_out':true,'error':'x'}]},\n'took' : 0}",
         MEASURE_ANSWERED, 0},
        {"{'took':3,'timed_out':true}", MEASURE_PARTIAL, 3},
        {"{'took':3,'_shards':{'failed':1}}", MEASURE_PARTIAL, 3},
        {"{'took':3,'_shards':{'total':2,'successful':1,'failed':0}}", MEASURE_PARTIAL, 3},
        {"{'took':3,'_clusters':{'total':2,'successful':1,'skipped':1}}", MEASURE_PARTIAL, 3},
        {"{'responseHeader':{'status':0,'QTime':5,'params':{'partialResults':'true'}}}",
         MEASURE_ANSWERED, 5},
        {"{'responseHeader':{'partialResults':true,'status':0,'QTime':5}}", MEASURE_PARTIAL, 5},
        {"{'responseHeader':{'partialResults':'omitted','QTime':5}}", MEASURE_PARTIAL, 5},
        {"{'responseHeader':{'status':400,'QTime':5}}", MEASURE_ERROR, 5},
        {XML("<int name='status'>0</int><int name='QTime'>8</int>"), MEASURE_ANSWERED, 8},
        {XML("<bool name='partialResults'>true</bool><int name='QTime'>8</int>"), MEASURE_PARTIAL,
         8},
        {"<response><lst name='responseHeader'><int name='QTime'>8", MEASURE_ERROR, 8},
        {"{'took':3,'hits':{'hits':[", MEASURE_ERROR, NAN},
        {"{'error':{'reason':'x'}}", MEASURE_ERROR, NAN},
        {"{'took':-1,'error':null}", MEASURE_ANSWERED, NAN},
        {"", MEASURE_ANSWERED, NAN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        MeasureAnswer answer = read_text(200, cases[i].body);
        CU_ASSERT_EQUAL(answer.ending, cases[i].ending);
        CU_ASSERT(isnan(cases[i].took_ms)
                      ? isnan(answer.took_s)
                      : test_near(answer.took_s * 1000, cases[i].took_ms, 1e-9));
    }
}

TEST(a_status_tells_refusals_from_timeouts_and_errors)
{
    static const int cases[][2] = {{429, MEASURE_REFUSED},   {503, MEASURE_REFUSED},
                                   {408, MEASURE_TIMED_OUT}, {504, MEASURE_TIMED_OUT},
                                   {301, MEASURE_ERROR},     {400, MEASURE_ERROR},
                                   {500, MEASURE_ERROR}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CU_ASSERT_EQUAL((int)read_text(cases[i][0], "{'took':1}").ending, cases[i][1]);
}

TEST(an_answer_without_documents_is_noticed)
{
    CU_ASSERT(read_text(200, "{'took':1,'hits':{'total':0}}").found_nothing);
    CU_ASSERT(read_text(200, "{'took':1,'hits':{'hits':[ ]}}").found_nothing);
    CU_ASSERT(read_text(200, "{'responseHeader':{},'response':{'numFound':0}}").found_nothing);
    CU_ASSERT(!read_text(200, "{'took':1,'hits':{'total':{'value':4},'hits':[]}}").found_nothing);
    CU_ASSERT(!read_text(200, "{'took':1,'hits':{'hits':[{}]}}").found_nothing);
}

TEST(a_servers_reason_is_one_printable_line)
{
    static const char *const cases[][2] = {
        {"{'error':{'root_cause':[{'reason':'inner'},{'reason':'b'}],'reason':'outer'}}", "inner"},
        {"{'error':{'root_cause':[],'reason':'outer'}}", "outer"},
        {"{'error':{'msg':'a\\nb\\u001b[2J'}}", "a b [2J"},
        {"{'error':'plain'}", "plain"},
        {"{'error':{'msg':'cut", NULL},
        {"<html>", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *body = quoted(cases[i][0]);
        g_autofree char *reason = measure_answer_reason(engine_span_of(body));
        CU_ASSERT(g_strcmp0(reason, cases[i][1]) == 0);
    }
}
