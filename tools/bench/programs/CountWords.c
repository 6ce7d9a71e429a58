/*===- CountWords.c - Finds word boundaries with libunibreak --------------===*\
|*
|* Prints the number of boundaries in each line of the standard input.
|*
\*===----------------------------------------------------------------------===*/

#include "wordbreak.h"
#include <stdio.h>
#include <string.h>

int main(void) {
  static char Line[1 << 16], Breaks[sizeof Line];
  while (fgets(Line, sizeof Line, stdin)) {
    size_t Size = strlen(Line), Count = 0;
    set_wordbreaks_utf8((const utf8_t *)Line, Size, "", Breaks);
    for (size_t I = 0; I != Size; ++I)
      Count += Breaks[I] == WORDBREAK_BREAK;
    printf("%zu\n", Count);
  }
}
