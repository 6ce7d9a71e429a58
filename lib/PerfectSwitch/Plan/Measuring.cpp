//===- Measuring.cpp - How the end of a string is found -------------------===//

#include "Plan/Measuring.h"
#include "PerfectHash/StringReader.h"
#include "llvm/ADT/bit.h"

using namespace llvm;
using namespace perfectswitch;

/// Three blocks.
static constexpr size_t MaxReachInBlocks = 2 * BlockBytes + 1;
static constexpr size_t MaxWordsInOneList = 31;
static constexpr size_t WordsPerList = 8;
static constexpr size_t MaxWordLists = 32;

static unsigned countReads(const StringKey &Key, bool WithNul) {
  std::vector<std::string_view> Words(Key.Words.begin(), Key.Words.end());
  for (std::string_view &Word : Words)
    Word.remove_suffix(!WithNul);
  return perfecthash::StringReader(Words, Key.IgnoresCase).countReads();
}

Measuring::Measuring(const StringKey &Key, const TargetInfo &Target)
    : Limit(Key.Reach) {
  bool IsTerminated = Key.End == StringKey::Ending::Terminated;
  if (!IsTerminated && !Key.NeedsNoNul)
    return;
  bool CanUseBlocks = Target.IsX86 && Target.VectorBits &&
                      Target.TakesAssembly && Target.WordBits == 64 &&
                      Key.Reach <= MaxReachInBlocks;
  // Each block waits for the one before. Beyond two, or before the longer work
  // on a prefix, memchr is quicker, unless the blocks save the check for ASCII.
  bool AreBlocksQuicker =
      Key.NeedsAscii ||
      (IsTerminated && !Key.MatchesPrefixes && Key.Reach <= BlockBytes + 1);
  if (CanUseBlocks && (AreBlocksQuicker || !Target.CanCallMemchr))
    How = InBlocks;
  else
    How = Target.CanCallMemchr ? ByMemchr : ByLoop;
  ChecksAscii = How == InBlocks && Key.NeedsAscii;
  CountsNul = IsTerminated && !Key.MatchesPrefixes &&
              Key.Reach <= perfecthash::MaxShortString &&
              countReads(Key, true) <= countReads(Key, false);
  // The last byte in reach is then looked up whether it is a NUL or not.
  Limit -= CountsNul;
}

unsigned perfectswitch::countWordLists(size_t NumWords) {
  return NumWords <= MaxWordsInOneList
             ? 1
             : bit_floor(std::min(NumWords / WordsPerList, MaxWordLists));
}
