//===- StringReader.cpp - A string as a few words -------------------------===//

#include "PerfectHash/StringReader.h"
#include "PerfectHash/Evaluator.h"
#include <algorithm>

using namespace perfecthash;

const Table &perfecthash::blankTable() {
  static const Table Blank = Table::withEntryBytes(
      "blank", std::vector<uint64_t>(size_t(2) * BlankMargin), 1);
  return Blank;
}

Folding perfecthash::chooseFolding(const std::vector<std::string_view> &Keys,
                                   bool IgnoreCase) {
  if (!IgnoreCase)
    return Folding::None;
  for (std::string_view Key : Keys)
    for (unsigned char Byte : Key)
      if (unsigned Small = Byte | 0x20;
          (Byte & 0x40) && (Small < 'a' || Small > 'z'))
        return Folding::Exact;
  return Folding::Coarse;
}

unsigned StringReader::countReads() const {
  return __builtin_popcount(HeadSizes) + __builtin_popcount(TailSizes) +
         std::max(NumWords, 2U) - 2;
}

StringReader::StringReader(const std::vector<std::string_view> &Keys,
                           bool IgnoreCase, bool KeepsEnds)
    : Fold(chooseFolding(Keys, IgnoreCase)), KeepsEnds(KeepsEnds) {
  for (std::string_view Key : Keys)
    MaxLength = std::max(MaxLength, Key.size());
  std::vector<uint64_t> Lengths(MaxLength + 1);
  for (std::string_view Key : Keys)
    Lengths[Key.size()] = Key.size();

  // Two reads cover up to twice their size. A size is added only when the last
  // will no longer do, so that there are as few as can be.
  unsigned Bytes = 0;
  for (uint64_t Length : Lengths) {
    if (Length > uint64_t(2) * Bytes)
      Bytes = 1 << (bitWidth(std::min<uint64_t>(Length, 8)) - 1);
    if (Length && !NumLengths++)
      MinLength = Length;
    HeadSizes |= Bytes;
    TailSizes |= Length > Bytes || KeepsEnds ? Bytes : 0;
    ShortLengths |= Length < 64 ? uint64_t(1) << Length : 0;
  }

  // Ends of up to four bytes share a word.
  if (Bytes == 8 && TailSizes)
    NumWords = std::clamp<size_t>((MaxLength + 7) / 8, 2, 4);
  KeyLengths = Table::narrowest("screen", Lengths, 64);
}
