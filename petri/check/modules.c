/* Nets made of parts: modules with their ports, and included files. */
#include "petri/check/checker.h"
#include "petri/limits.h"

/* What a `use` connects to a port, worked out where the `use` stands. */
typedef struct {
    const PetriSyntax *syntax; /* NULL if it connects nothing */
    const PetriPlace *place;
    PetriValue value;
} Connection;

static unsigned find_port(PetriChecker *checker, const PetriSyntax *module,
                          const PetriSyntax *label)
{
    GPtrArray *known = petri_arena_list(checker->arena);
    for (unsigned i = 0; i < module->others.count; i++) {
        if (g_str_equal(module->others.at[i]->name, label->name))
            return i;
        g_ptr_array_add(known, (void *)module->others.at[i]->name);
    }
    PETRI_FAIL(checker, label->at, "%s has no port \"%s\"%s", module->name, label->name,
               petri_suggest_among(&checker->reader, label->name, known));
}

static Connection *check_connections(PetriChecker *checker, const PetriSyntax *module,
                                     const PetriSyntax *use)
{
    Connection *connections = PETRI_NEW(checker->arena, Connection, module->others.count);
    for (unsigned i = 0; i < use->items.count; i++) {
        const PetriSyntax *label = use->items.at[i], *given = label->value;
        unsigned port = find_port(checker, module, label);
        Connection *connection = &connections[port];
        if (connection->syntax)
            PETRI_FAIL(checker, label->at, "\"%s\" stands twice here", label->name);
        connection->syntax = given;
        if (module->others.at[port]->kind == SYNTAX_PARAM)
            connection->value =
                petri_constant(checker, petri_check_value(checker, given), given->at);
        else if (given->kind == SYNTAX_CALL)
            PETRI_FAIL(checker, given->at, "a port is connected to a whole place");
        else
            connection->place = petri_require(checker, SYMBOL_PLACE, given)->place;
    }
    return connections;
}

static bool same_colour(const PetriColour *a, const PetriColour *b)
{
    if (a->kind != b->kind || a->member_count != b->member_count)
        return false;
    if (a->kind == PETRI_UNION)
        return a->members == b->members;
    if (a->kind == PETRI_INT)
        return a->slots[0].low == b->slots[0].low && a->slots[0].high == b->slots[0].high;
    for (unsigned i = 0; i < a->member_count; i++) {
        if (g_strcmp0(a->members[i].name, b->members[i].name) != 0 ||
            !same_colour(a->members[i].colour, b->members[i].colour))
            return false;
    }
    return true;
}

static void connect(PetriChecker *checker, const PetriSyntax *port, const Connection *connection,
                    const PetriSyntax *use)
{
    const PetriColour *colour = petri_check_colour(checker, port->colour);
    if (!connection->syntax) {
        if (!port->value)
            PETRI_FAIL(checker, use->at, "%s needs its port \"%s\"", use->name, port->name);
        petri_declare_parameter(checker, port);
    } else if (connection->place) {
        if (!same_colour(connection->place->colour, colour))
            PETRI_FAIL(checker, connection->syntax->at,
                       "the port \"%s\" holds %s, but this place holds %s", port->name,
                       colour->name, connection->place->colour->name);
        petri_declare(checker, SYMBOL_PLACE, port->name, port->at)->place = connection->place;
    } else {
        PetriValue value =
            petri_convert(checker, connection->value, colour, connection->syntax->at);
        petri_declare(checker, SYMBOL_VALUE, port->name, port->at)->value = value;
    }
}

void petri_use_module(PetriChecker *checker, const PetriSyntax *use)
{
    const PetriSymbol *symbol = petri_require(checker, SYMBOL_MODULE, use);
    const PetriSyntax *module = symbol->syntax, *name = use->value ? use->value : use;
    const Connection *connections = check_connections(checker, module, use);
    petri_declare(checker, SYMBOL_INSTANCE, name->name, name->at);

    const char *prefix = checker->prefix;
    PetriScope *outer = petri_open_scope_of(checker, symbol);
    checker->instance = checker->scope;
    checker->prefix = petri_arena_printf(checker->arena, "%s%s.", prefix, name->name);
    for (unsigned i = 0; i < module->others.count; i++)
        connect(checker, module->others.at[i], &connections[i], use);
    petri_check_declarations(checker, module->items);
    checker->prefix = prefix;
    checker->instance = checker->scope = outer;
}

static BaseSource *read_source(const PetriFile *files, const char *path, GError **error)
{
    if (!files)
        return base_source_read(path, PETRI_MAX_FILE_BYTES, error);
    for (; files->name; files++) {
        if (g_str_equal(files->name, path))
            return base_source_new(path, files->text);
    }
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: no such file is built in", path);
    return NULL;
}

static const char *resolve(PetriChecker *checker, const char *path, const BaseSource *including)
{
    g_autofree char *folder = g_path_get_dirname(including->path);
    bool as_it_is = g_path_is_absolute(path) || g_str_equal(folder, ".");
    return petri_arena_own(
        checker->arena, as_it_is ? g_strdup(path) : g_build_filename(folder, path, NULL), g_free);
}

/* A file is read once, however many others include it. */
void petri_include(PetriChecker *checker, const char *path, BasePosition at)
{
    if (at.source)
        path = resolve(checker, path, at.source);
    if (!g_hash_table_add(checker->included, g_canonicalize_filename(path, NULL)))
        return;
    GError *failure = NULL;
    BaseSource *source = read_source(checker->options.files, path, &failure);
    if (failure && !at.source) {
        g_propagate_error(checker->reader.error, failure);
        longjmp(checker->reader.escape, 1);
    }
    if (failure) {
        petri_arena_own(checker->arena, failure, (GDestroyNotify)g_error_free);
        PETRI_FAIL(checker, at, "cannot include %s", failure->message);
    }
    petri_arena_own(checker->arena, source, (GDestroyNotify)base_source_free);
    g_ptr_array_add(checker->net->files, source->path);
    PetriSyntaxList declarations = petri_parse_file(&checker->reader, source);
    if (declarations.count == 0 && !at.source)
        PETRI_FAIL(checker, ((BasePosition){source, 1, 1}),
                   "the file declares nothing; a net has places and transitions");
    petri_check_declarations(checker, declarations);
}
