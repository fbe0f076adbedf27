#include "petri/compiler.h"

#include "petri/compile/cache.h"
#include "petri/compile/native.h"
#include "petri/compile/runtime.h"
#include "petri/compile/toolchain.h"
#include "petri/compile/translate.h"
#include "petri/run/instruction.h"

#include <dlfcn.h>
#include <glib/gstdio.h>
#include <stdatomic.h>

/* What a step costs, in firings of the interpreter: so many, and so many more for each instruction.
 * A net is translated and looked for when that is a small part of its run. It is built when the
 * interpreter has spent about as long as the building will take, so a run takes at most about twice
 * as long as it need, and only the first does. */
typedef struct {
    uint64_t firings, per_instruction;
    /* A net is one function, on which a compiler's time grows as a square once it is large. */
    uint64_t per_pair_of_transitions;
} Cost;
static const Cost looking = {100000, 200, 0}, building = {5000000, 30000, 4000};
enum { FEW_TRANSITIONS = 100 };

enum { MOST_WARNING_CHARACTERS = 300 };

/* The nets that have one translation. */
typedef struct {
    _Atomic uint64_t interpreted; /* firings */
    GMutex lock;                  /* of the rest; held while it is built */
    bool looked_for;
    void *library;
    const PetriNative *native;
} Unit;

struct PetriCompiler {
    PetriCompilerOptions options;
    atomic_bool given_up;
    GMutex lock;
    GHashTable *units; /* by the digest of their translation */
};

typedef struct PetriRequest {
    PetriTranslation translation;
    Unit *unit;
    uint64_t counted; /* of the simulation's firings */
} Request;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): see compiler.h
static PetriCompiler *default_compiler;

static void unit_free(void *data)
{
    Unit *unit = data;
    g_clear_pointer(&unit->library, dlclose);
    g_mutex_clear(&unit->lock);
    g_free(unit);
}

PetriCompiler *petri_compiler_new(PetriCompilerOptions options)
{
    PetriCompiler *compiler = g_new0(PetriCompiler, 1);
    compiler->options = options;
    compiler->options.command = g_strdup(options.command);
    compiler->options.folder = g_canonicalize_filename(options.folder, NULL);
    compiler->units = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unit_free);
    g_mutex_init(&compiler->lock);
    return compiler;
}

void petri_compiler_free(PetriCompiler *compiler)
{
    g_free((char *)compiler->options.command);
    g_free((char *)compiler->options.folder);
    g_hash_table_unref(compiler->units);
    g_mutex_clear(&compiler->lock);
    g_free(compiler);
}

void petri_compiler_set_default(PetriCompiler *compiler)
{
    default_compiler = compiler;
}

PetriCompiler *petri_compiler_default(void)
{
    return default_compiler;
}

static bool has_paid(const PetriCompiler *compiler, const PetriSimulation *simulation,
                     uint64_t firings, Cost cost)
{
    uint64_t transitions = simulation->net->transitions->len;
    uint64_t pairs = transitions * (MAX(transitions, FEW_TRANSITIONS) - FEW_TRANSITIONS);
    return compiler->options.eager ||
           firings >= cost.firings + cost.per_instruction * simulation->repeated_length +
                          cost.per_pair_of_transitions * pairs;
}

static void request_clear(void *request)
{
    petri_translation_clear(&((Request *)request)->translation);
}

static Request *make_request(PetriCompiler *compiler, const PetriSimulation *simulation)
{
    Request *request = PETRI_NEW(simulation->arena, Request, 1);
    request->translation = petri_translate(simulation);
    g_autofree char *digest =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, request->translation.text->str, -1);
    g_mutex_lock(&compiler->lock);
    request->unit = g_hash_table_lookup(compiler->units, digest);
    if (!request->unit) {
        request->unit = g_new0(Unit, 1);
        g_mutex_init(&request->unit->lock);
        g_hash_table_insert(compiler->units, g_steal_pointer(&digest), request->unit);
    }
    g_mutex_unlock(&compiler->lock);
    return petri_arena_own(simulation->arena, request, request_clear);
}

/* From the cache or, if it `builds`, by way of it. A missing compiler matters only then. */
static void *open_library(const PetriCompilerOptions *options, const char *source, bool builds,
                          GError **error)
{
    g_autofree char *key = petri_toolchain_key(options->command, source, builds ? error : NULL);
    void *library = key ? petri_cache_open(options->folder, key, error) : NULL;
    if (library || *error || !builds)
        return library;
    g_autofree char *draft = petri_cache_draft(options->folder, error);
    if (!draft)
        return NULL;
    if (!petri_toolchain_build(options->command, source, draft, error)) {
        g_remove(draft);
        return NULL;
    }
    return petri_cache_save(options->folder, key, draft, error)
               ? petri_cache_open(options->folder, key, error)
               : NULL;
}

static void give_up(PetriCompiler *compiler, const char *cause)
{
    g_autofree char *line = g_utf8_make_valid(cause, -1);
    if (g_utf8_strlen(line, -1) > MOST_WARNING_CHARACTERS)
        *g_utf8_offset_to_pointer(line, MOST_WARNING_CHARACTERS) = '\0';
    if (!atomic_exchange(&compiler->given_up, true))
        compiler->options.warn(g_strdelimit(line, "\r\n", ' '), compiler->options.data);
}

static void load(PetriCompiler *compiler, const Request *request, bool builds)
{
    Unit *unit = request->unit;
    g_autofree char *source = petri_runtime_around(request->translation.text->str);
    g_autoptr(GError) error = NULL;
    unit->looked_for = true;
    unit->library = open_library(&compiler->options, source, builds, &error);
    unit->native = unit->library ? dlsym(unit->library, PETRI_NATIVE_NAME) : NULL;
    if (unit->native) {
        g_autofree const void **imports = petri_runtime_imports();
        unit->native->link(imports);
    } else if (error || unit->library) {
        give_up(compiler, error ? error->message : dlerror());
    }
}

static void install(PetriSimulation *simulation, const PetriNative *native)
{
    const PetriTranslation *translation = &simulation->request->translation;
    for (unsigned i = 0; i < translation->entries->len; i++)
        ((PetriInstruction *)translation->entries->pdata[i])->run = native->handlers[i];
    simulation->machine.constants = (void *)translation->constants->data;
    simulation->compiled_loop = native->loop;
}

void petri_compiler_attend(PetriCompiler *compiler, PetriSimulation *simulation)
{
    uint64_t firings = simulation->machine.firings;
    if (simulation->repeated_length > PETRI_MAX_COMPILED_INSTRUCTIONS || compiler->given_up ||
        !has_paid(compiler, simulation, firings, looking))
        return;
    if (!simulation->request)
        simulation->request = make_request(compiler, simulation);
    Request *request = simulation->request;
    Unit *unit = request->unit;
    unit->interpreted += firings - request->counted;
    bool builds = has_paid(compiler, simulation, atomic_load(&unit->interpreted), building);
    request->counted = firings;
    if (compiler->options.eager)
        g_mutex_lock(&unit->lock);
    else if (!g_mutex_trylock(&unit->lock))
        return; /* the interpreter goes on while another thread builds */
    if (!unit->library && !compiler->given_up && (builds || !unit->looked_for))
        load(compiler, request, builds);
    if (unit->native)
        install(simulation, unit->native);
    g_mutex_unlock(&unit->lock);
}
