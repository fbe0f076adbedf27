/* Code for expressions. One that is shared is evaluated once. */
#include "petri/emit/emitter.h"

PetriRegister *petri_emit_values(PetriEmitter *emitter, const PetriExpression *const *expressions,
                                 unsigned count)
{
    PetriRegister *registers = PETRI_NEW(emitter->arena, PetriRegister, count);
    for (unsigned i = 0; i < count; i++)
        registers[i] = petri_emit_value(emitter, expressions[i]);
    return registers;
}

static bool emit_comparison(PetriEmitter *emitter, const PetriExpression *condition, bool wanted,
                            PetriLabel target)
{
    static const struct {
        PetriOperator operation;
        PetriOpcode holds, fails_swapped;
    } jumps[] = {
        {PETRI_EQUAL, OP_JUMP_IF_EQUAL, OP_JUMP_IF_UNEQUAL},
        {PETRI_LESS, OP_JUMP_IF_LESS, OP_JUMP_IF_AT_MOST},
        {PETRI_AT_MOST, OP_JUMP_IF_AT_MOST, OP_JUMP_IF_LESS},
    };
    for (size_t i = 0; condition->kind == PETRI_APPLY && i < G_N_ELEMENTS(jumps); i++) {
        if (jumps[i].operation != condition->operation)
            continue;
        const PetriExpression *left = condition->operands[0], *right = condition->operands[1];
        bool negation = condition->operation == PETRI_EQUAL && petri_is_whole(right, 0) &&
                        !left->slot.real && petri_slot_within(left->slot, (PetriSlot){.high = 1});
        if (negation) {
            petri_emit_branch(emitter, left, !wanted, target);
            return true;
        }
        PetriRegister a = petri_emit_value(emitter, left), b = petri_emit_value(emitter, right);
        PETRI_EMIT(emitter, wanted ? jumps[i].holds : jumps[i].fails_swapped, .a = wanted ? a : b,
                   .b = wanted ? b : a, .jump = target);
        return true;
    }
    return false;
}

static void emit_optional_branch(PetriEmitter *emitter, const PetriExpression *condition,
                                 bool wanted, PetriLabel target)
{
    unsigned mark = petri_start_optional(emitter);
    petri_emit_branch(emitter, condition, wanted, target);
    petri_end_optional(emitter, mark);
}

/* An "and" or an "or" has a constant on one side, to which the test can jump at once. */
static bool emit_short_circuit(PetriEmitter *emitter, const PetriExpression *condition, bool wanted,
                               PetriLabel target)
{
    if (condition->kind != PETRI_SELECT)
        return false;
    const PetriExpression *const *operands = condition->operands;
    bool settles_when = operands[1]->kind == PETRI_CONSTANT;
    const PetriExpression *settled = operands[settles_when ? 1 : 2];
    if (settled->kind != PETRI_CONSTANT)
        return false;
    PetriLabel past = petri_new_label(emitter);
    bool jumps = (settled->constant.whole != 0) == wanted;
    petri_emit_branch(emitter, operands[0], settles_when, jumps ? target : past);
    emit_optional_branch(emitter, operands[settles_when ? 2 : 1], wanted, target);
    petri_place_label(emitter, past);
    return true;
}

void petri_emit_branch(PetriEmitter *emitter, const PetriExpression *condition, bool wanted,
                       PetriLabel target)
{
    if (emit_comparison(emitter, condition, wanted, target) ||
        emit_short_circuit(emitter, condition, wanted, target))
        return;
    PetriRegister value = petri_emit_value(emitter, condition);
    PETRI_EMIT(emitter, wanted ? OP_JUMP_IF_UNEQUAL : OP_JUMP_IF_EQUAL, .a = value,
               .b = petri_constant_register(emitter, 0), .jump = target);
}

static void emit_optional_move(PetriEmitter *emitter, PetriRegister result,
                               const PetriExpression *expression)
{
    unsigned mark = petri_start_optional(emitter);
    PetriRegister value = petri_emit_value(emitter, expression);
    PETRI_EMIT(emitter, OP_MOVE, .a = result, .b = value);
    petri_end_optional(emitter, mark);
}

static PetriRegister emit_select(PetriEmitter *emitter, const PetriExpression *select)
{
    PetriRegister result = petri_new_registers(emitter, 1);
    PetriLabel otherwise = petri_new_label(emitter), past = petri_new_label(emitter);
    petri_emit_branch(emitter, select->operands[0], false, otherwise);
    emit_optional_move(emitter, result, select->operands[1]);
    PETRI_EMIT(emitter, OP_JUMP, .jump = past);
    petri_place_label(emitter, otherwise);
    emit_optional_move(emitter, result, select->operands[2]);
    petri_place_label(emitter, past);
    return result;
}

/* The commonest draw has an instruction to itself. The checker has tested its mean. */
static bool is_plain_exponential(const PetriExpression *draw)
{
    return draw->kind == PETRI_DRAW && draw->family == sim_family_find("exponential") &&
           draw->key_count == 0 && draw->operands[0]->kind == PETRI_CONSTANT;
}

static PetriRegister emit_operation(PetriEmitter *emitter, const PetriExpression *expression)
{
    unsigned count = expression->operand_count;
    const PetriRegister *operands = petri_emit_values(emitter, expression->operands, count);
    PetriInstruction made = {.data = (void *)expression, .list = operands, .count = count};
    made.a = expression->kind == PETRI_CHECK ? operands[0] : petri_new_registers(emitter, 1);
    if (expression->kind == PETRI_APPLY) {
        made.opcode = OP_APPLY + expression->operation;
        made.b = operands[0];
        made.c = operands[count - 1];
    } else if (expression->kind == PETRI_CHECK) {
        made.opcode = OP_CHECK;
        made.b = petri_constant_register(emitter, expression->slot.low);
        made.c = petri_constant_register(emitter, expression->slot.high);
    } else if (is_plain_exponential(expression)) {
        made.opcode = OP_EXPONENTIAL;
        made.data = &emitter->simulation->streams[expression->stream].running;
        made.b = operands[0];
    } else {
        made.opcode = expression->kind == PETRI_CALL ? OP_CALL : OP_DRAW;
    }
    if (expression->at.source)
        emitter->at = expression->at;
    petri_emit_instruction(emitter, made);
    return made.a;
}

static PetriRegister emit_afresh(PetriEmitter *emitter, const PetriExpression *expression)
{
    if (expression->kind == PETRI_SELECT)
        return emit_select(emitter, expression);
    if (expression->kind != PETRI_COUNT)
        return emit_operation(emitter, expression);
    PetriPattern pattern = {expression->place, expression->operands};
    if (emitter->runs_once && !petri_pattern_words(pattern)) {
        PetriRegister count = petri_new_registers(emitter, 1);
        PETRI_EMIT(emitter, OP_CENSUS, .a = count,
                   .data = &emitter->simulation->machine.stores[pattern.place->number]);
        return count;
    }
    return petri_emit_count(
        emitter, petri_emit_lookup(emitter, pattern, petri_pattern_words(pattern), true));
}

PetriRegister petri_emit_value(PetriEmitter *emitter, const PetriExpression *expression)
{
    if (expression->kind == PETRI_CONSTANT)
        return petri_constant_register(emitter, expression->constant.whole);
    if (expression->kind == PETRI_VARIABLE)
        return emitter->variables[expression->variable];
    if (expression->kind == PETRI_NOW || petri_emitter_is_full(emitter))
        return PETRI_REGISTER_NOW;
    void *known;
    if (g_hash_table_lookup_extended(emitter->computed, expression, NULL, &known))
        return GPOINTER_TO_INT(known);
    PetriRegister result = emit_afresh(emitter, expression);
    g_hash_table_insert(emitter->computed, (void *)expression, GINT_TO_POINTER(result));
    g_ptr_array_add(emitter->computed_order, (void *)expression);
    return result;
}
