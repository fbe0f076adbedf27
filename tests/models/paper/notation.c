/* Reading, finding and writing formulas in the paper's notation. */
#include "models/paper/polynomial.h"
#include "models/paper/print.h"
#include "models/paper/symbolic.h"
#include "sim/random.h"
#include "tests/harness.h"

#include <math.h>

static const ModelValues some = {
    {['q'] = 6, ['P'] = 8, ['K'] = 10, ['F'] = 3, ['R'] = 5, ['l'] = 7}};

TEST(a_formula_has_the_value_worked_out_by_hand)
{
    static const struct {
        const char *formula;
        double value;
    } cases[] = {
        {"0", 0},         {"2qP", 96},        {"q/2", 3},      {"(q + q/2)KF", 270},
        {"qK/P", 7.5},    {"log P + Pl", 59}, {"q log P", 18}, {"-q + 1.5l", 4.5},
        {"K - F - 1", 6}, {"q(P + 1)l", 378}, {"2F", 6},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ASSERT_NEAR(model_formula_value(cases[i].formula, &some), cases[i].value, 1e-12);
}

TEST(a_formula_is_set_for_latex)
{
    g_autofree char *latex = model_formula_latex("(q + 3q/4)K + (q/2)P + log P");
    CU_ASSERT_STRING_EQUAL(latex, "(q + \\frac{3q}{4})K + {\\frac{q}{2}}P + \\log P");
}

static ModelPolynomial polynomial_of(const char *formula)
{
    double values[MODEL_POLYNOMIAL_TERMS];
    for (unsigned i = 0; i < MODEL_POLYNOMIAL_TERMS; i++) {
        ModelValues point = model_polynomial_point(i);
        values[i] = model_formula_value(formula, &point);
    }
    return model_polynomial_through(values);
}

TEST(a_formula_is_found_again_from_its_values)
{
    static const char *const formulas[] = {
        "0",          "1",
        "q/3",        "(q + q/2)KF",
        "qPP + 2K/P", "qP + log P + Pl",
        "(q + qP)l",  "(5/2)R",
        "-q + 3",     "qK - (q/2)R",
        "1/P",        "q log P",
        "qKFRl",      "1.414213562373K",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(formulas); i++) {
        ModelPolynomial found = polynomial_of(formulas[i]);
        g_autofree char *text = model_polynomial_text(&found, 1);
        ASSERT_TEXT(text, formulas[i]);
    }
}

TEST(the_text_of_any_polynomial_has_its_value)
{
    SimRandom random = sim_random_stream(1, 0, "polynomials");
    for (unsigned trial = 0; trial < 200; trial++) {
        g_autoptr(GString) formula = g_string_new("0");
        for (unsigned term = 0; term < 4; term++) {
            static const char *const shapes[] = {"", "P", "PP", "/P", " log P"};
            g_string_append_printf(formula, " %c (%u/%u)", "+-"[sim_random_below(&random, 2)],
                                   (unsigned)sim_random_below(&random, 9),
                                   1 + (unsigned)sim_random_below(&random, 4));
            for (const char *symbol = "qKFRl"; *symbol; symbol++)
                g_string_append_len(formula, symbol, sim_random_below(&random, 3) == 0);
            g_string_append(formula, shapes[sim_random_below(&random, G_N_ELEMENTS(shapes))]);
        }
        ModelPolynomial found = polynomial_of(formula->str);
        g_autofree char *text = model_polynomial_text(&found, 1);
        ASSERT_NEAR(model_formula_value(text, &some), model_formula_value(formula->str, &some),
                    1e-6);
    }
}

TEST(the_derived_cells_are_the_printed_ones_but_for_the_misprints)
{
    unsigned equal = 0;
    for (ModelMode mode = MODEL_ASYNC; mode <= MODEL_SYNC; mode++) {
        ModelPaper paper = model_paper_default(mode);
        g_autoptr(ModelPaperTable) table = model_paper_run(&paper, NULL);
        g_autoptr(GArray) steps = model_paper_symbolic(&paper, table, NULL);
        CU_ASSERT_FATAL(steps && steps->len == model_printed_steps(mode));
        for (unsigned i = 0; i < steps->len * MODEL_PAPER_TRANSITIONS; i++) {
            unsigned step = i / MODEL_PAPER_TRANSITIONS, transition = i % MODEL_PAPER_TRANSITIONS;
            const char *derived = g_array_index(steps, ModelSymbolicStep, step).cells[transition];
            const char *printed = model_printed_cell(mode, step + 1, transition);
            equal += fabs(model_formula_value(derived, &some) -
                          model_formula_value(printed, &some)) < 1e-9;
        }
        const ModelSymbolicStep *fourth = &g_array_index(steps, ModelSymbolicStep, 3);
        CU_ASSERT_STRING_EQUAL(fourth->cells[5], "(q + q/2)KF");
        ASSERT_CONTAINS(fourth->cells[7],
                        mode == MODEL_SYNC ? "qP + (q + q/2)K + (q/2)P + log P + Pl"
                                           : "qP + (q + q/2)K + (q/2)P + (qP + q + q/2 + (q/2)P)l");
    }
    CU_ASSERT_EQUAL(equal, 96);
}
