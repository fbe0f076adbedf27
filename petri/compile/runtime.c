#include "petri/compile/runtime.h"

#include "petri/compile/native.h"
#include "petri/load.h"

/* From scripts/embed, in the order of their includes. */
extern const PetriFile petri_runtime_headers[];

#define IMPORTS(X)                                                                                 \
    X(petri_agenda_propose)                                                                        \
    X(petri_agenda_wake)                                                                           \
    X(petri_cancel_coming)                                                                         \
    X(petri_choose_firing)                                                                         \
    X(petri_draw)                                                                                  \
    X(petri_enqueue_due)                                                                           \
    X(petri_fail_step)                                                                             \
    X(petri_fail_check)                                                                            \
    X(petri_hold_level)                                                                            \
    X(petri_index_add_bucket)                                                                      \
    X(petri_make_room)                                                                             \
    X(petri_measure)                                                                               \
    X(petri_observe)                                                                               \
    X(petri_schedule_rarely)                                                                       \
    X(petri_trace)                                                                                 \
    X(petri_widen_counter)                                                                         \
    X(sim_calendar_grow)                                                                           \
    X(sim_calendar_replay_closely)                                                                 \
    X(sim_ziggurat_overhang)                                                                       \
    X(sim_ziggurat_widths)

/* With the first, a header's declaration of a name becomes that of a pointer to it. */
#define RENAME(name) "#define " #name " (*imported_" #name ")\n"
#define DEFINE(name) "__typeof__(imported_" #name ") imported_" #name ";\n"
#define ASSIGN(name) "imported_" #name " = (void *)*imports++;\n"
#define ADDRESS(name) __extension__(const void *) & (name),

static void append_header(GString *source, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "#include \"") && !g_str_has_prefix(*line, "#pragma once"))
            g_string_append_c(g_string_append(source, *line), '\n');
    }
}

char *petri_runtime_around(const char *translation)
{
    GString *source = g_string_new(IMPORTS(RENAME));
    for (const PetriFile *header = petri_runtime_headers; header->name; header++)
        append_header(source, header->text);
    g_string_append(source, IMPORTS(DEFINE));
    g_string_append(source, "static void link(const void *const *imports)\n{\n" IMPORTS(ASSIGN));
    g_string_append(source, "}\n");
    g_string_append(source, translation);
    g_string_append(source, "__attribute__((visibility(\"default\")))\n"
                            "const PetriNative " PETRI_NATIVE_NAME " = {link, loop, handlers};\n");
    return g_string_free(source, FALSE);
}

const void **petri_runtime_imports(void)
{
    const void *addresses[] = {IMPORTS(ADDRESS)};
    return g_memdup2((const void *)addresses, sizeof addresses);
}
