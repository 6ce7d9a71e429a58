//===- Workspace.h - What one exploration works with ------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_WORKSPACE_H
#define PERFECTSWITCH_EXPLORE_WORKSPACE_H

#include "Explore/KeyBits.h"
#include "Explore/ModuleFacts.h"
#include "Explore/Routines.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Function.h"

namespace perfectswitch {

/// An instruction that read memory, and the keys that it ran for.
struct Access {
  llvm::Instruction *I;
  llvm::SmallVector<Diagram, 3> Operands;
  KeySet Keys;
};

/// One run of the code, on one guess at the key. It pays for itself at its end.
struct Workspace {
  Workspace(ModuleFacts &Facts, Terms &Pool, KeyGuess Guess)
      : Facts(Facts), Pool(Pool), Reader(Pool, Facts.Memory),
        Key(std::move(Guess), Sets, Pool, Reader) {}
  Workspace(const Workspace &) = delete;
  ~Workspace() { Facts.pay(Sets.getSteps()); }

  /// Lets the work go on for \p Steps more, as far as the budget reaches.
  void allow(uint64_t Steps) {
    Sets.setLimit(std::min(Sets.getSteps() + Steps, Facts.StepsLeft));
  }

  const Routine *getRoutine(const llvm::CallBase &Call) {
    auto [Known, IsNew] = Routines.try_emplace(&Call);
    if (IsNew)
      Known->second = findRoutine(Call, Facts.FAM);
    return Known->second;
  }

  ModuleFacts &Facts;
  Terms &Pool;
  Diagrams Sets;
  ConstantReader Reader;
  KeyBits Key;

  /// What was stored in a local variable, by address: just before the root, or
  /// in one of the temporaries.
  llvm::DenseMap<TermId, TermId> Stored;
  /// The variables that have been made since the root and are still alive, each
  /// with the addresses stored to. Nothing else of them may be read.
  llvm::SmallDenseMap<TermId, llvm::SmallVector<TermId, 2>, 2> Temporaries;
  llvm::SmallDenseSet<TermId> FrozenLoads;
  std::vector<Access> Accesses;
  /// The terms that were compared with a constant, in order. A call that
  /// compares with a literal is among them.
  std::vector<TermId> Tested;
  /// Whether any value has been Stuck since this was cleared.
  bool HasStuck = false;
  /// Whether the locale was assumed to treat ASCII as the C locale does.
  bool UsesLocale = false;

private:
  llvm::DenseMap<const llvm::CallBase *, const Routine *> Routines;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_WORKSPACE_H
