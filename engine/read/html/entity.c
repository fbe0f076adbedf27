#include "engine/read/html/entity.h"

#include "engine/read/bytes/charset.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    gunichar characters[2];
} Entity;

static const Entity entities[] = {
#include "html_entities.inc"
};

enum { MAX_NAME_BYTES = 32, MAX_BARE_NAME_BYTES = 6, LAST_CHARACTER = 0x10ffff };

static int compare(const void *name, const void *entity)
{
    return strcmp(name, ((const Entity *)entity)->name);
}

static size_t read_number(EngineSpan text, gunichar *character)
{
    bool is_hex = engine_span_starts_with(text, "&#x");
    size_t start = strlen("&#") + is_hex, at = start;
    gunichar number = 0, base = is_hex ? 16 : 10;
    for (; at < text.size; at++) {
        gunichar digit = (gunichar)g_ascii_xdigit_value(text.bytes[at]);
        if (digit >= base)
            break;
        number = MIN(base * number + digit, LAST_CHARACTER + 1);
    }
    if (at == start)
        return 1;
    if (number == 0 || !g_unichar_validate(number))
        *character = 0xfffd;
    else if (number >= 0x80 && number < 0xa0) /* pages mean a letter by these controls */
        *character = engine_charset_windows_1252((char)number);
    else
        *character = number;
    return at + (at < text.size && text.bytes[at] == ';');
}

/* The longest name counts, and the oldest ones need no semicolon. */
static size_t read_name(EngineSpan text, gunichar characters[2])
{
    char name[MAX_NAME_BYTES + 2];
    size_t size = 0;
    for (; size < MAX_NAME_BYTES && size + 1 < text.size && g_ascii_isalnum(text.bytes[size + 1]);
         size++)
        name[size] = text.bytes[size + 1];
    if (size + 1 < text.size && text.bytes[size + 1] == ';')
        name[size++] = ';';
    for (; size > 1; size = MIN(size - 1, MAX_BARE_NAME_BYTES)) {
        name[size] = '\0';
        const Entity *entity =
            bsearch(name, entities, G_N_ELEMENTS(entities), sizeof *entities, compare);
        if (entity) {
            memcpy(characters, entity->characters, sizeof entity->characters);
            return 1 + size;
        }
    }
    return 1;
}

size_t engine_entity_read(EngineSpan text, gunichar characters[2])
{
    characters[0] = '&';
    characters[1] = 0;
    return text.size > 1 && text.bytes[1] == '#' ? read_number(text, characters)
                                                 : read_name(text, characters);
}
