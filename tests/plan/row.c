/* A sweep's rows, as journals and ranks pass them on. */
#include "plan/sweep/row.h"
#include "tests/harness.h"

#include <float.h>
#include <math.h>

static PlanRow *write_and_read(const PlanRow *row)
{
    g_autoptr(GString) json = g_string_new("{");
    plan_row_write(row, json);
    CU_ASSERT_PTR_NULL(strchr(json->str, '\n'));
    return plan_row_read(g_string_append_c(json, '}')->str);
}

TEST(every_number_of_a_row_comes_back_exactly)
{
    static const double numbers[] = {0,    0.1,  1e-8,  1e15,    0x1p53 + 2, 0x1p56 + 16, 1e17,
                                     1e19, 1e22, -1e20, DBL_MAX, DBL_MIN,    1.0 / 3,     -7};
    g_autoptr(PlanRow) row = plan_row_new(PLAN_ROW_COMPLETE, "stable");
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        plan_row_add(row, (PlanFigure){"x", MODEL_TIME, true, {numbers[i], -INFINITY, NAN}});
    g_autoptr(PlanRow) back = write_and_read(row);
    CU_ASSERT_FATAL(back && back->figures->len == G_N_ELEMENTS(numbers));
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        SimEstimate estimate = g_array_index(back->figures, PlanFigure, i).estimate;
        ASSERT_NEAR(estimate.value, numbers[i], 0);
        CU_ASSERT(isnan(estimate.low) && isnan(estimate.high));
    }
}

TEST(every_text_of_a_row_comes_back_exactly)
{
    const char *text = "a \"b\" \\ \t \x01 \x1f \x7f é 😀";
    g_autoptr(PlanRow) row = plan_row_without_figures(PLAN_ROW_FAILED, text);
    g_ptr_array_add(row->warnings, g_strdup("two\nlines"));
    g_autoptr(PlanRow) back = write_and_read(row);
    CU_ASSERT_FATAL(back && back->state == PLAN_ROW_FAILED && back->warnings->len == 1);
    CU_ASSERT_STRING_EQUAL(back->note, text);
    CU_ASSERT_STRING_EQUAL(back->warnings->pdata[0], "two\nlines");
}
