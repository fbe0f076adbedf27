#include "plan/sweep/ranks.h"

#include <string.h>

enum { FIRST_NAP_US = 100, LONGEST_NAP_US = 20000 };

PlanRanks *plan_ranks_join(GError **error)
{
    int size = measure_launched_place().size;
    PlanRanks ranks = {.place = {.size = 1, .cores = (int)g_get_num_processors()}};
    if (size > 1) {
        g_autofree char *consequence =
            g_strdup_printf("so %d ranks would each run the whole sweep; start it alone, or", size);
        ranks.link = measure_link_exists(consequence, error)
                         ? measure_link_start(&ranks.place, error)
                         : NULL;
        if (!ranks.link)
            return NULL;
    }
    return g_memdup2(&ranks, sizeof ranks);
}

void plan_message_clear(PlanMessage *message)
{
    g_clear_pointer(&message->text, g_free);
}

void plan_ranks_send(PlanRanks *ranks, int to, PlanTag tag, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ranks->link->send(to, (int)tag, text, (int)strlen(text));
    ranks->nap_us = 0;
}

bool plan_ranks_receive(PlanRanks *ranks, PlanMessage *message)
{
    MeasureEnvelope envelope;
    if (!ranks->link || !ranks->link->look(&envelope))
        return false;
    *message = (PlanMessage){envelope.from, envelope.tag, g_malloc0(envelope.size_bytes + 1)};
    ranks->link->receive(envelope, message->text);
    ranks->has_ended |= message->tag == PLAN_END;
    ranks->nap_us = 0;
    return true;
}

gulong plan_ranks_nap_us(PlanRanks *ranks)
{
    ranks->nap_us = CLAMP(ranks->nap_us + ranks->nap_us / 4, FIRST_NAP_US, LONGEST_NAP_US);
    return ranks->link ? ranks->nap_us : LONGEST_NAP_US;
}

/* Drops every other message. */
static void await(PlanRanks *ranks, PlanTag tag, int count)
{
    while (count > 0) {
        g_auto(PlanMessage) message = {0};
        if (plan_ranks_receive(ranks, &message))
            count -= message.tag == tag;
        else
            g_usleep(plan_ranks_nap_us(ranks));
    }
}

void plan_ranks_dismiss(PlanRanks *ranks)
{
    for (int rank = 1; !ranks->has_ended && rank < ranks->place.size; rank++)
        plan_ranks_send(ranks, rank, PLAN_END, "%s", "");
    ranks->has_ended = true;
}

void plan_ranks_free(PlanRanks *ranks)
{
    if (ranks->place.rank == 0) {
        plan_ranks_dismiss(ranks);
        await(ranks, PLAN_GONE, ranks->place.size - 1);
    } else {
        await(ranks, PLAN_END, !ranks->has_ended);
        plan_ranks_send(ranks, 0, PLAN_GONE, "%s", "");
    }
    if (ranks->link)
        ranks->link->finish();
    g_free(ranks);
}
