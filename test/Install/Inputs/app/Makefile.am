bin_PROGRAMS = app
app_SOURCES = main.c example.c
AM_CFLAGS = $(PERFECT_SWITCH_CFLAGS) -Rpass=perfect-switch
