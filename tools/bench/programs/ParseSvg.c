/*===- ParseSvg.c - Parses SVG files with NanoSVG -------------------------===*\
|*
|* Prints a digest of the shapes in the files named on the command line.
|*
\*===----------------------------------------------------------------------===*/

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NANOSVG_ALL_COLOR_KEYWORDS
#define NANOSVG_IMPLEMENTATION
#include "nanosvg.h"

int main(int argc, char **argv) {
  unsigned long Digest = 0;
  for (int I = 1; I != argc; ++I) {
    NSVGimage *Image = nsvgParseFromFile(argv[I], "px", 96);
    if (!Image) {
      fprintf(stderr, "cannot read %s\n", argv[I]);
      return 1;
    }
    for (NSVGshape *S = Image->shapes; S; S = S->next)
      Digest = Digest * 31 + S->flags + S->fillRule + S->strokeLineCap +
               (S->fill.type == NSVG_PAINT_COLOR ? S->fill.color : 0) +
               (unsigned long)(100 * S->opacity * S->strokeWidth);
    nsvgDelete(Image);
  }
  printf("%lx\n", Digest);
}
