#include "measure/http/load.h"

#include "base/error.h"
#include "base/quantity.h"
#include "measure/arrivals.h"
#include "measure/http/tally.h"
#include "measure/http/usage.h"
#include "measure/record.h"

#include <math.h>

/* How many failures in a row show that a server is not going to answer. */
enum { MANY_FAILURES = 20, MANY_TIMEOUTS = 3 };

/* For the progress line, and for a signal that comes just before a sleep. */
static const double longest_sleep_s = 0.25;
/* A user whose query failed waits this long, so that a server that is down is not hammered. */
static const double rest_s = 0.01;
static const double very_late_s = 0.01, many = 0.01, busy_generator = 0.7;
static const double least_processor_s = 0.2;

/* The warm-up, or the run. Its times are the record's. */
typedef struct {
    const MeasureLoad *load;
    MeasureClient *client;
    uint64_t *sent; /* in both phases: the place in the log */
    bool is_warm_up;
    double duration_s;
    MeasureRecord *record;
    MeasureTally *tally;

    /* An open load's queue takes no memory: `leaving` draws the same times again. */
    MeasureArrivals arriving, leaving;
    uint64_t waiting;

    uint64_t late, queued, unsent;
    uint64_t failures, timeouts, errors; /* since the last answer */
    double answered_s;
    bool is_interrupted, is_hopeless;
} Phase;

static double now_s(const Phase *phase)
{
    return measure_record_now_s(phase->record);
}

/* A server under too much load fails some queries, or all for a moment, and that is a result. */
static bool is_hopeless(const Phase *phase, const MeasureAnswer *answer, double time_s)
{
    if (measure_record_answers(phase->record) == 0 &&
        (answer->is_hopeless || phase->errors >= MANY_FAILURES))
        return true;
    return time_s - phase->answered_s >= phase->load->client.timeout_s &&
           (phase->failures >= MANY_FAILURES || phase->timeouts >= MANY_TIMEOUTS);
}

static void note_ending(void *data, double due_s, const MeasureAnswer *answer, EngineSpan body)
{
    Phase *phase = data;
    double time_s = now_s(phase), next_s = time_s;
    measure_record_end(phase->record, answer->ending, due_s, time_s);
    measure_tally_add(phase->tally, answer, body, time_s);
    if (answer->ending <= MEASURE_PARTIAL) {
        phase->failures = phase->timeouts = phase->errors = 0;
        phase->answered_s = time_s;
    } else {
        phase->failures++;
        phase->timeouts += answer->ending == MEASURE_TIMED_OUT;
        phase->errors += answer->ending == MEASURE_ERROR;
        phase->is_hopeless |= is_hopeless(phase, answer, time_s);
        next_s += rest_s;
    }
    if (phase->arriving.users)
        measure_arrivals_expect(&phase->arriving, next_s);
}

static void send_next(Phase *phase, double due_s)
{
    const EngineQueryLog *log = phase->load->queries;
    size_t position = (*phase->sent)++ % engine_query_log_count(log);
    measure_client_send(phase->client, engine_query_log_at(log, position).text, due_s);
}

/* Sends what has a connection, and gives up what has waited a whole timeout for one. */
static void serve_queue(Phase *phase)
{
    for (; phase->waiting > 0; phase->waiting--, measure_arrivals_advance(&phase->leaving)) {
        double due_s = phase->leaving.due_s, time_s = now_s(phase);
        if (time_s >= due_s + phase->load->client.timeout_s) {
            measure_record_end(phase->record, MEASURE_TIMED_OUT, due_s, time_s);
            phase->unsent++;
        } else if (measure_client_has_room(phase->client)) {
            send_next(phase, due_s);
        } else {
            return;
        }
    }
}

static void arrive(Phase *phase, double due_s)
{
    double time_s = now_s(phase);
    measure_record_arrive(phase->record, due_s, time_s);
    phase->late += time_s - due_s > very_late_s;
    /* Each user has a connection. */
    if (phase->arriving.users) {
        send_next(phase, due_s);
        return;
    }
    phase->queued += !measure_client_has_room(phase->client);
    phase->waiting++;
    serve_queue(phase);
}

/* Returns when there is next anything to send or give up, or INFINITY. */
static double send_due(Phase *phase)
{
    serve_queue(phase);
    MeasureArrivals *next = &phase->arriving;
    double limit_s = fmin(now_s(phase), phase->duration_s);
    for (; next->due_s <= limit_s; measure_arrivals_advance(next))
        arrive(phase, next->due_s);
    return fmin(next->due_s <= phase->duration_s ? next->due_s : INFINITY,
                phase->waiting ? phase->leaving.due_s + phase->load->client.timeout_s : INFINITY);
}

static bool goes_on(Phase *phase)
{
    const MeasureLoad *load = phase->load;
    double done_s =
        fmin(now_s(phase), phase->duration_s) + (phase->is_warm_up ? 0 : load->warm_up_s);
    MeasureLoadProgress progress = {
        phase->is_warm_up, done_s / (load->warm_up_s + load->duration_s),
        measure_record_answers(phase->record), measure_record_backlog(phase->record)};
    phase->is_interrupted = load->goes_on && !load->goes_on(progress, load->data);
    return !phase->is_interrupted && !phase->is_hopeless;
}

static void start_load(Phase *phase)
{
    const MeasureLoad *load = phase->load;
    if (load->rate_per_s > 0) {
        phase->arriving = phase->leaving = measure_arrivals_poisson(load->rate_per_s, load->seed);
        return;
    }
    phase->arriving = measure_arrivals_closed();
    for (unsigned user = 0; user < load->client.connections; user++)
        measure_arrivals_expect(&phase->arriving, 0);
}

static void drive(Phase *phase)
{
    bool is_draining = false;
    while (goes_on(phase)) {
        double next_s = send_due(phase), time_s = now_s(phase);
        if (!is_draining && time_s >= phase->duration_s) {
            measure_record_close(phase->record);
            is_draining = true;
        }
        if (isinf(next_s) && measure_record_backlog(phase->record) == 0)
            return;
        measure_client_wait(phase->client, measure_now_s() + fmin(next_s - time_s, longest_sleep_s),
                            note_ending, phase);
    }
}

static void report_generator(const Phase *phase, double processor_s, MeasureResult *result)
{
    double arrivals = (double)result->arrivals;
    if (result->queries > 0)
        result->processor_s[MEASURE_GENERATOR] = processor_s / (double)result->queries;
    if ((double)phase->late > many * arrivals)
        base_warn(result->warnings,
                  "the load generator fell behind: %s of the queries were over %s late",
                  base_format_share((double)phase->late / arrivals).text,
                  base_format_time(very_late_s).text);
    if (processor_s > least_processor_s && processor_s > busy_generator * now_s(phase))
        base_warn(result->warnings,
                  "the load generator was busy %s of the time, so the limit may be its "
                  "own and not the server's",
                  base_format_share(processor_s / now_s(phase)).text);
    if ((double)phase->queued > many * arrivals)
        base_warn(result->warnings,
                  "%s of the queries found every connection busy, and their wait is "
                  "part of the latency; if the server can take more, raise "
                  "--connections from %u",
                  base_format_share((double)phase->queued / arrivals).text,
                  phase->load->client.connections);
    if (phase->unsent > 0)
        base_warn(result->warnings, "%s timed out: not sent within %s of being due",
                  base_format_count(phase->unsent).text,
                  base_format_time(phase->load->client.timeout_s).text);
    /* Giving queries up holds the backlog level, which would pass for keeping up. */
    if ((double)phase->unsent > many * arrivals && result->queries > 0) {
        result->verdict = SIM_VERDICT_OVERLOADED;
        result->throughput = result->capacity;
    }
}

static void report_server(int pid, const MeasureUsage *before, MeasureResult *result)
{
    MeasureUsage after;
    if (!measure_usage_read(pid, &after) || after.started != before->started) {
        base_warn(result->warnings, "process %d ended, so its processor time is unknown", pid);
        return;
    }
    double used_s = after.processor_s - before->processor_s;
    if (result->queries == 0)
        return;
    result->processor_s[MEASURE_THE_SERVER] = used_s / (double)result->queries;
    if (used_s < least_processor_s)
        base_warn(result->warnings,
                  "process %d used only %s, which is too little to measure well; check "
                  "that it is the server, or run for longer",
                  pid, base_format_time(used_s).text);
}

static char *describe_failure(const Phase *phase, const MeasureResult *result)
{
    const char *cause = measure_tally_last_failure(phase->tally);
    const char *url = measure_target_shown(phase->load->target);
    if (result->queries > 0)
        return phase->is_hopeless ? g_strdup_printf("%s stopped answering after %s: %s", url,
                                                    base_format_time(phase->answered_s).text, cause)
                                  : NULL;
    if (phase->is_interrupted || (phase->is_warm_up && !phase->is_hopeless))
        return NULL;
    if (result->arrivals == 0)
        return g_strdup(MEASURE_NONE_DUE);
    return g_strdup_printf("%s answered no query: %s", url, cause ? cause : "none left in time");
}

static MeasureResult *run_phase(Phase phase, const MeasureUsage *server)
{
    const MeasureLoad *load = phase.load;
    /* A proxy's address may hold a login too. */
    g_autoptr(MeasureTally) tally =
        measure_tally_new(!measure_target_has_secrets(load->target) && !load->client.uses_proxy);
    start_load(&phase);
    MeasureUsage before = *server;
    if (load->pid && (!measure_usage_read(load->pid, &before) || before.started != server->started))
        before = *server;
    double processor_s = measure_process_s();
    g_autoptr(MeasureRecord) record = measure_record_new(NULL, load->rate_per_s == 0);
    phase.record = record;
    phase.tally = tally;
    drive(&phase);
    measure_arrivals_clear(&phase.arriving);
    processor_s = measure_process_s() - processor_s;

    MeasureResult *result = measure_record_result(record);
    result->interrupted = phase.is_interrupted;
    result->failure = describe_failure(&phase, result);
    measure_tally_report(tally, result);
    report_generator(&phase, processor_s, result);
    if (load->pid)
        report_server(load->pid, &before, result);
    /* Otherwise a server on this machine would pass for other work. */
    if (isnan(result->processor_s[MEASURE_THE_SERVER]))
        result->machine.total_s = 0;
    return result;
}

MeasureResult *measure_load_run(const MeasureLoad *load, GError **error)
{
    MeasureUsage server = {0};
    if (load->pid && !measure_usage_read(load->pid, &server)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "--pid: no process %d is running on this machine, or /proc hides it",
                    load->pid);
        return NULL;
    }
    g_autoptr(MeasureClient) client = measure_client_new(load->target, load->client, error);
    if (!client)
        return NULL;
    uint64_t sent = 0;
    if (load->warm_up_s > 0) {
        g_autoptr(MeasureResult) early = run_phase(
            (Phase){load, client, &sent, .is_warm_up = true, .duration_s = load->warm_up_s},
            &server);
        if (early->interrupted || early->failure) {
            base_warn(early->warnings, "the run never began, so these figures are the warm-up's");
            return g_steal_pointer(&early);
        }
    }
    MeasureResult *result =
        run_phase((Phase){load, client, &sent, .duration_s = load->duration_s}, &server);
    size_t count = engine_query_log_count(load->queries);
    if (sent > count && result->queries > 0)
        base_warn(result->warnings,
                  "%s queries were sent from a log of %s, so the server's caches may "
                  "have answered the repeats",
                  base_format_count(sent).text, base_format_count(count).text);
    return result;
}
