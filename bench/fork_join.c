/* The system of examples/nets/fork-join.tcpn as a loop written for nothing else: the yardstick of
 * bench/simulators. It has an event for each part served, as the net has, but a queue is only the
 * number of the job at its head, and nothing is measured but the mean.
 *
 * Usage: fork-join SERVERS JOBS */
#include "sim/calendar.h"
#include "sim/random.h"

#include <glib.h>
#include <stdio.h>

enum { MOST_SERVERS = 65536, MOST_IN_FLIGHT = 1 << 12 };
static const double ARRIVAL_RATE = 0.7;

typedef struct {
    double born;
    uint64_t parts_left;
} Job;

static double mean_response(uint64_t servers, uint64_t jobs)
{
    g_autofree Job *in_flight = g_new0(Job, MOST_IN_FLIGHT);
    g_autofree uint64_t *heads = g_new0(uint64_t, servers); /* an event's payload; NULL arrives */
    SimRandom random = sim_random_stream(1, 0, "fork-join");
    SimCalendar calendar;
    sim_calendar_init(&calendar);
    sim_calendar_add(&calendar, 0, NULL);
    double sum = 0;
    for (uint64_t arrived = 0, left = 0; left < jobs;) {
        double now = sim_calendar_next_due(&calendar);
        uint64_t *head = sim_calendar_pop(&calendar);
        if (head) {
            Job *job = &in_flight[*head % MOST_IN_FLIGHT];
            if (++*head < arrived)
                sim_calendar_add(&calendar, now + sim_random_exponential(&random), head);
            if (--job->parts_left == 0) {
                sum += now - job->born;
                left++;
            }
            continue;
        }
        g_assert(arrived - left < MOST_IN_FLIGHT);
        in_flight[arrived % MOST_IN_FLIGHT] = (Job){now, servers};
        sim_calendar_add(&calendar, now + sim_random_exponential(&random) / ARRIVAL_RATE, NULL);
        for (head = heads; head < heads + servers; head++) {
            if (*head == arrived)
                sim_calendar_add(&calendar, now + sim_random_exponential(&random), head);
        }
        arrived++;
    }
    sim_calendar_clear(&calendar);
    return sum / (double)jobs;
}

int main(int argc, char **argv)
{
    guint64 servers, jobs;
    if (argc != 3 || !g_ascii_string_to_unsigned(argv[1], 10, 1, MOST_SERVERS, &servers, NULL) ||
        !g_ascii_string_to_unsigned(argv[2], 10, 1, G_MAXUINT64, &jobs, NULL)) {
        g_printerr("usage: fork-join SERVERS JOBS, with 1 to %d servers\n", MOST_SERVERS);
        return 2;
    }
    printf("%.4f\n", mean_response(servers, jobs));
    return 0;
}
