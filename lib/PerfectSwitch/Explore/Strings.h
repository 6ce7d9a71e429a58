//===- Strings.h - String keys as words -------------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_STRINGS_H
#define PERFECTSWITCH_EXPLORE_STRINGS_H

#include "Explore/Outcomes.h"
#include "Explore/Reads.h"
#include "Refusal.h"

namespace perfectswitch {

struct StringDivisions {
  /// By whole words, by beginnings, or both.
  std::vector<std::unique_ptr<Division>> Ways;
  /// Why a way with NumWords words could not be had.
  const Refusal *Why = nullptr;
  size_t NumWords = 0;
};

StringDivisions divideStrings(Machine &M, Outcomes &Found, Reads &Safety,
                              size_t MaxWords);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_STRINGS_H
