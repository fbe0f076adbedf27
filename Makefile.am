# No file asks for _GNU_SOURCE by itself, for a precompiled header may come first.
AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir) $(DEPS_CFLAGS) \
	-DMODULE_FOLDER='"$(pkglibdir)"'
# `make WERROR=-Werror` turns warnings into errors.
# Fused multiply-adds would make a seed's results depend on the processor.
# The program and libwpse.so share their objects. Nothing can replace a function that the library
# does not export, so calls stay direct and may be inlined.
AM_CFLAGS = -std=c11 -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat=2 \
	-Wstrict-prototypes -Wmissing-prototypes -fPIC -fno-semantic-interposition $(WERROR)

ARFLAGS = cr

noinst_LIBRARIES = libwpse.a
bin_PROGRAMS = wpse
check_PROGRAMS = wpse-tests
TESTS = wpse-tests

libwpse_a_SOURCES =
nodist_libwpse_a_SOURCES =
wpse_SOURCES =
wpse_LDADD = libwpse.a $(DEPS_LIBS)
wpse_tests_SOURCES = tests/harness.c tests/harness.h tests/examples.c tests/layers.c
wpse_tests_CPPFLAGS = $(AM_CPPFLAGS) $(CUNIT_CFLAGS) \
	-DTEST_SOURCE_DIR='"$(abs_top_srcdir)"' -DTEST_BUILD_DIR='"$(abs_top_builddir)"'
wpse_tests_LDADD = libwpse.a $(DEPS_LIBS) $(CUNIT_LIBS)
EXTRA_wpse_tests_DEPENDENCIES = wpse$(EXEEXT)
EXTRA_DIST = ARCHITECTURE.md README.md bench docs examples scripts tests \
	.ci .clang-format .clang-tidy
# Not the whole folder, in which dpkg-buildpackage leaves its work.
EXTRA_DIST += debian/changelog debian/control debian/copyright debian/rules debian/source/format \
	debian/libwpse-dev.install debian/libwpse1.install debian/libwpse1.symbols debian/wpse.install
BUILT_SOURCES =
CLEANFILES = compile_flags.txt precompiled.h precompiled.h.gch

include base/files.am
include sim/files.am
include engine/files.am
include petri/files.am
include tests/petri/files.am
include models/files.am
include measure/import/files.am
include plots/files.am
include measure/files.am
include measure/calibrate/files.am
include measure/http/files.am
include measure/mpi/files.am
include measure/mose/files.am
include plan/files.am
include plan/sweep/files.am
include cli/files.am
include api/files.am
include share/files.am
include bench/files.am
include tests/fuzz/files.am
include tests/manual/files.am

# The flags are in this file.
$(libwpse_a_OBJECTS): $(srcdir)/Makefile.am

# It holds MODULE_FOLDER, which changes when configure is given another prefix.
module_finder = measure/mpi/load.$(OBJEXT)
$(module_finder): Makefile

# A build in the source tree leaves these in folders that are distributed whole.
dist-hook:
	cd $(distdir) && rm -f $(EXTRA_PROGRAMS) && find . \( -name '*.$(OBJEXT)' -o -name .deps \
		-o -name .dirstamp -o -name __pycache__ \) -prune -exec rm -rf {} +

# How clang-tidy and clangd are to compile a file.
compile_flags.txt: Makefile $(BUILT_SOURCES)
	$(AM_V_GEN)printf '%s\n' -I. -I$(top_srcdir)/api $(DEFS) $(wpse_tests_CPPFLAGS) \
		$(MPI_CFLAGS) $(CPPFLAGS) $(AM_CFLAGS) >$@

# Reading glib.h is a third of compiling a file. CPPFLAGS="-include precompiled.h" saves that.
precompiled.h.gch: Makefile
	$(AM_V_GEN)echo '#include <glib.h>' >precompiled.h && $(COMPILE) -x c-header precompiled.h -o $@

.PHONY: programs
programs: $(bin_PROGRAMS) $(check_PROGRAMS) $(EXTRA_PROGRAMS) $(check_DATA)
