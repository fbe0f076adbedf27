/* C for each instruction. It does what the handlers of run/instructions do. */
#include "petri/compile/writer.h"

#define A petri_c_word(writer, self->a)
#define B petri_c_word(writer, self->b)
#define C petri_c_word(writer, self->c)
#define TOKEN petri_c_token(writer, self->a)
#define DATA petri_c_pointer(writer, self->data)
#define SELF petri_c_pointer(writer, self)
#define TARGET (self + self->jump - writer->simulation->code)
#define WRITE(...) petri_write(writer, __VA_ARGS__)

static void write_attempt(PetriWriter *writer, const PetriInstruction *self, const char *attempt)
{
    WRITE("if (BASE_RARELY(reason = %s)) { petri_fail_step(machine, %s, reason); goto next; }",
          attempt, SELF);
}

static void write_apply(PetriWriter *writer, const PetriInstruction *self)
{
#define OPERATOR_NAME(name, real) #name,
    static const char *const names[] = {PETRI_OPERATORS(OPERATOR_NAME)};
    write_attempt(writer, self,
                  petri_arena_printf(writer->arena, "petri_apply_%s(%s, %s, &%s)",
                                     names[self->opcode - OP_APPLY], B, C, A));
}

/* The result comes through a variable of its own, so that no register needs an address. */
static void write_call(PetriWriter *writer, const PetriInstruction *self)
{
    const PetriExpression *expression = self->data;
    for (unsigned i = 0; i < self->count; i++)
        WRITE("machine->operands[%u] = %s;", i, petri_c_word(writer, self->list[i]));
    write_attempt(writer, self,
                  self->opcode == OP_DRAW
                      ? petri_arena_printf(writer->arena, "petri_draw(machine, %s, &result)", SELF)
                      : petri_arena_printf(
                            writer->arena,
                            "(*(PetriCall *)%s)(machine->context, machine->operands, &result)",
                            petri_c_pointer(writer, (const void *)&expression->function->call)));
    if (self->opcode == OP_CALL && expression->slot.real)
        write_attempt(writer, self,
                      petri_arena_printf(writer->arena, "petri_set_real(&%s, result.real)", A));
    else
        WRITE("%s = result;", A);
}

static void write_value_step(PetriWriter *writer, const PetriInstruction *self)
{
    static const char *const comparisons[] = {[OP_JUMP_IF_EQUAL] = "==",
                                              [OP_JUMP_IF_UNEQUAL] = "!=",
                                              [OP_JUMP_IF_LESS] = "<",
                                              [OP_JUMP_IF_AT_MOST] = "<="};
    switch (self->opcode) {
    case OP_YIELD:
        break;
    case OP_JUMP:
        WRITE("goto i%td;", TARGET);
        break;
    case OP_JUMP_IF_SAME:
        WRITE("if (%s == %s) goto i%td;", TOKEN, petri_c_token(writer, self->b), TARGET);
        break;
    case OP_REPEAT:
        WRITE("if (%s.whole < %s.whole) { %s.whole++; goto i%td; }", A, B, A, TARGET);
        break;
    case OP_MOVE:
        WRITE("%s = %s;", A, B);
        break;
    case OP_CHECK:
        WRITE("if (BASE_RARELY(%s.whole < %s.whole || %s.whole > %s.whole))", A, B, A, C);
        WRITE("{ petri_fail_check(machine, %s, %s.whole); goto next; }", SELF, A);
        break;
    case OP_CALL:
    case OP_DRAW:
        write_call(writer, self);
        break;
    case OP_EXPONENTIAL:
        WRITE("%s.real = %s.real * sim_random_exponential(%s);", A, B, DATA);
        break;
    case OP_OBSERVE:
        WRITE("petri_observe(machine, %s, %s.real);", DATA, A);
        break;
    case OP_HOLD:
        WRITE("petri_hold_level(machine, %s, %s.real);", DATA, A);
        break;
    case OP_CHARGE:
        WRITE("petri_charge(machine, %s, %s.whole, %s.real);", DATA, B, A);
        break;
    default:
        WRITE("if (%s.whole %s %s.whole) goto i%td;", A, comparisons[self->opcode], B, TARGET);
    }
}

static bool is_in_loop(const PetriInstruction *instruction)
{
    for (const PetriInstruction *later = instruction; later->opcode != OP_END; later++) {
        if (later->opcode == OP_REPEAT && later + later->jump <= instruction)
            return true;
    }
    return false;
}

/* A token has to be made if a tracer looks at it, or an index holds it while it is on its way. */
bool petri_may_hand_over(const PetriSimulation *simulation, const PetriInstruction *instruction)
{
    if (instruction->opcode != OP_GIVE || simulation->options.trace || is_in_loop(instruction))
        return false;
    const PetriStore *store = instruction->data;
    const GPtrArray *indexes = simulation->indexes[store->place];
    for (unsigned i = 0; i < indexes->len; i++) {
        const PetriIndex *index = indexes->pdata[i];
        if (index->unready && index->link_offset)
            return false;
    }
    return !store->cancelled;
}

/* A firing's first token that would head its queue stays in hand, to be passed on at the end. */
static void write_keep_in_hand(PetriWriter *writer, const PetriInstruction *self)
{
    const PetriStore *store = self->data;
    if (!g_ptr_array_find(writer->in_hand, store, NULL))
        g_ptr_array_add(writer->in_hand, self->data);
    WRITE("if (!hand.place && !machine->levels[%u].first) {", store->level);
    WRITE("hand.place = 1 + %u;", store->place);
    for (unsigned word = 0; word < store->width; word++)
        WRITE("hand.words[%u] = %s;", word, petri_c_word(writer, self->list[word]));
    WRITE("} else");
}

static void write_give(PetriWriter *writer, const PetriInstruction *self)
{
    const PetriStore *store = self->data;
    if (petri_may_hand_over(writer->simulation, self))
        write_keep_in_hand(writer, self);
    WRITE("{");
    petri_write_new(writer, self, store, self->a, self->list);
    if (self->opcode == OP_GIVE)
        WRITE("petri_enqueue(machine, %s, %u);", TOKEN, store->level);
    else if (self->opcode == OP_GIVE_LATER)
        WRITE("if (!petri_schedule(machine, %s, %s, %s.real, %s.real, bucket)) goto next;", SELF,
              TOKEN, petri_c_word(writer, PETRI_REGISTER_NOW), B);
    else
        WRITE("if (BASE_RARELY(stores[%u].unmatched)) {"
              " stores[%u].unmatched++; petri_enqueue(machine, %s, %u); goto i%td; }",
              store->place, store->place, TOKEN, store->level, TARGET);
    WRITE("}");
}

static const char *link_of(PetriWriter *writer, int32_t token, const PetriIndex *index)
{
    return petri_arena_printf(writer->arena, "petri_token_link(%s, %zu)",
                              petri_c_token(writer, token), index->link_offset);
}

static void write_index_step(PetriWriter *writer, const PetriInstruction *self)
{
    PetriIndex *index = self->data;
    switch (self->opcode) {
    case OP_FIND:
        WRITE("if (%sbucket->count == 0) goto i%td;",
              petri_write_lookup(writer, self) ? "!bucket || " : "", TARGET);
        WRITE("%s = petri_link_token(bucket->ring.next, %zu);", TOKEN, index->link_offset);
        petri_write_unpack(writer, self->a, index->width);
        break;
    case OP_NEXT:
        WRITE("if (%s->next->bucket) {", link_of(writer, self->a, index));
        WRITE("%s = petri_link_token(%s->next, %zu);", TOKEN, link_of(writer, self->a, index),
              index->link_offset);
        petri_write_unpack(writer, self->a, index->width);
        WRITE("goto i%td; }", TARGET);
        break;
    case OP_COUNT:
        WRITE("%s.whole = %sbucket->count;", A,
              petri_write_lookup(writer, self) ? "!bucket ? 0 : " : "");
        break;
    case OP_LINK:
        petri_write_home(writer, index, TOKEN);
        WRITE("petri_bucket_append(bucket, %s);", link_of(writer, self->a, index));
        break;
    case OP_LINK_LIKE:
        WRITE("petri_bucket_append(%s->bucket, %s);", link_of(writer, self->b, index),
              link_of(writer, self->a, index));
        break;
    case OP_UNLINK:
        WRITE("petri_link_remove(%s);", link_of(writer, self->a, index));
        break;
    case OP_TALLY:
        WRITE("*(int64_t *)%s += %d;", DATA, self->b);
        break;
    default:
        g_assert_not_reached(); /* only `final` takes a census */
    }
}

static void write_wake(PetriWriter *writer, const PetriInstruction *self)
{
    const PetriIndex *index = ((const PetriListener *)self->data)->index;
    if (index->link_offset)
        WRITE("bucket = %s->bucket;", link_of(writer, self->a, index));
    else
        WRITE("bucket = %s;", petri_c_pointer(writer, index->array));
    WRITE("if (bucket->count >= %s.whole && bucket->count <= %s.whole)",
          petri_c_constant(writer, self->b), petri_c_constant(writer, self->c));
    WRITE("petri_agenda_wake(machine, %s, bucket);", DATA);
}

static void write_firing_step(PetriWriter *writer, const PetriInstruction *self)
{
    const PetriStore *store = self->data;
    const PetriAgenda *agenda = self->data;
    switch (self->opcode) {
    case OP_RELEASE:
        if (!writer->unmade || self->a != PETRI_REGISTER_INPUT)
            WRITE("petri_token_release(%s, &stores[%u]);", TOKEN, store->place);
        break;
    case OP_STAMP:
        WRITE("%s->age = machine->age++;", TOKEN);
        break;
    case OP_STAMP_GIVEN:
        WRITE("%s->words[%u].whole = machine->age++;", TOKEN, store->width);
        break;
    case OP_CANCEL_IF_COMING:
        WRITE("if (%s->age == PETRI_AGE_COMING) { petri_cancel_coming(machine, %s); goto i%td; }",
              TOKEN, TOKEN, TARGET);
        break;
    case OP_END_IF_CANCELLED:
        WRITE("if (petri_drop_if_cancelled(%s)) goto next;", TOKEN);
        break;
    case OP_WAKE:
        write_wake(writer, self);
        break;
    case OP_PROPOSE:
        WRITE("petri_agenda_propose(%s, %s, %s.real);", DATA, petri_c_tokens(writer, self), B);
        break;
    case OP_JUMP_IF_PROPOSED:
        WRITE("if (*(bool *)%s) goto i%td;", petri_c_pointer(writer, &agenda->proposed), TARGET);
        break;
    case OP_RECALL:
        WRITE("%s = *(PetriToken **)%s;", TOKEN,
              petri_c_pointer(writer, (const void *)&agenda->tokens[self->b]));
        petri_write_unpack(writer, self->a,
                           agenda->transition->arcs[self->b].pattern.place->colour->width);
        break;
    case OP_FIRED:
        WRITE("fired[%td]++; machine->firings++; hand = (Hand){0};",
              (uint64_t *)self->data - writer->simulation->machine.fired);
        break;
    default:
        WRITE("petri_trace(machine, %s, %s);", SELF, petri_c_tokens(writer, self));
    }
}

static void write_end(PetriWriter *writer)
{
    for (unsigned i = 0; i < writer->in_hand->len; i++) {
        const PetriStore *store = writer->in_hand->pdata[i];
        WRITE("if (hand.place == 1 + %u) goto handed_to_%u;", store->place, store->place);
    }
    g_ptr_array_set_size(writer->in_hand, 0);
    WRITE("goto next;");
}

void petri_write_step(PetriWriter *writer, const PetriInstruction *self)
{
    if (self->opcode == OP_END)
        write_end(writer);
    else if (self->opcode < OP_GIVE)
        write_value_step(writer, self);
    else if (self->opcode < OP_FIND)
        write_give(writer, self);
    else if (self->opcode < OP_RELEASE)
        write_index_step(writer, self);
    else if (self->opcode < OP_APPLY)
        write_firing_step(writer, self);
    else
        write_apply(writer, self);
}
