#include "engine/read/html/markup.h"

#include "engine/read/bytes/charset.h"
#include "engine/read/html/entity.h"
#include "engine/read/html/tag.h"
#include "engine/read/http/http.h"

#include <stdlib.h>

#define SOFT_HYPHEN "\xc2\xad"
enum { SOFT_HYPHEN_CHARACTER = 0xad };

typedef enum {
    SEPARATES, /* words, as does any element that is not listed */
    JOINS,     /* it can lie inside a word */
    HIDES,     /* its content is neither markup nor text */
    QUOTES,    /* its content is text, even what looks like a tag */
    TEMPLATE,  /* its content is markup that is not shown */
} Role;

typedef struct {
    char name[sizeof((EngineTag){0}).name];
    Role role;
} Element;

/* Sorted. */
static const Element elements[] = {
    {"a", JOINS},      {"abbr", JOINS},   {"acronym", JOINS},     {"b", JOINS},
    {"bdi", JOINS},    {"bdo", JOINS},    {"big", JOINS},         {"code", JOINS},
    {"dfn", JOINS},    {"em", JOINS},     {"font", JOINS},        {"i", JOINS},
    {"ins", JOINS},    {"kbd", JOINS},    {"mark", JOINS},        {"nobr", JOINS},
    {"samp", JOINS},   {"script", HIDES}, {"small", JOINS},       {"span", JOINS},
    {"strong", JOINS}, {"style", HIDES},  {"template", TEMPLATE}, {"textarea", QUOTES},
    {"title", QUOTES}, {"tt", JOINS},     {"u", JOINS},           {"var", JOINS},
    {"wbr", JOINS},    {"xmp", QUOTES},
};

static int compare_names(const void *name, const void *element)
{
    const char *first = name, *second = ((const Element *)element)->name;
    return *first != *second ? *first - *second : strcmp(first, second);
}

static Role role_of(const EngineTag *tag)
{
    if (!*tag->name)
        return JOINS;
    const Element *element =
        bsearch(tag->name, elements, G_N_ELEMENTS(elements), sizeof *elements, compare_names);
    return element ? element->role : SEPARATES;
}

/* A browser ignores the slash of <script/> in HTML, but not in XHTML or SVG. Honouring it loses no
 * text. */
static bool opens(const EngineTag *tag)
{
    return !tag->is_end && !tag->closes_itself;
}

/* Returns the size of the reference. */
static size_t append_reference(GString *text, EngineSpan rest)
{
    gunichar characters[2];
    size_t size = engine_entity_read(rest, characters);
    for (size_t i = 0; i < G_N_ELEMENTS(characters); i++) {
        if (characters[i] != 0 && characters[i] != SOFT_HYPHEN_CHARACTER)
            g_string_append_unichar(text, characters[i]);
    }
    return size;
}

/* Moves text from `rest`, up to the next "<". NULs and soft hyphens are not shown, so they do not
 * part a word. */
static void move_text(GString *text, EngineSpan *rest)
{
    static const bool stops[256] = {['<'] = true, ['&'] = true, ['\0'] = true, [0xc2] = true};
    while (rest->size > 0 && *rest->bytes != '<') {
        size_t size = 1;
        if (*rest->bytes == '&') {
            size = append_reference(text, *rest);
        } else if (*rest->bytes == *SOFT_HYPHEN && engine_span_starts_with(*rest, SOFT_HYPHEN)) {
            size = strlen(SOFT_HYPHEN);
        } else if (*rest->bytes != '\0') {
            while (size < rest->size && !stops[(unsigned char)rest->bytes[size]])
                size++;
            g_string_append_len(text, rest->bytes, (gssize)size);
        }
        *rest = engine_span_from(*rest, size);
    }
}

static void move_byte(GString *text, EngineSpan *rest)
{
    g_string_append_c(text, *rest->bytes);
    *rest = engine_span_from(*rest, 1);
}

static void append_quoted(GString *text, EngineSpan content)
{
    for (move_text(text, &content); content.size > 0; move_text(text, &content))
        move_byte(text, &content);
}

void engine_markup_append_text(GString *text, EngineSpan markup)
{
    size_t open_templates = 0, shown_bytes = 0;
    for (move_text(text, &markup); markup.size > 0; move_text(text, &markup)) {
        EngineTag tag;
        if (!engine_tag_cut(&markup, &tag)) {
            move_byte(text, &markup);
            continue;
        }
        Role role = role_of(&tag);
        if (role != JOINS)
            g_string_append_c(text, ' ');
        if (role == HIDES && opens(&tag))
            engine_tag_cut_content(&markup, &tag);
        else if (role == QUOTES && opens(&tag))
            append_quoted(text, engine_tag_cut_content(&markup, &tag));
        else if (role == TEMPLATE && opens(&tag) && open_templates++ == 0)
            shown_bytes = text->len;
        else if (role == TEMPLATE && tag.is_end && open_templates > 0 && --open_templates == 0)
            g_string_truncate(text, shown_bytes);
    }
    if (open_templates > 0)
        g_string_truncate(text, shown_bytes);
}

static EngineSpan charset_of_meta(EngineSpan attributes)
{
    EngineSpan content = {0};
    bool is_type = false;
    for (EngineSpan name, value; engine_tag_cut_attribute(&attributes, &name, &value);) {
        if (engine_span_is(name, "charset"))
            return value;
        if (engine_span_is(name, "content"))
            content = value;
        is_type |= engine_span_is(name, "http-equiv") && engine_span_is(value, "content-type");
    }
    return is_type ? engine_http_charset(content) : (EngineSpan){0};
}

static EngineSpan charset_of_xml(EngineSpan markup)
{
    if (engine_span_starts_with(markup, "<?xml ")) {
        for (EngineSpan name, value; engine_tag_cut_attribute(&markup, &name, &value);) {
            if (engine_span_is(name, "encoding"))
                return value;
        }
    }
    return (EngineSpan){0};
}

/* The standard asks for the declaration in the first 1024 bytes, but browsers take it from anywhere
 * in the head. */
EngineSpan engine_markup_find_charset(EngineSpan markup)
{
    enum { EARLY_BYTES = 1024 };
    EngineSpan rest = markup, label = charset_of_xml(markup);
    for (bool in_body = false; !in_body || markup.size - rest.size < EARLY_BYTES;) {
        rest = engine_span_from(rest, engine_span_find(rest, 0, '<'));
        EngineTag tag;
        if (rest.size == 0)
            break;
        if (!engine_tag_cut(&rest, &tag)) {
            rest = engine_span_from(rest, 1);
        } else if (strcmp(tag.name, "meta") == 0) {
            EngineSpan declared = charset_of_meta(tag.attributes);
            if (declared.size > 0 && engine_charset_find(declared))
                return declared;
            label = label.size > 0 ? label : declared;
        } else if (role_of(&tag) == HIDES && opens(&tag)) {
            engine_tag_cut_content(&rest, &tag);
        } else {
            in_body |= strcmp(tag.name, "body") == 0;
        }
    }
    return label;
}
