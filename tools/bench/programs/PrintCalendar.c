/*===- PrintCalendar.c - Parses calendars with libical --------------------===*\
|*
|* Prints each file named on the command line as the library writes it.
|*
\*===----------------------------------------------------------------------===*/

#include "ical.h"
#include <stdio.h>

static char *readLine(char *Line, size_t Size, void *File) {
  return fgets(Line, (int)Size, File);
}

int main(int argc, char **argv) {
  for (int I = 1; I != argc; ++I) {
    FILE *File = fopen(argv[I], "r");
    if (!File) {
      perror(argv[I]);
      return 1;
    }
    icalparser *Parser = icalparser_new();
    icalparser_set_gen_data(Parser, File);
    icalcomponent *Calendar = icalparser_parse(Parser, readLine);
    fputs(icalcomponent_as_ical_string(Calendar), stdout);
    icalcomponent_free(Calendar);
    icalparser_free(Parser);
    fclose(File);
  }
}
