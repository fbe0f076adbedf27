/* The functions of a translation. The event loop, every place's code and every firing are one, so
 * that a chain of immediate transitions is a chain of jumps, with its token in the processor's
 * registers. What the agendas and the clock call back are functions of their own. */
#include "petri/compile/writer.h"

#define WRITE(...) petri_write(writer, __VA_ARGS__)

/* The code from `start` to the first end that nothing jumps past. */
static void write_piece(PetriWriter *writer, const PetriInstruction *start, const PetriStore *store)
{
    writer->unmade = store && writer->handed[store->place];
    const PetriInstruction *furthest = start;
    for (const PetriInstruction *each = start;; each++) {
        WRITE("i%td:;", each - writer->simulation->code);
        if (store && writer->unmade && each == store->keep)
            petri_write_new(writer, each, store, PETRI_REGISTER_INPUT, NULL);
        petri_write_step(writer, each);
        furthest = MAX(furthest, each + each->jump);
        if (each->opcode == OP_END && furthest <= each)
            return;
    }
}

/* Declares what the body has used, and moves the body into the text. */
static void finish_function(PetriWriter *writer, const char *heading)
{
    GString *text = writer->translation.text;
    g_string_append_printf(text,
                           "%s"
                           "const PetriWord *restrict k = machine->constants;\n"
                           "PetriBucket *bucket = NULL;\nPetriWord result;\nconst char *reason;\n",
                           heading);
    for (unsigned i = 0; i < writer->simulation->register_count; i++) {
        if (writer->words[i] && i < PETRI_FIRST_FREE_REGISTER)
            g_string_append_printf(text, "PetriWord r%u = registers[%u];\n", i, i);
        else if (writer->words[i])
            g_string_append_printf(text, "PetriWord r%u;\n", i);
        if (writer->tokens[i])
            g_string_append_printf(text, "PetriToken *t%u;\n", i);
        writer->words[i] = writer->tokens[i] = false;
    }
    g_string_append_printf(text, "%s}\n", writer->body->str);
    g_string_truncate(writer->body, 0);
}

static void write_handler(PetriWriter *writer, const PetriInstruction *entry)
{
    if (!entry)
        return;
    write_piece(writer, entry, NULL);
    WRITE("next: return NULL;");
    finish_function(writer,
                    petri_arena_printf(writer->arena,
                                       "static const PetriInstruction *handler_%u("
                                       "const PetriInstruction *self, PetriWord *registers)\n{\n"
                                       "PetriMachine *machine = registers[%d].pointer;\n",
                                       writer->translation.entries->len, PETRI_REGISTER_MACHINE));
    g_ptr_array_add(writer->translation.entries, (void *)entry);
}

static void write_handlers(PetriWriter *writer)
{
    const PetriSimulation *simulation = writer->simulation;
    write_handler(writer, simulation->machine.measure);
    for (unsigned i = 0; i < simulation->net->transitions->len; i++) {
        const GPtrArray *listeners = simulation->agendas[i].listeners;
        for (unsigned j = 0; j < listeners->len; j++)
            write_handler(writer, ((const PetriListener *)listeners->pdata[j])->search);
    }
    GString *text =
        g_string_append(writer->translation.text, "static const PetriHandler handlers[] = {");
    for (unsigned i = 0; i < writer->translation.entries->len; i++)
        g_string_append_printf(text, "handler_%u, ", i);
    g_string_append(text, "NULL};\n");
}

/* A place to which tokens are handed has one copy of its code, which takes words. So a token that
 * comes any other way is released at once, and made again if it must wait. */
static void write_arrival(PetriWriter *writer, const PetriStore *store)
{
    const char *token = petri_c_token(writer, PETRI_REGISTER_INPUT);
    WRITE("arrive_at_%u:", store->place);
    petri_write_unpack(writer, PETRI_REGISTER_INPUT, store->width);
    if (writer->handed[store->place]) {
        ptrdiff_t start = store->arrive - writer->simulation->code;
        WRITE("petri_token_release(%s, &stores[%u]); goto i%td;", token, store->place, start);
        WRITE("handed_to_%u:", store->place);
        for (int32_t word = 0; word < (int32_t)store->width; word++)
            WRITE("%s = hand.words[%d];", petri_c_word(writer, PETRI_REGISTER_INPUT + 1 + word),
                  word);
        WRITE("if (BASE_RARELY(!petri_comes_next(machine, %u))) {", store->level);
        petri_write_new(writer, store->arrive, store, PETRI_REGISTER_INPUT, NULL);
        WRITE("petri_enqueue_first(machine, %s, %u); goto next; }", token, store->level);
    }
    write_piece(writer, store->arrive, store);
}

/* Sends the arriving token to its place, among those of a level or, for -1, among all. */
static void write_dispatch(PetriWriter *writer, int level)
{
    WRITE("switch (%s->store->place) {", petri_c_token(writer, PETRI_REGISTER_INPUT));
    for (unsigned place = 0; place < writer->simulation->net->places->len; place++) {
        if (level < 0 || writer->simulation->machine.stores[place].level == (unsigned)level)
            WRITE("case %u: goto arrive_at_%u;", place, place);
    }
    WRITE("default: __builtin_unreachable(); }");
}

static void write_level(PetriWriter *writer, unsigned level)
{
    const PetriSimulation *simulation = writer->simulation;
    WRITE("if (machine->busy >> %u & 1) {", level);
    WRITE("if (machine->levels[%u].first) {", level);
    WRITE("%s = petri_dequeue(machine, &machine->levels[%u]);",
          petri_c_token(writer, PETRI_REGISTER_INPUT), level);
    write_dispatch(writer, (int)level);
    WRITE("}\nswitch (petri_choose_firing(machine, %u)) {", level);
    for (unsigned i = 0; i < simulation->net->transitions->len; i++) {
        const PetriAgenda *agenda = &simulation->agendas[i];
        if (agenda->fire && agenda->role->level == level)
            WRITE("case %u: goto i%td;", i, agenda->fire - simulation->code);
    }
    WRITE("}\ngoto next; }");
}

static void write_loop(PetriWriter *writer)
{
    const PetriSimulation *simulation = writer->simulation;
    const char *token = petri_c_token(writer, PETRI_REGISTER_INPUT);
    unsigned last_level = 0;
    for (unsigned i = 0; i < simulation->net->transitions->len; i++)
        last_level = MAX(last_level, simulation->agendas[i].role->level);
    WRITE("next: if (BASE_RARELY(machine->firings >= machine->pause)) return false;");
    WRITE("if (machine->busy) {");
    for (unsigned level = 0; level <= last_level; level++)
        write_level(writer, level);
    WRITE("}\nconst SimEvent *event = sim_calendar_pop_by(&machine->calendar, until);");
    WRITE("if (BASE_RARELY(!event)) return true;");
    WRITE("%s = petri_start_instant(machine, registers, event);", token);
    WRITE("%s = registers[PETRI_REGISTER_NOW];", petri_c_word(writer, PETRI_REGISTER_NOW));
    WRITE("if (BASE_RARELY(!%s)) goto next;", token);
    write_dispatch(writer, -1);
    for (unsigned place = 0; place < simulation->net->places->len; place++)
        write_arrival(writer, &simulation->machine.stores[place]);
    for (unsigned i = 0; i < simulation->net->transitions->len; i++) {
        if (simulation->agendas[i].fire)
            write_piece(writer, simulation->agendas[i].fire, NULL);
    }
    finish_function(writer, "static bool loop(PetriMachine *machine, double until)\n{\n"
                            "PetriWord *registers = machine->registers;\n"
                            "PetriStore *stores = machine->stores;\n"
                            "uint64_t *fired = machine->fired;\nHand hand;\n");
}

/* Marks the places to which tokens are handed, and returns the words in the widest. */
static unsigned find_handed(PetriWriter *writer)
{
    const PetriSimulation *simulation = writer->simulation;
    unsigned widest = 1;
    for (unsigned i = 0; i < simulation->repeated_length; i++) {
        if (petri_may_hand_over(simulation, &simulation->code[i])) {
            const PetriStore *store = simulation->code[i].data;
            writer->handed[store->place] = true;
            widest = MAX(widest, store->width);
        }
    }
    return widest;
}

PetriTranslation petri_translate(const PetriSimulation *simulation)
{
    g_autoptr(PetriArena) arena = petri_arena_new();
    g_autoptr(GString) body = g_string_new(NULL);
    PetriWriter writer = {
        .simulation = simulation,
        .translation = {g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(PetriWord)),
                        g_ptr_array_new()},
        .arena = arena,
        .handed = PETRI_NEW(arena, bool, simulation->net->places->len),
        .body = body,
        .words = PETRI_NEW(arena, bool, simulation->register_count),
        .tokens = PETRI_NEW(arena, bool, simulation->register_count),
        .in_hand = petri_arena_list(arena),
    };
    g_string_append_printf(writer.translation.text,
                           "typedef struct { unsigned place; PetriWord words[%u]; } Hand;\n",
                           find_handed(&writer));
    write_handlers(&writer);
    write_loop(&writer);
    return writer.translation;
}

void petri_translation_clear(PetriTranslation *translation)
{
    g_string_free(translation->text, TRUE);
    g_array_unref(translation->constants);
    g_ptr_array_unref(translation->entries);
}
