/* The machines that can be bought, from a CSV file as a spreadsheet saves it. */
#pragma once

#include "base/error.h"
#include "base/quantity.h"

enum { PLAN_MAX_CATALOGUE_BYTES = 1 << 20, PLAN_MAX_CATALOGUE_MACHINES = 1000 };

/* A cell, as the value of a scenario's key. */
typedef struct {
    const char *key;  /* "machine.ram" */
    const char *text; /* as a scenario would have it: "64 GB" */
    BasePosition at;
} PlanSpecification;

typedef struct {
    const char *name; /* a user's text: one line, not empty, and no other machine's */
    BasePosition at;
    /* None is negative. The last two are 0 where they are not given. */
    double price, monthly_price, power_watts;
    GArray *specifications; /* of PlanSpecification, for machine.cores and each other filled cell */
} PlanMachine;

typedef struct {
    BaseSource *source;
    GArray *machines;     /* of PlanMachine, in the file's order; never empty */
    const char *currency; /* as the file has it, such as "$" or "EUR", or "" if it names none */
    bool is_example;      /* the file marks its prices as examples */
    GPtrArray *warnings;  /* texts, each led by its place */
    GStringChunk *texts;
} PlanCatalogue;

PlanCatalogue *plan_catalogue_read(const char *path, GError **error);
void plan_catalogue_free(PlanCatalogue *catalogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanCatalogue, plan_catalogue_free)

/* "$12,400", "12,400.50 EUR" or "12,400". */
BaseText plan_format_price(const PlanCatalogue *catalogue, double price);
