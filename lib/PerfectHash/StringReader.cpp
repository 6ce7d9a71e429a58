//===- StringReader.cpp - A string as a few words -------------------------===//

#include "PerfectHash/StringReader.h"
#include "PerfectHash/Evaluator.h"
#include <algorithm>

using namespace perfecthash;

StringReader::StringReader(const std::vector<std::string_view> &Keys,
                           bool IgnoreCase)
    : IgnoreCase(IgnoreCase) {
  for (std::string_view Key : Keys)
    MaxLength = std::max(MaxLength, Key.size());
  std::vector<uint64_t> Reads(MaxLength + 2);
  for (std::string_view Key : Keys)
    Reads[Key.size()] = !Key.empty();

  // Two reads cover up to twice their size. Each size is kept for as long as
  // it will do, so that there are as few as can be.
  unsigned Bytes = 0;
  for (size_t Length = 1; Length <= MaxLength; ++Length) {
    if (!Reads[Length])
      continue;
    if (Length > size_t(2) * Bytes)
      Bytes = 1 << (bitWidth(std::min<size_t>(Length, 8)) - 1);
    Reads[Length] = Bytes | (Length > 16 ? MiddleRead : 0);
    UsedReads |= Bytes;
    UsedTails |= Length != Bytes ? Bytes : 0;
  }

  // Ends of up to four bytes share a word.
  if (Bytes == 8 && UsedTails)
    NumWords = std::clamp<size_t>((MaxLength + 7) / 8, 2, 4);
  ReadsByLength = Table::withEntryBytes("reads", Reads, 1);
  Blank = Table::withEntryBytes(
      "blank", std::vector<uint64_t>(BlankMargin + MaxLength + 1), 1);
}
