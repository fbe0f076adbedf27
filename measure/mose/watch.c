#include "measure/mose/watch.h"

#include "measure/mose/keys.h"

void measure_watch_blame(MeasureWatch *watch, int rank, const char *format, ...)
{
    if (watch->failure)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *name = measure_describe_rank(watch->mose->scenario, rank);
    watch->failure = g_strconcat(name, text, NULL);
}

bool measure_watch_is_calm(MeasureWatch *watch)
{
    int dead = watch->wire->link->post->find_dead(watch->wire->post);
    if (dead > 0) {
        watch->wire->is_broken = true;
        measure_watch_blame(watch, dead, " died");
    }
    return !watch->failure && !watch->mose->is_signalled();
}

/* A launcher signals all ranks, one after another, and then none of them is to blame. */
static void hear_trouble(MeasureWatch *watch, const MeasureMessage *trouble)
{
    enum { SIGNALLING_US = 20000 };
    if (measure_watch_is_calm(watch))
        g_usleep(SIGNALLING_US);
    if (measure_watch_is_calm(watch))
        measure_watch_blame(watch, (int)trouble->from, ": %s", trouble->body);
}

MeasureMessage *measure_watch_receive(MeasureWatch *watch)
{
    for (;;) {
        g_autoptr(MeasureMessage) message = measure_wire_receive(watch->wire);
        if (!message || message->says != MEASURE_SAY_TROUBLE)
            return g_steal_pointer(&message);
        hear_trouble(watch, message);
    }
}
