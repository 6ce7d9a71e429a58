//===- StringSource.cpp - A string function as C text ---------------------===//

#include "PerfectHash/CSource.h"
#include "PerfectHash/StringFunction.h"

using namespace perfecthash;
using std::string;

/// Returns -1 unless a long string that has hit is the key at \p Offset.
static string toLongCompare(const StringFunction &F, const string &Position,
                            const string &Offset) {
  string Text = toCArray(F.text(), "text");
  Text += "  if (n > " + std::to_string(MaxShortString) + " && (int32_t)" +
          Position + " >= 0) {\n    const uint8_t *key = text + " + Offset +
          ";\n";
  if (F.ignoresCase())
    Text += "    for (size_t i = 0; i != n; ++i) {\n"
            "      const unsigned byte = (unsigned char)s[i];\n"
            "      if (key[i] != (byte - 65 < 26 ? byte + 32 : byte))\n"
            "        return -1;\n"
            "    }\n";
  else
    Text += "    if (memcmp(s, key, n) != 0)\n"
            "      return -1;\n";
  return Text + "  }\n";
}

string StringFunction::toC(const string &Name) const {
  Program P;
  Probe<Program::Value> Found = probe(P, P.input(64));
  std::vector<Program::Value> Results = {P.load(Positions, Found.Index, 32)};
  if (hasLongKeys())
    Results.push_back(P.load(Starts, Found.Slot, 64));
  string Position = toCExpression(P, Results.front());

  string Text =
      hasLongKeys() && !ignoresCase() ? "#include <string.h>\n\n" : "";
  Text += toCFunctionHead("int32_t " + Name + "(const char *s, size_t n)");
  Text += toCStatements(P, Results, {"n"});
  if (hasLongKeys())
    Text += toLongCompare(*this, Position, toCExpression(P, Results.back()));
  // With no key, or only the empty one, nothing is read.
  return Text +=
         "  (void)s;\n  (void)n;\n  return (int32_t)" + Position + ";\n}\n";
}
