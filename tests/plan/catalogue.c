#include "plan/catalogue.h"

#include "tests/harness.h"

/* Each machine as "[name key=value... price monthly watts]", then the currency and the warnings;
 * or else the error. */
static char *describe(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlanCatalogue) catalogue = plan_catalogue_read(test_write("c.csv", text), &error);
    if (!catalogue)
        return g_strconcat("refused ", error->message, NULL);
    GString *found = g_string_new(NULL);
    for (size_t i = 0; i < catalogue->machines->len; i++) {
        const PlanMachine *machine = &g_array_index(catalogue->machines, PlanMachine, i);
        g_string_append_printf(found, "[%s", machine->name);
        for (size_t j = 0; j < machine->specifications->len; j++) {
            PlanSpecification cell = g_array_index(machine->specifications, PlanSpecification, j);
            g_string_append_printf(found, " %s=%s", cell.key + strlen("machine."), cell.text);
        }
        g_string_append_printf(found, " %.10g %.10g %.10g]", machine->price, machine->monthly_price,
                               machine->power_watts);
    }
    g_string_append_printf(found, "%s%s", catalogue->currency,
                           catalogue->is_example ? " example" : "");
    for (size_t i = 0; i < catalogue->warnings->len; i++)
        g_string_append_printf(found, "\n%s", strstr(catalogue->warnings->pdata[i], "c.csv"));
    return g_string_free(found, false);
}

static void check(const char *text, const char *wanted)
{
    g_autofree char *found = describe(text);
    ASSERT_TEXT(found, wanted);
}

static void check_part(const char *text, const char *wanted)
{
    g_autofree char *found = describe(text);
    ASSERT_CONTAINS(found, wanted);
}

/* In a catalogue of one machine, the cell at line 2 and column 7 under `heading`. */
static void check_cell(const char *heading, const char *cell, const char *wanted)
{
    bool is_price = strstr(heading, "rice") && !strstr(heading, "onth");
    g_autofree char *text =
        g_strdup_printf("name;cores;%s;%s\nabc;4;%s;%s\n", heading, is_price ? "notes" : "price",
                        cell, is_price ? "" : "9");
    check_part(text, wanted);
}

TEST(every_column_becomes_its_key)
{
    check("name,cores,ram,disk,disk latency,disk bandwidth,disk parallel,network,network latency,"
          "speed,power,price,monthly price\n"
          "a,16,64 GiB,2 x 960 GB,80 µs,3 GB/s,64,10 GbE,0.05 ms,1.25,0.35 kW,\"$1,500.00\",$20\n",
          "[a cores=16 ram=64 GiB disk.size=1920 GB disk.latency=80 us disk.bandwidth=3 GB/s "
          "disk.parallel=64 network.bandwidth=10 Gbit/s network.latency=0.05 ms speed=1.25 1500 20 "
          "350]$");
    check("name,cores,price\ndear,1,1500\ncheap,1,1000",
          "[dear cores=1 1500 0 0][cheap cores=1 1000 0 0]");
}

TEST(a_sheet_reads_the_same_however_it_was_saved)
{
    static const char *const forms[] = {
        "name,cores,ram,price\na b,4,64 GB,1500.5\n",
        "\xef\xbb\xbfName,Cores,RAM (GB),Price\r\na b,4,64,\"1,500.50\"\r\n",
        "name,cores,ram,price\n,-,[GB],\na b,4,64,1500.5\n",
        "name,cores,ram,price\ra b,4,64GB,1500.5\r",
        "NAME;CPU Cores;Memory [GB];Unit price\na b;4;64,0;1.500,50\n",
        "sep=;\r\nmodel;vCPUs;memory_gb;cost\r\na b;4;64;1\u202f500,50\r\n",
        "Server\tNo. of cores\tRAM in GB\tPrice\na b\t4\t64\t1'500.50\n",
        "Quotes, March,,,\n,,,,\n,name,cores,ram,price,,\n\n,a b,4,64\u00a0gb,1500.5,,\n,,,,,,\n",
        "price, ram, \"name\", cores\n1.5005E+03, 2x32 GB DDR5 , \"a\r\nb\u00a0\", 2 × 2",
        "# By post, May\nname,cores,ram,price,notes\n# b,4,1 GB,1\na b,4.0,64G,1500.5,2.5\" bay",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        check(forms[i], "[a b cores=4 ram=64 GB 1500.5 0 0]");
}

TEST(a_mistake_shows_its_own_line_whatever_ends_the_lines)
{
    check_part("name,cores,price\ra,4,9\rb,x,9\r", "    3 | b,x,9\n");
    check_part("name,cores,price\ra,4,9\r\nb,x,9\nc,4,9\n", "    3 | b,x,9\n");
}

TEST(a_cell_knows_its_line_and_column)
{
    const char *path = test_write("c.csv", "notes,name,cores,ram,price\r\n\r\n"
                                           "\"two\nlínes\",né, 4,\"8 GB\",1\r\n");
    g_autoptr(PlanCatalogue) catalogue = plan_catalogue_read(path, NULL);
    CU_ASSERT_PTR_NOT_NULL_FATAL(catalogue);
    const PlanMachine *machine = &g_array_index(catalogue->machines, PlanMachine, 0);
    const PlanSpecification *cells = &g_array_index(machine->specifications, PlanSpecification, 0);
    CU_ASSERT(machine->at.line == 4 && machine->at.column == 8);
    CU_ASSERT(cells[0].at.line == 4 && cells[0].at.column == 12);
    CU_ASSERT(cells[1].at.line == 4 && cells[1].at.column == 14);
}

TEST(a_price_is_read_with_its_currency_or_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"$1,500.00", " 1500 0 0]$"},
        {"$1,500", " 1500 0 0]$"},
        {"1.500,00\u00a0€", " 1500 0 0]€"},
        {"1.500 €", " 1500 0 0]€"},
        {"1 500", " 1500 0 0]"},
        {"1500,-", " 1500 0 0]"},
        {"CHF 1’500.–", " 1500 0 0]CHF"},
        {"₹1,50,000", " 150000 0 0]₹"},
        {"1.500.000 Ft", " 1500000 0 0]Ft"},
        {"0,125", " 0.125 0 0]"},
        {"1500 EUR excl. VAT", " 1500 0 0]EUR"},
        {"1.500", "c.csv:2:7: price: \"1.500\" can be read as 1500 or as 1.5"},
        {"1,500", "can be read as 1500 or as 1.5"},
        {"$1.500", "can be read as"},
        {"-5", "c.csv:2:7: price: \"-5\" is negative"},
        {"−$5", "is negative"},
        {"($500.00)", "is negative"},
        {"500-", "is negative"},
        {"", "c.csv:2:7: \"abc\" has no price"},
        {"n/a", "has no price"},
        {"call us", "\"call us\" is not a number"},
        {"nan", "is not a number"},
        {"15 00", "is not a number"},
        {"1,50,0", "is not a number"},
        {"2 x 500", "is not a number"},
        {"1.5k", "is not a plain amount"},
        {"from 900", "is not a plain amount"},
        {"900-1200", "is not a plain amount"},
        {"$2/hour", "is not a plain amount"},
        {"$90/month", "belongs in a column headed \"monthly price\""},
        {"1e12", " 1e+12 0 0]"},
        {"1e999", "is above the limit"},
        {"0", "\"abc\" costs nothing"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_cell("price", cases[i][0], cases[i][1]);
}

TEST(other_cells_settle_a_number_that_reads_two_ways)
{
    check_part("name;cores;price\na;1;1.500\nb;1;999,50", "[a cores=1 1500 ");
    check_part("name;cores;price\na;1;1,500\nb;1;999.50", "[a cores=1 1500 ");
    check_part("name;cores;speed;price\na;1;1,2;1.500", " 1500 0 0]");
    check_part("name;cores;price\na;1;1.500\nb;1;999.50", "\"1.500\" is read as 1.5");
    check_part("name;cores;disk;price\na;1;1.92 TB;1.500", "can be read as");
    check_part("name;cores;price\na;1;1.500\nb;1;9,50\nc;1;9.50", "can be read as");
    check_part("name;cores;disk;price\na;1;1,920 GB;9.50", "disk.size=1920 GB");
    check_part("name;cores;RAM (GB);price\na;8;1.024;9.50",
               "\"1.024\" is read as 1.024 and not as 1024, since another column");
    check_part("name;cores;power;price\na;8;1.100;9\nb;8;0.5;9",
               "\"1.100\" is read as 1.1 and not as 1100, since the column");
    check_part("name;cores;power;price\na;8;1.100;9,50", "is read as 1100 and not as 1.1");
    check("name;cores;price\na;1;1.500\nb;1;9,50", "[a cores=1 1500 0 0][b cores=1 9.5 0 0]");
    check_cell("disk", "1,920 GB", "can be read as 1920 or as 1.92");
    check_cell("speed", "1,125", "speed=1.125");
}

TEST(a_catalogue_has_one_currency)
{
    check("name,cores,Price (EUR)\na,1,5 €", "[a cores=1 5 0 0]EUR");
    check("name,cores,price,currency\na,1,$5,CAD", "[a cores=1 5 0 0]CAD");
    check_part("name,cores,price\na,1,$5\nb,1,€5",
               "c.csv:3:5: mixed currencies: € here and $ on line 2");
    check_part("name,cores,price\na,1,$5\nb,1,5 USD\nc,1,5 CAD", "CAD here and USD on line 3");
    check_part("name,cores,price (£),monthly ($)\na,1,5,5", "mixed currencies");
    check_part("name,cores,price,currency\na,1,5,EUR\nb,1,5,USD", "c.csv:3:7: mixed currencies");
    check_part("name,cores,price,currency\na,1,5,BGN\nb,1,5,bgn", "[b cores=1 5 0 0]BGN");
}

TEST(a_rented_machine_needs_only_a_monthly_price)
{
    check("name,cores,Price ($/month)\na,1,90", "[a cores=1 0 90 0]$");
    check("name,cores,price,Cost per month\na,1,,90/mo\nb,1, $-   ,80\nc,1,700,-",
          "[a cores=1 0 90 0][b cores=1 0 80 0][c cores=1 700 0 0]$");
}

TEST(a_specification_needs_a_unit_that_suits_it)
{
    static const char *const cases[][3] = {
        {"Storage (TB)", "1,92", "disk.size=1.92 TB"},
        {"Storage (TB)", "480 GB SATA SSD", "disk.size=480 GB"},
        {"NIC", "2x25GbE", "network.bandwidth=50 Gbit/s"},
        {"Network (Gb/s)", "10", "network.bandwidth=10 Gbit/s"},
        {"network", "1 GB/s", "network.bandwidth=1 GB/s"},
        {"DiskLatency (µs)", "80", "disk.latency=80 us"},
        {"speed", "120%", "speed=1.2"},
        {"Power (kW)", "0,4", " 9 0 400]"},
        {"ram", "64", "c.csv:2:7: ram: \"64\" has no unit"},
        {"ram", "0 GB", "is zero"},
        {"ram", "64 ms", "a unit that suits"},
        {"ram", "", "\"abc\" has no ram given"},
        {"network", "10", "has no unit"},
        {"network", "10 gb/s", "a unit that suits"},
        {"disk", "2 x 960 GB RAID 1", "a unit that suits"},
        {"disk", "960 GB + 4 TB", "a unit that suits"},
        {"disk", "8 TB HDD", "has a spinning disk and no disk latency"},
        {"HDD", "8 TB", "has a spinning disk and no disk latency"},
        {"power", "", "its electricity is free"},
        {"speed", "3.2 GHz", "is not relative"},
        {"power", "2 x 750 W", "is not a number"},
        {"queue depth", "2.5", "is not a whole number from 1 to 65,536"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_cell(cases[i][0], cases[i][1], cases[i][2]);
}

TEST(a_column_that_is_not_read_gets_a_warning_unless_it_holds_notes)
{
    check("name,cores,price,Notes,Vendor\na,1,5,x,y", "[a cores=1 5 0 0]");
    check_cell("memroy (GB)", "8",
               "c.csv:1:12: the column \"memroy (GB)\" is ignored; did you mean \"memory\"?");
    check_cell("Speed (GHz)", "3", "is ignored; its brackets hold no unit of speed");
    check_cell("Disk type", "SSD",
               "[abc cores=4 9 0 0]\nc.csv:1:12: the column \"Disk type\" is ignored");
    check_cell("CPU", "Model 9", "is ignored, since \"cores\" gives the cores");
}

TEST(a_row_of_totals_is_no_machine)
{
    static const char *const sums[] = {
        "TOTAL",         "Subtotal",          "Sub-total:", "Total (USD)", "Grand Total",
        "Rack 1 Total",  "Total for 3 years", "Mean",       "Min",         "max.",
        "Average price", "Sum of cost",       "Median (€)"};
    static const char *const machines[] = {"Minisforum",   "Mini",    "Max 2",
                                           "M3 Max",       "Summit",  "TotalStorage",
                                           "Mean Machine", "Max (2U)"};
    for (size_t i = 0; i < G_N_ELEMENTS(sums); i++) {
        g_autofree char *text = g_strdup_printf("name,cores,price\na,1,5\n%s,1,5", sums[i]);
        g_autofree char *wanted =
            g_strdup_printf("[a cores=1 5 0 0]\nc.csv:3:1: the row \"%s\" is ignored", sums[i]);
        check_part(text, wanted);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        g_autofree char *text = g_strdup_printf("name,cores,price\n%s,1,5", machines[i]);
        g_autofree char *wanted = g_strdup_printf("[%s cores=1 5 0 0]", machines[i]);
        check(text, wanted);
    }
}

TEST(a_processors_clock_model_or_sockets_do_not_pass_for_speed_or_cores)
{
    check_cell("CPU speed", "2.4",
               "[abc cores=4 9 0 0]\nc.csv:1:12: the column \"CPU speed\" is ignored");
    check_cell("Core speed", "2.4", "[abc cores=4 9 0 0]\n");
    check_part("name,CPUs,price\na,2,5",
               "c.csv:1:6: the column \"CPUs\" is read as the number of cores");
    check_part("name,CPU,price\na,2 x 6430,5",
               "\"2 x 6430\" has more than 1024 cores to a processor");
    check("name,CPU (cores),price\na,2 x 192,5", "[a cores=384 5 0 0]");
}

TEST(a_footnotes_mark_is_no_digit_and_no_unit)
{
    check_part("name,cores,price\na,8¹,5", "cores: \"8¹\" has a footnote's mark");
    check_cell("price", "1500²", "has a footnote's mark");
    check_cell("price", "①1500", "has a footnote's mark");
    check_cell("RAM (GB)", "64ᵇ", "has a footnote's mark");
    check_cell("price", "１５００", " 1500 0 0]");
}

TEST(a_table_that_is_wrong_is_refused_at_its_row)
{
    static const char *const cases[][2] = {
        {"", "c.csv: the file is empty"},
        {"a,4,100\n", "c.csv:1:1: found no headings"},
        {"name,cores,price\n,,\n", "there are no machines"},
        {"name,cores\na,1\n", "c.csv:1:1: there is no price column"},
        {"name,cores,prise\na,1,5\n", "c.csv:1:12: there is no price column; if \"prise\""},
        {"name,cores,Price (k$)\na,1,5\n", "there is no price column"},
        {"name,cores,Price per hour\na,1,5\n", "there is no price column"},
        {"name,price\na,1\n", "there is no cores column"},
        {"name,cores,ram,price,Memory\n", "\"ram\" and \"Memory\" both give the ram"},
        {"name,cores,price\na,1,5\na,2,6\n", "c.csv:3:1: \"a\" is also the name on line 2"},
        {"name,cores,price\n,1,5\n", "c.csv:2:1: this machine has no name"},
        {"name,cores,price\nRacks,,5\n", "c.csv:2:7: \"Racks\" has no cores"},
        {"name,cores,RAM (GB),price\n,,TB,\na,1,1,5\n",
         "c.csv:2:3: \"TB\" is not a unit that suits"},
        {"name,cores,price\na,1,1,500\n", "c.csv:2:5: the comma in 1,500 splits it"},
        {"name,cores,price,notes\na,1,$1,500.00\n", "splits it"},
        {"name,cores,price,power\na,1,1,500,\n", "splits it"},
        {"name,cores,price,power\na,1,2,000\n", "splits it"},
        {"name,cores,price,,\na,1,9,50,\n", "c.csv:2:7: this row has more cells"},
        {"name,cores,price,power\na,1,9,50,\nb,1,9,\n", "c.csv:2:10: this row has more cells"},
        {"name,cores,price\n\"a,1,5\nb,1,5\n", "c.csv:2:1: this cell starts with a quote"},
        {"name,cores,price\n\"a\" b,1,5\n\"c\",1,5\n", "c.csv:2:1: this cell starts with a quote"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_part(cases[i][0], cases[i][1]);
    check("name,cores,price,power\na,1,900,500\n", "[a cores=1 900 0 500]");
}

TEST(names_stay_as_they_are_and_only_a_note_marks_examples)
{
    check(
        "name,cores,price\n<script>,1,5\n=1+1,1,5\n\"a,\"\"²\"\"\",1,5\nexample,1,5\n#1,1,5\n-,1,5",
        "[<script> cores=1 5 0 0][=1+1 cores=1 5 0 0][a,\"²\" cores=1 5 0 0]"
        "[example cores=1 5 0 0][#1 cores=1 5 0 0][- cores=1 5 0 0]");
    check("name,cores,price,notes\na,1,5,for example a blade", "[a cores=1 5 0 0]");
    check("name,cores,price,notes\na,1,5,\nb,1,5,Example price",
          "[a cores=1 5 0 0][b cores=1 5 0 0] example");
    check("Example prices\nname,cores,price\na,1,5", "[a cores=1 5 0 0] example");
}

TEST(a_catalogue_is_read_up_to_its_limits)
{
    g_autoptr(GString) text = g_string_new("name,cores,price\n");
    for (unsigned i = 1; i <= PLAN_MAX_CATALOGUE_MACHINES; i++)
        g_string_append_printf(text, "m%u,1,5\n", i);
    check_part(text->str, "[m1000 cores=1 5 0 0]");
    check_part(g_string_append(text, "last,1,5\n")->str,
               "c.csv:1002:1: more machines than the limit");
    for (unsigned i = 0; i < 4000; i++)
        g_string_append(text, "# aside\n");
    check_part(text->str, "c.csv:5001:1: more filled rows than the limit of 5000");
    g_autofree char *large = g_strnfill(PLAN_MAX_CATALOGUE_BYTES + 1, '\n');
    check_part(large, "larger than the limit");
}

TEST(a_price_is_written_with_its_currency)
{
    CU_ASSERT_STRING_EQUAL(plan_format_price(&(PlanCatalogue){.currency = "$"}, 12400).text,
                           "$12,400");
    CU_ASSERT_STRING_EQUAL(plan_format_price(&(PlanCatalogue){.currency = "EUR"}, 12400.5).text,
                           "12,400.50 EUR");
    CU_ASSERT_STRING_EQUAL(plan_format_price(&(PlanCatalogue){.currency = ""}, 999.999).text,
                           "1,000");
    CU_ASSERT_STRING_EQUAL(plan_format_price(&(PlanCatalogue){.currency = "€"}, -0.05).text,
                           "-€0.05");
}
