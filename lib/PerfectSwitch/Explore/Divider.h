//===- Divider.h - One way to look strings up -------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_DIVIDER_H
#define PERFECTSWITCH_EXPLORE_DIVIDER_H

#include "Explore/Strings.h"
#include "Explore/Words.h"

namespace perfectswitch {

inline bool endsInNul(llvm::StringRef Word) {
  return !Word.empty() && !Word.back();
}

/// Works out the sets of strings that a lookup of some words tells apart, and
/// what it may read.
class Divider {
public:
  Divider(Machine &M, Outcomes &Found, Reads &Safety, const WordList &List,
          std::vector<std::string> Words, bool MatchesPrefixes);

  /// Gives a reason if there can be no lookup.
  const Refusal *run();
  std::unique_ptr<Division> finish();

  StringKey Key;

private:
  using Ending = StringKey::Ending;
  using PageRule = StringKey::PageRule;

  KeySet compareLength(llvm::CmpInst::Predicate Predicate, uint64_t Value) {
    return W.Key.compare(Predicate, Length, Value);
  }
  KeySet getReadableKeys();
  KeySet match(llvm::StringRef Word);
  KeySet getScope();
  bool chooseEnding();
  void chooseGuards(KeySet Others);

  // In StringReads.cpp.
  bool isSurelyLength();
  bool mayHaveLength();
  const Refusal *checkSizedReads();
  const Refusal *checkUnsizedReads();
  const Refusal *checkReads();

  Machine &M;
  Workspace &W;
  Outcomes &Found;
  Reads &Safety;
  TermId Pointer;
  std::optional<TermId> LengthTerm;
  uint64_t Bias;
  /// 64 bits wide.
  Bits Length;
  size_t Shortest = SIZE_MAX, Longest = 0;
  KeySet Rest = AllKeys;
  Diagram RestOutcome = Sequences::Empty;
  std::vector<Diagram> WordOutcomes;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_DIVIDER_H
