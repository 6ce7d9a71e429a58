//===- Prelude.h - The values that a search starts with ---------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_PRELUDE_H
#define PERFECTSWITCH_EXPLORE_PRELUDE_H

#include "Explore/Evaluator.h"
#include "Explore/Start.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace perfectswitch {

/// Gives the values computed before a root. It takes apart those that LLVM may
/// have hoisted out of the search, so that equal values are seen to be equal.
class Prelude {
public:
  Prelude(Workspace &W, Evaluator &Eval, Start From, const Bindings &Bound);

  Diagram get(llvm::Value *V) { return get(V, 0); }
  /// A value before the root that is \p T but for its flags, or null.
  llvm::Instruction *findComputed(TermId T) const { return Computed.lookup(T); }
  /// All that was taken apart.
  llvm::SmallVector<llvm::Instruction *> Parts;

private:
  Diagram get(llvm::Value *V, unsigned Depth);
  void findStores(llvm::Instruction *Last);
  std::optional<Diagram> takeApart(llvm::Instruction &I, unsigned Depth);

  Workspace &W;
  Evaluator &Eval;
  const Bindings &Bound;
  /// The instructions that see the same memory as the root does.
  llvm::SmallPtrSet<llvm::Instruction *, 32> Recent;
  llvm::DenseMap<llvm::Value *, Diagram> Known;
  llvm::DenseMap<TermId, llvm::Instruction *> Computed;
};

/// Whether a search may skip \p I without running it.
bool isIgnorable(const llvm::Instruction &I);

/// The operands of \p I, but for a callee.
llvm::iterator_range<llvm::Use *> getInputs(llvm::Instruction &I);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_PRELUDE_H
