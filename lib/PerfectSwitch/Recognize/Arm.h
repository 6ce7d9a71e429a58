//===- Arm.h - What happens along one edge ----------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_RECOGNIZE_ARM_H
#define PERFECTSWITCH_RECOGNIZE_ARM_H

#include "Recognize/Edges.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class AllocaInst;
class ConstantInt;
class Instruction;
class PHINode;
class Use;
class Value;
} // namespace llvm

namespace perfectswitch {

/// The code that only one edge of a switch runs, up to where it joins other
/// code. Running a copy of it is as good as taking the edge.
struct Arm {
  /// Leaves out what folds to a constant, and a final unconditional branch.
  llvm::SmallVector<llvm::Instruction *, 2> Body;
  llvm::SmallVector<llvm::BasicBlock *, 1> Successors;
  /// The operands of Body, then what each phi of each successor receives.
  llvm::SmallVector<llvm::Value *, 2> Operands;
  /// Whether the arm differs from one key of its edge to the next.
  bool DependsOnKey = false;

  /// Whether the arm does nothing but pass on or return values.
  bool onlyPicksValues() const;
};

class ArmTracer {
public:
  explicit ArmTracer(llvm::Value *Condition) : Condition(Condition) {}

  /// Follows \p E as far as its code may be merged with other code. The
  /// condition is known to equal \p Key, unless that is null.
  Arm trace(Edge E, llvm::ConstantInt *Key);
  /// The arm that is just the edge.
  Arm traceEdge(Edge E);

private:
  bool isMergeable(Edge E);
  llvm::Value *getIncoming(llvm::PHINode &Phi, llvm::BasicBlock *From);

  llvm::Value *Condition;
  /// A phi's own lookup is linear, and it may have an entry for each case.
  llvm::DenseMap<std::pair<llvm::PHINode *, llvm::BasicBlock *>, llvm::Value *>
      Incoming;
  llvm::DenseMap<llvm::BasicBlock *, bool> Mergeable;
};

/// Whether \p Alloca lives and dies within \p BB, so that any slot like it
/// would do as well.
bool isPrivateTo(const llvm::AllocaInst &Alloca, const llvm::BasicBlock &BB);

} // namespace perfectswitch

#endif // PERFECTSWITCH_RECOGNIZE_ARM_H
