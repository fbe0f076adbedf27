/* The instructions that find tokens by key, and keep the indexes. */
#include "petri/run/instruction.h"

#define BLOCK (&registers[self->a])

/* Finding and linking are made for each common shape of index, with the search unrolled.
 * X(name, how to find a bucket, words in the key) */
#define INDEX_SHAPES(X)                                                                            \
    X(numbered_0, petri_index_find_numbered, 0)                                                    \
    X(numbered_1, petri_index_find_numbered, 1)                                                    \
    X(numbered_2, petri_index_find_numbered, 2)                                                    \
    X(numbered_any, petri_index_find_numbered, index->key_count)                                   \
    X(hashed_1, petri_index_find_hashed, 1)                                                        \
    X(hashed_any, petri_index_find_hashed, index->key_count)

static unsigned shape_of(const PetriIndex *index)
{
    return index->array ? MIN(index->key_count, 3) : 4 + (index->key_count > 1);
}

BASE_INLINE const int32_t *key_of(const PetriInstruction *find, unsigned count)
{
    return count <= G_N_ELEMENTS(find->key) ? find->key : find->list;
}

/* The commonest firing takes the arriving token and the first with its key. */
static const PetriOpcode JOIN[] = {OP_FIND, OP_FIRED, OP_RELEASE, OP_UNLINK, OP_RELEASE};
enum { JOIN_LENGTH = G_N_ELEMENTS(JOIN) };

static bool is_join(const PetriInstruction *code)
{
    for (unsigned i = 0; i < JOIN_LENGTH; i++) {
        if (code[i].opcode != JOIN[i])
            return false;
    }
    return code[2].a == PETRI_REGISTER_INPUT && code[3].data == code->data &&
           code[3].a == code->a && code[4].a == code->a;
}

BASE_INLINE void join(const PetriInstruction *self, PetriWord *registers, PetriMachine *machine,
                      PetriBucket *bucket)
{
    const PetriIndex *index = self->data;
    PetriLink *link = bucket->ring.next;
    PetriToken *partner = petri_link_token(link, index->link_offset);
    petri_token_unpack(partner, index->width, BLOCK);
    bucket->ring.next = link->next;
    link->next->previous = &bucket->ring;
    bucket->count--;
    ++*(uint64_t *)self[1].data;
    machine->firings++;
    petri_token_release(registers[PETRI_REGISTER_INPUT].pointer, self[2].data);
    petri_token_release(partner, self[4].data);
}

#define FIND_HANDLER(shape, find, key_count)                                                       \
    PETRI_HANDLER(find_##shape)                                                                    \
    {                                                                                              \
        const PetriIndex *index = self->data;                                                      \
        PetriBucket *bucket = find(index, registers, key_of(self, key_count), key_count);          \
        if (!bucket || bucket->count == 0)                                                         \
            return PETRI_GO_BY(self->jump);                                                        \
        petri_token_unpack(petri_link_token(bucket->ring.next, index->link_offset), index->width,  \
                           BLOCK);                                                                 \
        return PETRI_GO_ON;                                                                        \
    }                                                                                              \
    PETRI_HANDLER(join_##shape)                                                                    \
    {                                                                                              \
        const PetriIndex *index = self->data;                                                      \
        PetriBucket *bucket = find(index, registers, key_of(self, key_count), key_count);          \
        if (!bucket || BASE_RARELY(bucket->count == 0))                                            \
            return PETRI_GO_BY(self->jump);                                                        \
        join(self, registers, machine, bucket);                                                    \
        return PETRI_GO_BY(JOIN_LENGTH);                                                           \
    }
INDEX_SHAPES(FIND_HANDLER)

/* Makes the bucket and then has the instruction run again. */
G_GNUC_NO_INLINE static const PetriInstruction *add_bucket(const PetriInstruction *self,
                                                           const PetriWord *registers)
{
    petri_index_add_bucket(self->data, PETRI_TOKEN->words);
    return self;
}

#define LINK_HANDLER(shape, find, key_count)                                                       \
    PETRI_HANDLER(link_##shape)                                                                    \
    {                                                                                              \
        const PetriIndex *index = self->data;                                                      \
        PetriBucket *bucket = find(index, PETRI_TOKEN->words, index->key_words, key_count);        \
        if (BASE_RARELY(!bucket))                                                                  \
            return add_bucket(self, registers);                                                    \
        petri_bucket_append(bucket, petri_token_link(PETRI_TOKEN, index->link_offset));            \
        return PETRI_GO_ON;                                                                        \
    }
INDEX_SHAPES(LINK_HANDLER)

PETRI_HANDLER(link_like)
{
    size_t offset = ((const PetriIndex *)self->data)->link_offset;
    PetriBucket *bucket = petri_token_link(registers[self->b].pointer, offset)->bucket;
    petri_bucket_append(bucket, petri_token_link(PETRI_TOKEN, offset));
    return PETRI_GO_ON;
}

PETRI_HANDLER(tally)
{
    *(int64_t *)self->data += self->b;
    return PETRI_GO_ON;
}

PETRI_HANDLER(next)
{
    const PetriIndex *index = self->data;
    PetriLink *link = petri_token_link(PETRI_TOKEN, index->link_offset)->next;
    if (!link->bucket)
        return PETRI_GO_ON;
    petri_token_unpack(petri_link_token(link, index->link_offset), index->width, BLOCK);
    return self + self->jump;
}

PETRI_HANDLER(count)
{
    const PetriBucket *bucket = petri_index_find(self->data, registers, self->list);
    registers[self->a].whole = bucket ? bucket->count : 0;
    return PETRI_GO_ON;
}

static void count_one(const PetriWord *words G_GNUC_UNUSED, void *count)
{
    ++*(int64_t *)count;
}

PETRI_HANDLER(census)
{
    const PetriStore *store = self->data;
    registers[self->a].whole = 0;
    petri_simulation_visit(petri_simulation_of(machine), store->place, count_one,
                           &registers[self->a].whole);
    return PETRI_GO_ON;
}

PETRI_HANDLER(unlink_token)
{
    const PetriIndex *index = self->data;
    petri_link_remove(petri_token_link(PETRI_TOKEN, index->link_offset));
    return PETRI_GO_ON;
}

PETRI_HANDLER(unlink_and_release)
{
    PetriToken *token = PETRI_TOKEN;
    petri_link_remove(petri_token_link(token, ((const PetriIndex *)self->data)->link_offset));
    petri_token_release(token, self[1].data);
    return PETRI_GO_BY(2);
}

#define ROW(shape, find, key_count) {find_##shape, join_##shape, link_##shape},

PetriHandler petri_index_handler(const PetriInstruction *instruction)
{
    static const struct {
        PetriHandler find, join, link;
    } by_shape[] = {INDEX_SHAPES(ROW)};
    static const PetriHandler handlers[] = {
        [OP_NEXT] = next,           [OP_COUNT] = count, [OP_CENSUS] = census,
        [OP_LINK_LIKE] = link_like, [OP_TALLY] = tally, [OP_UNLINK] = unlink_token,
    };
    if (is_join(instruction))
        return by_shape[shape_of(instruction->data)].join;
    if (instruction->opcode == OP_FIND)
        return by_shape[shape_of(instruction->data)].find;
    if (instruction->opcode == OP_LINK)
        return by_shape[shape_of(instruction->data)].link;
    if (instruction->opcode == OP_UNLINK && instruction[1].opcode == OP_RELEASE &&
        instruction[1].a == instruction->a)
        return unlink_and_release;
    return handlers[instruction->opcode];
}
