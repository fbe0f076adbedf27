/* The growing code, with its labels and registers. */
#include "petri/emit/emitter.h"

enum { INSTRUCTIONS_BETWEEN_YIELDS = 256 };

typedef struct {
    const PetriInstruction **pointer;
    unsigned start;
} Entry;

static GArray *new_array(PetriArena *arena, size_t item_bytes)
{
    return petri_arena_own(arena, g_array_new(FALSE, TRUE, (unsigned)item_bytes),
                           (GDestroyNotify)g_array_unref);
}

PetriEmitter *petri_emitter_new(PetriSimulation *simulation)
{
    PetriArena *arena = petri_arena_new();
    PetriEmitter *emitter = g_new(PetriEmitter, 1);
    *emitter = (PetriEmitter){
        .simulation = simulation,
        .arena = arena,
        .code = new_array(arena, sizeof(PetriInstruction)),
        .origins = new_array(arena, sizeof(BasePosition)),
        .labels = new_array(arena, sizeof(int32_t)),
        .entries = new_array(arena, sizeof(Entry)),
        .constants = new_array(arena, sizeof(int64_t)),
        .constant_registers = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .register_count = PETRI_FIRST_FREE_REGISTER,
        .computed = g_hash_table_new(NULL, NULL),
        .computed_order = petri_arena_list(arena),
    };
    petri_new_label(emitter); /* so that a `jump` of 0 is no jump */
    return emitter;
}

void petri_emitter_free(PetriEmitter *emitter)
{
    g_clear_pointer(&emitter->arena, petri_arena_free);
    g_hash_table_unref(emitter->constant_registers);
    g_hash_table_unref(emitter->computed);
    g_free(emitter->variables);
    g_free(emitter->bound);
    g_free(emitter);
}

bool petri_emitter_is_full(const PetriEmitter *emitter)
{
    return emitter->code->len > PETRI_MAX_INSTRUCTIONS;
}

void petri_emit_start(PetriEmitter *emitter, const PetriInstruction **entry,
                      unsigned variable_count)
{
    if (entry)
        g_array_append_vals(emitter->entries, &(Entry){entry, emitter->code->len}, 1);
    petri_end_optional(emitter, 0);
    g_free(emitter->variables);
    g_free(emitter->bound);
    emitter->variables = g_new0(PetriRegister, variable_count + 1);
    emitter->bound = g_new0(bool, variable_count + 1);
    emitter->next_register = PETRI_FIRST_FREE_REGISTER;
}

void petri_emit_instruction(PetriEmitter *emitter, PetriInstruction instruction)
{
    if (petri_emitter_is_full(emitter))
        return;
    g_array_append_val(emitter->code, instruction);
    g_array_append_val(emitter->origins, emitter->at);
    if (emitter->code->len % INSTRUCTIONS_BETWEEN_YIELDS == 0)
        PETRI_EMIT(emitter, OP_YIELD);
}

PetriLabel petri_new_label(PetriEmitter *emitter)
{
    g_array_set_size(emitter->labels, emitter->labels->len + 1);
    return (PetriLabel)emitter->labels->len - 1;
}

void petri_place_label(PetriEmitter *emitter, PetriLabel label)
{
    g_array_index(emitter->labels, int32_t, label) = (int32_t)emitter->code->len;
}

PetriRegister petri_new_registers(PetriEmitter *emitter, unsigned count)
{
    PetriRegister first = emitter->next_register;
    emitter->next_register += (PetriRegister)count;
    emitter->register_count = MAX(emitter->register_count, emitter->next_register);
    return first;
}

PetriRegister petri_constant_register(PetriEmitter *emitter, int64_t whole)
{
    PetriRegister known = GPOINTER_TO_INT(g_hash_table_lookup(emitter->constant_registers, &whole));
    if (known)
        return known;
    g_array_append_val(emitter->constants, whole);
    PetriRegister made = -(PetriRegister)emitter->constants->len;
    g_hash_table_insert(emitter->constant_registers, g_memdup2(&whole, sizeof whole),
                        GINT_TO_POINTER(made));
    return made;
}

void petri_bind_variable(PetriEmitter *emitter, unsigned variable, PetriRegister holder)
{
    emitter->variables[variable] = holder;
    emitter->bound[variable] = true;
}

unsigned petri_start_optional(const PetriEmitter *emitter)
{
    return emitter->computed_order->len;
}

void petri_end_optional(PetriEmitter *emitter, unsigned mark)
{
    GPtrArray *order = emitter->computed_order;
    while (order->len > mark)
        g_hash_table_remove(emitter->computed, g_ptr_array_steal_index(order, order->len - 1));
}

static void make_registers(const PetriEmitter *emitter)
{
    unsigned constants = emitter->constants->len;
    PetriWord *all =
        PETRI_NEW(emitter->arena, PetriWord, constants + (size_t)emitter->register_count);
    for (unsigned i = 0; i < constants; i++)
        all[constants - 1 - i].whole = g_array_index(emitter->constants, int64_t, i);
    emitter->simulation->machine.registers = all + constants;
    emitter->simulation->register_count = (unsigned)emitter->register_count;
    all[constants + PETRI_REGISTER_MACHINE].pointer = &emitter->simulation->machine;
}

static PetriHandler handler_for(const PetriInstruction *instruction)
{
    if (instruction->opcode < OP_GIVE || instruction->opcode >= OP_APPLY)
        return petri_value_handler(instruction);
    if (instruction->opcode < OP_FIND)
        return petri_give_handler(instruction);
    return instruction->opcode < OP_RELEASE ? petri_index_handler(instruction)
                                            : petri_firing_handler(instruction);
}

void petri_emitter_finish(PetriEmitter *emitter)
{
    PetriSimulation *simulation = emitter->simulation;
    PetriInstruction *code = &g_array_index(emitter->code, PetriInstruction, 0);
    for (int32_t i = 0; i < (int32_t)emitter->code->len; i++) {
        if (code[i].jump)
            code[i].jump = g_array_index(emitter->labels, int32_t, code[i].jump) - i;
        code[i].run = handler_for(&code[i]);
    }
    for (unsigned i = 0; i < emitter->entries->len; i++) {
        Entry entry = g_array_index(emitter->entries, Entry, i);
        *entry.pointer = &code[entry.start];
    }
    make_registers(emitter);
    simulation->code = code;
    simulation->origins = &g_array_index(emitter->origins, BasePosition, 0);
    petri_arena_own(simulation->arena, g_steal_pointer(&emitter->arena),
                    (GDestroyNotify)petri_arena_free);
}
