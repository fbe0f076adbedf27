#include "base/file.h"
#include "tests/harness.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

static unsigned count_files(const char *name)
{
    g_autoptr(GDir) folder = g_dir_open(test_path(name), 0, NULL);
    unsigned count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

TEST(the_old_file_stands_until_the_commit_and_lends_its_permissions)
{
    const char *path = test_write("commit/out", "old");
    chmod(path, 0640);
    g_autoptr(GError) error = NULL;
    g_autoptr(BaseFile) file = base_file_create(path, &error);
    ASSERT_NO_ERROR(error);
    base_file_append(file, "new", 3);
    base_file_printf(file, " %d", 7);
    CU_ASSERT_STRING_EQUAL(test_read("commit/out"), "old");
    CU_ASSERT(base_file_commit(file, &error));
    CU_ASSERT_STRING_EQUAL(test_read("commit/out"), "new 7");
    struct stat status;
    CU_ASSERT(stat(path, &status) == 0 && (status.st_mode & 0777) == 0640);
    CU_ASSERT_EQUAL(count_files("commit"), 1);
}

TEST(an_abandoned_file_leaves_no_trace)
{
    BaseFile *file = base_file_create(test_write("abandon/out", "old"), NULL);
    base_file_append(file, "new", 3);
    base_file_free(file);
    CU_ASSERT_STRING_EQUAL(test_read("abandon/out"), "old");
    CU_ASSERT_EQUAL(count_files("abandon"), 1);
}

TEST(nothing_is_on_the_disk_for_a_kill_to_leave_until_the_first_write)
{
    g_autoptr(BaseFile) file = base_file_create(test_write("waiting/out", "old"), NULL);
    CU_ASSERT_EQUAL(count_files("waiting"), 1);
    CU_ASSERT(base_file_commit(file, NULL));
    CU_ASSERT_STRING_EQUAL(test_read("waiting/out"), "");
}

TEST(a_write_that_runs_out_of_room_leaves_the_old_file_whole)
{
    const char *path = test_write("room/out", "old");
    g_autofree char *bytes = g_malloc0(100000);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    void (*handler)(int) = signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, usual.rlim_max});
    g_autoptr(GError) error = NULL;
    bool saved = base_file_save(path, bytes, 100000, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, handler);

    CU_ASSERT_FATAL(!saved);
    ASSERT_CONTAINS(error->message, "room/out: File too large");
    CU_ASSERT_STRING_EQUAL(test_read("room/out"), "old");
    CU_ASSERT_EQUAL(count_files("room"), 1);
}

TEST(a_link_is_written_through_even_before_its_file_exists)
{
    test_write("links/inner/other", "");
    const char *link = test_path("links/link");
    CU_ASSERT_FATAL(symlink("inner/real", link) == 0);
    CU_ASSERT(base_file_save(link, "one", 3, NULL));
    CU_ASSERT_STRING_EQUAL(test_read("links/inner/real"), "one");
    CU_ASSERT(base_file_save(link, "two", 3, NULL));
    CU_ASSERT_STRING_EQUAL(test_read("links/inner/real"), "two");
    CU_ASSERT(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
}

TEST(a_pipe_is_written_directly)
{
    const char *path = test_path("pipe");
    CU_ASSERT_FATAL(mkfifo(path, 0600) == 0);
    int reader = open(path, O_RDONLY | O_NONBLOCK);
    CU_ASSERT(base_file_save(path, "abc", 3, NULL));
    char bytes[8] = "";
    CU_ASSERT_EQUAL(read(reader, bytes, sizeof bytes - 1), 3);
    CU_ASSERT_STRING_EQUAL(bytes, "abc");
    close(reader);
}

TEST(a_redirected_standard_stream_is_continued_and_not_replaced)
{
    const char *path = test_write("redirected", "before ");
    int usual = dup(STDERR_FILENO), redirected = open(path, O_WRONLY | O_APPEND);
    dup2(redirected, STDERR_FILENO);
    bool saved = base_file_save(path, "after", 5, NULL);
    dup2(usual, STDERR_FILENO);
    close(usual);
    close(redirected);
    CU_ASSERT(saved);
    CU_ASSERT_STRING_EQUAL(test_read("redirected"), "before after");
}

TEST(a_path_that_cannot_be_written_is_refused_at_once)
{
    g_autoptr(GError) missing = NULL;
    CU_ASSERT_PTR_NULL_FATAL(base_file_create(test_path("nowhere/out"), &missing));
    ASSERT_CONTAINS(missing->message, "nowhere/out: No such file");
    g_autoptr(GError) folder = NULL;
    CU_ASSERT_PTR_NULL_FATAL(base_file_create(test_path("."), &folder));
    ASSERT_CONTAINS(folder->message, "Is a directory");
}

TEST(litter_is_cleared_but_not_a_file_that_is_still_being_written)
{
    static const char bytes[1 << 16] = "new";
    test_write("litter/.wpse-partial-a1B2c3", "left by a kill");
    utime(test_write("litter/.wpse-partial-oldOne", ""), &(struct utimbuf){0});
    test_write("litter/.wpse-partial-newOne", "");
    test_write("litter/.wpse-partial-results", "a user's");
    g_autoptr(BaseFile) file = base_file_create(test_path("litter/out"), NULL);
    base_file_append(file, bytes, sizeof bytes);
    CU_ASSERT(base_file_save(test_path("litter/other"), "", 0, NULL));
    CU_ASSERT(base_file_commit(file, NULL));
    CU_ASSERT_STRING_EQUAL(test_read("litter/out"), "new");
    CU_ASSERT_STRING_EQUAL(test_read("litter/.wpse-partial-a1B2c3"), "(no such file)");
    CU_ASSERT_STRING_EQUAL(test_read("litter/.wpse-partial-results"), "a user's");
    CU_ASSERT_STRING_EQUAL(test_read("litter/.wpse-partial-oldOne"), "(no such file)");
    CU_ASSERT_STRING_EQUAL(test_read("litter/.wpse-partial-newOne"), "");
}
