//===- Gperf.cpp - Telling gperf's input from a list of keys --------------===//

#include "Gperf.h"

using namespace perfecthash;
using std::string_view;

static bool isDeclaration(string_view Line) {
  for (string_view Start :
       {"%{", "%7bit", "%compare-", "%define ", "%delimiters=", "%enum",
        "%global-table", "%ignore-case", "%includes",
        "%language=", "%null-strings", "%omit-struct-type", "%pic",
        "%readonly-tables", "%struct-type", "%switch=", "struct ", "/*"})
    if (consume(Line, Start) && (Start != "/*" || !Line.empty()))
      return true;
  return false;
}

std::optional<Fault> perfecthash::checkNotGperf(string_view Start) {
  // A list of operators or formats may hold one `%%` among its keys.
  bool IsBlankSoFar = true, HasMark = false;
  for (size_t Number = 1; !Start.empty(); ++Number) {
    string_view Line = Start.substr(0, Start.find_first_of("\r\n"));
    Start.remove_prefix(Line.size());
    consume(Start, "\r");
    consume(Start, "\n");
    Line = trim(Line);
    if (Line == "%%" && (IsBlankSoFar || HasMark))
      return Fault{
          "this is an input file of gperf, and perfect-hash takes the keys "
          "alone; see \"Moving from gperf\" in docs/gperf.md or the man page",
          Number};
    IsBlankSoFar &= Line.empty();
    HasMark |= Line == "%%" || isDeclaration(Line);
  }
  return std::nullopt;
}
