//===- Lookup.h - One hash function put to work -----------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_LOOKUP_H
#define PERFECTSWITCH_PLAN_LOOKUP_H

#include "ConstantTable.h"
#include "Plan/Finder.h"
#include "Plan/Price.h"

namespace perfectswitch {

/// What the branches after the hash test.
enum class Steering : uint8_t {
  /// The slot: no load before the jump, but a jump table entry for each slot.
  Slot,
  /// The number of the action, from a table.
  Action,
  /// The number of the outcome, from a table. The constants are then stored
  /// once for each outcome, not for each slot.
  Outcome
};

struct LookupStyle {
  Steering By;
  bool PacksBits;
};

/// A program of the key, the branches it steers, and the constants it yields.
struct Lookup {
  using Operand = perfecthash::Program::Value;

  struct OpaqueDefault {
    Operand Hit;
    llvm::Value *Otherwise;
  };

  /// Where the value of one column comes from.
  struct Read {
    /// Set if it is always the same.
    llvm::Value *Fixed = nullptr;
    /// Otherwise its stored bits, or its row in Table.
    Operand Computed{};
    std::optional<ConstantTable> Table;
    /// Set if the default has a value that no table can hold.
    std::optional<OpaqueDefault> OnlyIf;
  };

  /// Leads to an action.
  struct Exit {
    unsigned Action;
    Traffic Flow;
    std::vector<Read> Reads;
  };

  /// Leaves by an exit if Condition equals LeavesIf.
  struct Test {
    Operand Condition;
    bool LeavesIf;
    unsigned Exit;
    Traffic Leaving, Staying;
  };

  struct Choice {
    unsigned Exit;
    Traffic Flow;
  };

  perfecthash::Method Method;
  perfecthash::Program Code;
  StringSteps String;
  Traffic Flow;
  std::vector<Exit> Exits;
  /// Made in order.
  llvm::SmallVector<Test, 2> Tests;
  /// After the tests. If there are several, Selector - FirstChoice picks one.
  std::vector<Choice> Choices;
  Operand Selector{};
  unsigned FirstChoice = 0;

  /// All that is needed from Code.
  std::vector<Operand> getResults() const;
  /// Appends what \p E needs from Code.
  static void appendResults(const Exit &E, std::vector<Operand> &Results);

  void addTo(Price &Cost, const SwitchModel &Model, const TargetInfo &Target,
             Goal G) const;
};

/// Looks up \p Cases, the keys of \p Hash, and sends \p Misses, which is all
/// other keys, to the default. Gives nothing if \p Style does not apply.
std::optional<Lookup> buildLookup(const SwitchModel &Model,
                                  llvm::ArrayRef<Case> Cases, Traffic Misses,
                                  const Finder &Hash, LookupStyle Style,
                                  const TargetInfo &Target);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_LOOKUP_H
