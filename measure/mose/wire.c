#include "measure/mose/wire.h"

#include "measure/mpi/load.h"

MeasureWire *measure_wire_join(GError **error)
{
    MeasureWire wire = {0};
    wire.link = measure_link_start(&wire.place, error);
    if (!wire.link)
        return NULL;
    wire.post = wire.link->post->open(&wire.machines);
    wire.bytes = g_string_new(NULL);
    return g_memdup2(&wire, sizeof wire);
}

void measure_wire_free(MeasureWire *wire)
{
    for (int rank = 1; wire->place.rank == 0 && rank < wire->place.size; rank++)
        measure_wire_send(wire, rank, (MeasureDraft){MEASURE_SAY_END, .count = !wire->is_broken},
                          false);
    if (!wire->is_broken) {
        wire->link->post->close(wire->post);
        wire->link->finish();
    }
    g_queue_clear_full(&wire->come, g_free);
    g_string_free(wire->bytes, true);
    g_free(wire);
}

static size_t padding_of(size_t size_bytes)
{
    return -size_bytes % _Alignof(MeasureMessage);
}

void measure_wire_pack(const MeasureWire *wire, GString *bundle, MeasureDraft draft)
{
    static const char zeros[_Alignof(MeasureMessage)] = {0};
    MeasureMessage head = {draft.says,      draft.count,      draft.query,     draft.value,
                           measure_now_s(), draft.size_bytes, wire->place.rank};
    g_string_append_len(bundle, (const char *)&head, sizeof head);
    g_string_append_len(bundle, draft.body, (gssize)draft.size_bytes);
    g_string_append_len(bundle, zeros, (gssize)padding_of(draft.size_bytes));
}

void measure_wire_unpack(const MeasureMessage *bundle, GQueue *messages)
{
    for (size_t at = 0; at < bundle->size_bytes;) {
        const MeasureMessage *message = (const void *)(bundle->body + at);
        size_t size_bytes = sizeof *message + message->size_bytes;
        g_queue_push_tail(messages, g_memdup2(message, size_bytes));
        at += size_bytes + padding_of(size_bytes);
    }
}

void measure_wire_send(MeasureWire *wire, int to, MeasureDraft draft, bool quiet)
{
    measure_wire_pack(wire, g_string_truncate(wire->bytes, 0), draft);
    wire->link->post->send(wire->post, to, wire->bytes->str, wire->bytes->len, !quiet);
    wire->steps.sent++;
    wire->steps.sent_bytes += wire->bytes->len;
}

void measure_wire_send_text(MeasureWire *wire, int to, MeasureSaying says, const char *text)
{
    measure_wire_send(wire, to, (MeasureDraft){says, .body = text, .size_bytes = strlen(text) + 1},
                      false);
}

static int earliest_first(const void *first, const void *second, void *data G_GNUC_UNUSED)
{
    const MeasureMessage *a = first, *b = second;
    return (a->sent_s > b->sent_s) - (a->sent_s < b->sent_s);
}

/* MPI hands over what has piled up sender by sender. One machine's clock restores the order. */
MeasureMessage *measure_wire_receive(MeasureWire *wire)
{
    if (wire->come.length == 0) {
        for (void *message; (message = wire->link->post->receive(wire->post));)
            g_queue_push_tail(&wire->come, message);
        wire->steps.received += wire->come.length;
        if (wire->machines == 1)
            g_queue_sort(&wire->come, earliest_first, NULL);
    }
    return g_queue_pop_head(&wire->come);
}

void measure_wire_wait(MeasureWire *wire, double limit_s)
{
    wire->steps.sleeps += wire->link->post->wait(wire->post, limit_s);
}
