//===- TextList.cpp - Strings by position, as C text ----------------------===//

#include "PerfectHash/TextList.h"
#include <algorithm>

using namespace perfecthash;

TextList::TextList(const std::vector<std::string_view> &Strings, size_t Before,
                   size_t After) {
  std::vector<uint8_t> Bytes(Before);
  std::vector<uint64_t> Starts;
  for (std::string_view String : Strings) {
    Starts.push_back(Bytes.size());
    Bytes.insert(Bytes.end(), String.begin(), String.end());
    Bytes.push_back(0);
  }
  // C has no empty arrays.
  size_t Readable = Starts.empty() ? 1 : Starts.back() + After;
  Starts.push_back(Bytes.size());
  Bytes.resize(std::max(Bytes.size(), Readable));
  Text = Table::copyOf("text", Bytes, {1, /*IsSigned=*/false});
  Offsets = Table::narrowest("offsets", Starts, 64);
}

void TextList::writeC(const std::string &Name, const TextSink &Sink) const {
  Sink(toCFunctionHead("const char *" + Name + "(int32_t position)"));
  writeCArray(Text, "text", Sink);
  writeCArray(Offsets, "offsets", Sink);
  Sink("  return (const char *)text + offsets[position];\n}\n");
}

void TextList::writeCWithLength(const std::string &Name,
                                const TextSink &Sink) const {
  writeC(Name, Sink);
  Sink("\n" + toCFunctionHead("size_t " + Name + "_length(int32_t position)"));
  Sink("  return (size_t)(" + Name + "(position + 1) - " + Name +
       "(position)) - 1;\n}\n");
}
