/* The way in, and what holds for the whole process. */
#include "api/parts.h"

#include "config.h"
#include "models/request.h"
#include "petri/compiler.h"

#include <gsl/gsl_errno.h>

const char *wpse_version(void)
{
    return PACKAGE_VERSION;
}

/* GSL's own handler would abort the caller's program. One that the caller has set stays. */
static void *stop_gsl_aborting(void *data G_GNUC_UNUSED)
{
    gsl_error_handler_t *callers = gsl_set_error_handler_off();
    if (callers)
        gsl_set_error_handler(callers);
    return NULL;
}

static wpse_result *simulate(const wpse_model *model, GError **error)
{
    bool is_net;
    if (!model_path_is_net(model->path, &is_net, error))
        return NULL;
    return is_net ? api_simulate_net(model, error) : api_simulate_scenario(model, error);
}

wpse_result *wpse_simulate(const wpse_model *model)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, stop_gsl_aborting, NULL);
    g_autoptr(GError) error = NULL;
    wpse_result *result = simulate(model, &error);
    return result ? result : api_result_of_error(error);
}

static void stay_silent(const char *cause G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
}

void wpse_use_compiler(const char *command, const char *folder,
                       void (*warn)(const char *cause, void *data), void *data)
{
    g_autoptr(PetriCompiler) old G_GNUC_UNUSED = petri_compiler_default();
    PetriCompilerOptions options = {
        .command = command, .folder = folder, .warn = warn ? warn : stay_silent, .data = data};
    petri_compiler_set_default(command ? petri_compiler_new(options) : NULL);
}
