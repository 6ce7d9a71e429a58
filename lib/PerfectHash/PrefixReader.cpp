//===- PrefixReader.cpp - The start of a string as words ------------------===//

#include "PerfectHash/PrefixReader.h"
#include <algorithm>

using namespace perfecthash;

PrefixReader::PrefixReader(uint64_t Lengths, Folding Fold) : Fold(Fold) {
  // The least length from Least on that is asked for, or more than any.
  auto From = [&](unsigned Least) {
    return Least + trailingZeros(Lengths >> Least | uint64_t(1) << 63);
  };
  unsigned Longest = bitWidth(Lengths >> 1);
  auto EndOfWord = [&](unsigned Start) { return std::min(Start + 8, Longest); };

  if (From(1) == 1)
    Parts.push_back({1, 1, 1});
  if (From(2) < 4)
    Parts.push_back({From(2), 2, 2});
  if (From(3) == 3)
    Parts.push_back({3, 3, 1});
  if (From(4) < 8) {
    Parts.push_back({From(4), 4, 4});
    if (Longest > 4)
      Parts.push_back({From(4), EndOfWord(0), 4});
  } else if (Longest >= 8) {
    Parts.push_back({From(8), 8, 8});
  }
  for (unsigned Start = 8; Start < Longest; Start += 8)
    Parts.push_back({From(Start + 1), EndOfWord(Start), 8});
}
