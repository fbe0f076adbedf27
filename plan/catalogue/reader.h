/* The steps of reading a catalogue: `layout.c` finds its table, and `values.c` reads a cell. */
#pragma once

#include "plan/catalogue.h"
#include "plan/catalogue/columns.h"
#include "plan/catalogue/sheet.h"

typedef struct {
    bool is_present;
    size_t index;
    PlanHeading heading;
    unsigned marks; /* the decimal marks that its cells prove */
} PlanField;

typedef struct {
    PlanCatalogue *catalogue;
    char separator;
    GPtrArray *rows;
    size_t header;    /* the row of the headings */
    size_t narrowest; /* the fewest cells of any machine's row */
    PlanField fields[PLAN_COLUMN_NOTES];
    unsigned marks;      /* those of all fields */
    GArray *currencies;  /* of PlanCell: each spelling, where it first stood */
    const GRegex *total; /* matches the name of a row that sums up others */
} PlanReader;

void plan_reader_warn(PlanReader *reader, BasePosition at, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Sets the separator, the rows, the header and the fields. */
bool plan_reader_find_table(PlanReader *reader, GError **error);

/* Refuses a row whose cells may have slipped from under their headings. */
bool plan_reader_check_row(PlanReader *reader, const GArray *row, GError **error);

/* The row's cell in that column. It is empty if there is no such column, or if it says "n/a". */
PlanCell plan_reader_cell(const PlanReader *reader, const GArray *row, PlanColumnId id);

/* Call it for every row before any value is read: one row's 2,5 settles another's 1.500. */
void plan_reader_note_marks(PlanReader *reader, const GArray *row);

/* Refuses a currency that is not that of the rest. "" agrees with all. */
bool plan_reader_note_currency(PlanReader *reader, const char *currency, BasePosition at,
                               GError **error);

/* These read a filled cell. `unit` is as a scenario spells it. */
bool plan_reader_price(PlanReader *reader, PlanCell cell, PlanColumnId id, double *price,
                       GError **error);
bool plan_reader_quantity(PlanReader *reader, PlanCell cell, PlanColumnId id, double *number,
                          const char **unit, GError **error);
