//===- Finder.h - From a key to a slot --------------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_FINDER_H
#define PERFECTSWITCH_PLAN_FINDER_H

#include "PerfectHash/Function.h"
#include "PerfectHash/Program.h"
#include "Plan/Measuring.h"
#include "Recognize/SwitchModel.h"

namespace perfecthash {
class IntervalTrie;
class PrefixFunction;
class StringFunction;
} // namespace perfecthash

namespace perfectswitch {

/// The steps of a string's program that must be acted on before its result.
struct StringSteps {
  using Operand = perfecthash::Program::Value;
  enum Input : uint8_t { Length, IsConfirmed, Pointer, NumInputs };

  /// If set and false, the string misses, and its pointer is not even fetched.
  std::optional<Operand> IsReadable;
  /// How many bytes the guards look at.
  std::optional<Operand> Checked;
  /// If set and true, the old code runs.
  std::optional<Operand> IsUnfit;

  /// A hit on a long word holds only if the string is the text that Word loads
  /// the start of.
  struct Confirmation {
    Operand IsHit, Word;
  };
  std::optional<Confirmation> Long;
};

/// What points, intervals, words and prefixes have in common: a program that
/// gives each case a slot.
struct Finder {
  using Operand = perfecthash::Program::Value;

  perfecthash::Method Method;
  perfecthash::Program Code = {};
  perfecthash::Probe<Operand> Found = {};
  uint32_t NumSlots = 0;
  /// Whether a miss can hit, on a slot that no case has.
  bool HitsEmptySlots = false;
  /// By case.
  std::vector<uint32_t> Slots = {};
  /// Set if each case is one integer.
  std::optional<Operand> Key = {};
  StringSteps String = {};
};

Finder findPoints(llvm::ArrayRef<Case> Cases,
                  const perfecthash::Function &Hash);

/// The cases as IntervalTrie takes them: their slots are their values there.
std::vector<uint32_t> numberOutcomes(llvm::ArrayRef<Case> Cases);
Finder findIntervals(std::vector<uint32_t> Slots, unsigned Width,
                     const perfecthash::IntervalTrie &Trie);

/// With \p LeavesEarly, a branch takes away the lengths that no word has.
Finder findWords(llvm::ArrayRef<Case> Cases, const StringKey &Key,
                 const Measuring &Measure,
                 const perfecthash::StringFunction &Hash, bool LeavesEarly);
Finder findPrefixes(llvm::ArrayRef<Case> Cases, const StringKey &Key,
                    const Measuring &Measure,
                    const perfecthash::PrefixFunction &Hash, bool LeavesEarly);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_FINDER_H
