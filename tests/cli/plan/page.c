/* The report, as a browser shows it. */
#include "tests/cli/plan/question.h"

#include <string.h>

/* It holds the page in a frame as wide as a small phone, and writes down what it finds there. */
static const char inspector[] =
    "<iframe src='report.html' style='width:360px;height:640px;border:0' onload='look(this)'>"
    "</iframe><pre></pre><script>function look(frame) {"
    "const page = frame.contentDocument, all = what => [...page.querySelectorAll(what)];"
    "const ids = all('[id]').map(each => each.id), root = page.documentElement;"
    "const heights = all('svg text').map(each => each.getBoundingClientRect()).filter("
    "    box => box.width > 0).map(box => Math.max(box.height, box.width > 20 ? 0 : box.width));"
    "document.querySelector('pre').textContent = ["
    "  'active ' + all('script, link, img, iframe, object, [src], [onload]').length,"
    "  'overflow ' + (root.scrollWidth - root.clientWidth),"
    "  'charts ' + all('figure svg').length,"
    "  'repeated ids ' + (ids.length - new Set(ids).size),"
    "  'broken symbols ' + all('use').filter(u => !page.querySelector(u.href.baseVal)).length,"
    "  'legible ' + (Math.min(...heights) >= 9),"
    "  'machines ' + all('.machine').length,"
    "  'lead ' + page.querySelector('.lead').textContent,"
    "  'key ' + all('svg text').map(each => each.textContent.trim()).join('|'),"
    "  'command ' + page.querySelector('pre').textContent,"
    "  ...all('tr').map(row => 'row ' + [...row.cells].map(c => c.textContent).join('|')),"
    "].join('\\n') + '\\n' }</script>";

/* No name resolves, so the browser reaches nothing but its files. */
#define CHROMIUM                                                                                   \
    "HOME=$PWD chromium --headless --no-sandbox --disable-gpu --user-data-dir=browser "            \
    "--disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' "                     \
    "--allow-file-access-from-files "

TEST(the_report_fits_a_phone_prints_and_keeps_names_as_text)
{
    g_autofree char *chromium = g_find_program_in_path("chromium");
    if (!chromium) {
        test_skip("chromium, which `scripts/packages browser` installs");
        return;
    }
    g_autoptr(TestRun) run = test_plan("--report report.html");
    CU_ASSERT_EQUAL_FATAL(run->status, 0);
    test_write("inspector.html", inspector);
    g_autoptr(TestRun) shown = test_shell(CHROMIUM "--dump-dom \"file://$PWD/inspector.html\"");
    /* The browser escapes what was text. */
    const char *const findings[] = {
        "active 0\noverflow 0\ncharts 2\nrepeated ids 0\nbroken symbols 0\nlegible true\n",
        "machines 1\nlead Buy 1 x &lt;script&gt;alert(1)&lt;/script&gt; for $300,",
        "|&lt;script&gt;alert(1)&lt;/script&gt;|",
        "|R&amp;D's \"big\"|",
        "command wpse plan question.yaml --report report.html\n",
        "load.rate|500/s|assumed \n",
        "costs.query|1 ns|measured \n",
        "work.service|exponential(10 ms)|given \n",
        "row $100|1 x =1+1",
        "row Computing|9",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(findings); i++)
        ASSERT_CONTAINS(shown->out, findings[i]);

    g_autoptr(TestRun) printed =
        test_shell(CHROMIUM "--print-to-pdf=report.pdf \"file://$PWD/report.html\" && "
                            "grep -ac '/Type /Page$' report.pdf");
    guint64 sheets = g_ascii_strtoull(printed->out, NULL, 10);
    CU_ASSERT(sheets >= 2 && sheets <= 5);
}
