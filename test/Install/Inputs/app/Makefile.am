bin_PROGRAMS = app
app_SOURCES = main.c
app_LDADD = libexample.la
lib_LTLIBRARIES = libexample.la
libexample_la_SOURCES = example.c
libexample_la_LIBADD = $(PERFECT_SWITCH_LIBS)
AM_CFLAGS = $(PERFECT_SWITCH_CFLAGS)
