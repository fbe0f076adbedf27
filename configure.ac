AC_PREREQ([2.69])
AC_INIT([wpse], [1.0.0])
AC_CONFIG_SRCDIR([cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
# It writes the table of HTML's entities and the manual pages.
AC_CHECK_PROG([PYTHON], [python3], [python3])
AS_IF([test -z "$PYTHON"], [AC_MSG_ERROR([python3 is missing])])

PKG_CHECK_MODULES([DEPS], [glib-2.0 >= 2.74 gio-2.0 json-glib-1.0 gsl libcgraph yaml-0.1
                           libxml-2.0 icu-uc libxxhash zlib libbrotlidec libzstd])
# Only the tests need these, so they are looked up when the tests are built.
AC_SUBST([CUNIT_CFLAGS], ['`$(PKG_CONFIG) --cflags cunit libbrotlienc`'])
AC_SUBST([CUNIT_LIBS], ['`$(PKG_CONFIG) --libs cunit libbrotlienc`'])
# libcurl is loaded on demand, so only its headers are used here.
PKG_CHECK_MODULES([CURL], [libcurl])
AC_SEARCH_LIBS([sb_stemmer_new], [stemmer], [], [AC_MSG_ERROR([libstemmer is missing])])
AC_SEARCH_LIBS([csv_fwrite], [csv], [], [AC_MSG_ERROR([libcsv is missing])])
AC_SEARCH_LIBS([log], [m])
AC_SEARCH_LIBS([dlopen], [dl])

AC_ARG_WITH([mpi],
    [AS_HELP_STRING([--without-mpi], [leave out real clusters and sweeps under mpirun, even if Open MPI is found])],
    [], [with_mpi=check])
have_mpi=0
AS_IF([test "$with_mpi" != no],
    [PKG_CHECK_MODULES([MPI], [ompi-c], [have_mpi=1],
        [AS_IF([test "$with_mpi" != check],
            [AC_MSG_ERROR([Open MPI is missing (Debian's package libopenmpi-dev)])])])])
AC_DEFINE_UNQUOTED([HAVE_MPI], [$have_mpi], [Whether the module wpse-mpi.so is built.])
AM_CONDITIONAL([HAVE_MPI], [test $have_mpi = 1])

# The libraries' headers are not held to this project's warnings.
DEPS_CFLAGS=$(echo " $DEPS_CFLAGS $CURL_CFLAGS" | sed 's/ -I/ -isystem /g')
MPI_CFLAGS=$(echo " $MPI_CFLAGS" | sed 's/ -I/ -isystem /g')

AC_CONFIG_FILES([Makefile wpse.pc:api/wpse.pc.in])
AC_OUTPUT
