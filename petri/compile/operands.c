/* C for registers, constants, keys and tokens. */
#include "petri/compile/writer.h"

#include <inttypes.h>

void petri_write(PetriWriter *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(writer->body, format, arguments);
    va_end(arguments);
    g_string_append_c(writer->body, '\n');
}

/* Each use has an entry of its own, so that the text does not show which constants are equal. */
static const char *from_table(PetriWriter *writer, PetriWord word, const char *member)
{
    GArray *constants = g_array_append_val(writer->translation.constants, word);
    return petri_arena_printf(writer->arena, "k[%u]%s", constants->len - 1, member);
}

const char *petri_c_constant(PetriWriter *writer, int64_t whole)
{
    if (whole < -1 || whole > 1)
        return from_table(writer, (PetriWord){.whole = whole}, "");
    return petri_arena_printf(writer->arena, "(PetriWord){%" PRId64 "}", whole);
}

const char *petri_c_pointer(PetriWriter *writer, const void *address)
{
    return from_table(writer, (PetriWord){.pointer = (void *)address}, ".pointer");
}

const char *petri_c_word(PetriWriter *writer, int32_t number)
{
    if (number < 0)
        return petri_c_constant(writer, writer->simulation->machine.registers[number].whole);
    writer->words[number] = true;
    return petri_arena_printf(writer->arena, "r%d", number);
}

const char *petri_c_token(PetriWriter *writer, int32_t number)
{
    if (number < 0)
        return "NULL";
    writer->tokens[number] = true;
    return petri_arena_printf(writer->arena, "t%d", number);
}

const char *petri_c_tokens(PetriWriter *writer, const PetriInstruction *instruction)
{
    g_autoptr(GString) list = g_string_new(instruction->count ? NULL : "NULL");
    for (unsigned i = 0; i < instruction->count; i++)
        g_string_append_printf(list, "%s, ", petri_c_token(writer, instruction->list[i]));
    return petri_arena_printf(writer->arena, "(PetriToken *[]){%s}", list->str);
}

static void write_hashed(PetriWriter *writer, const PetriIndex *index, const char *const *key)
{
    g_autoptr(GString) words = g_string_new(NULL);
    g_autoptr(GString) positions = g_string_new(NULL);
    for (unsigned i = 0; i < index->key_count; i++) {
        g_string_append_printf(words, "%s, ", key[i]);
        g_string_append_printf(positions, "%u, ", i);
    }
    petri_write(writer, "bucket = petri_table_find(%s, (PetriWord[]){%s}, (int32_t[]){%s}, %u);",
                petri_c_pointer(writer, &index->table), words->str, positions->str,
                index->key_count);
}

static void write_numbered(PetriWriter *writer, const PetriIndex *index, const char *const *key,
                           bool in_range)
{
    g_autoptr(GString) outside = g_string_new("false");
    g_autoptr(GString) offset = g_string_new(NULL);
    for (unsigned i = 0; i < index->key_count; i++) {
        PetriDigit digit = index->digits[i];
        const char *value =
            petri_arena_printf(writer->arena, "((uint64_t)%s.whole - %s.whole)", key[i],
                               petri_c_constant(writer, (int64_t)digit.low));
        if (!in_range)
            g_string_append_printf(outside, " || %s > %s.whole", value,
                                   petri_c_constant(writer, (int64_t)digit.last));
        if (digit.last > 0 && digit.stride == index->bucket_bytes)
            g_string_append_printf(offset, " + %s * %zu", value, index->bucket_bytes);
        else if (digit.last > 0)
            g_string_append_printf(offset, " + %s * %s.whole", value,
                                   petri_c_constant(writer, (int64_t)digit.stride));
    }
    petri_write(writer, "bucket = BASE_RARELY(%s) ? NULL : (void *)((char *)%s%s);", outside->str,
                petri_c_pointer(writer, index->array), offset->str);
}

bool petri_write_lookup(PetriWriter *writer, const PetriInstruction *instruction)
{
    const PetriIndex *index = instruction->data;
    const char *key[PETRI_MAX_WIDTH];
    for (unsigned i = 0; i < index->key_count; i++)
        key[i] = petri_c_word(writer, instruction->list[i]);
    if (index->array)
        write_numbered(writer, index, key, instruction->key_in_range);
    else
        write_hashed(writer, index, key);
    return !index->array || !instruction->key_in_range;
}

void petri_write_home(PetriWriter *writer, PetriIndex *index, const char *token)
{
    const char *key[PETRI_MAX_WIDTH];
    for (unsigned i = 0; i < index->key_count; i++)
        key[i] = petri_arena_printf(writer->arena, "%s->words[%d]", token, index->key_words[i]);
    if (index->array) {
        write_numbered(writer, index, key, true);
        return;
    }
    write_hashed(writer, index, key);
    petri_write(writer, "if (!bucket) bucket = petri_index_add_bucket(%s, %s->words);",
                petri_c_pointer(writer, index), token);
}

void petri_write_unpack(PetriWriter *writer, int32_t token, unsigned width)
{
    for (int32_t word = 0; word < (int32_t)width; word++)
        petri_write(writer, "%s = %s->words[%d];", petri_c_word(writer, token + 1 + word),
                    petri_c_token(writer, token), word);
}

void petri_write_new(PetriWriter *writer, const PetriInstruction *at, const PetriStore *store,
                     int32_t token, const int32_t *words)
{
    const char *name = petri_c_token(writer, token);
    petri_write(writer,
                "if (BASE_RARELY(petri_pool_is_empty(&stores[%u].tokens)) &&"
                " !petri_make_room(machine, %s, &stores[%u])) goto next;",
                store->place, petri_c_pointer(writer, at), store->place);
    petri_write(writer, "%s = petri_token_new(&stores[%u]);", name, store->place);
    for (int32_t word = 0; word < (int32_t)store->width; word++)
        petri_write(writer, "%s->words[%d] = %s;", name, word,
                    petri_c_word(writer, words ? words[word] : token + 1 + word));
}
