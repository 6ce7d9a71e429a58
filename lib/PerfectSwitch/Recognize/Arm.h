//===- Arm.h - What happens along one edge ----------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_RECOGNIZE_ARM_H
#define PERFECTSWITCH_RECOGNIZE_ARM_H

#include "Describe/Partition.h"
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

/// The code that only one edge of a partition runs, up to where it joins other
/// code. Running a copy of it is as good as taking the edge.
struct Arm {
  /// Leaves out what folds to a constant, and a final unconditional branch.
  llvm::SmallVector<llvm::Instruction *, 2> Body;
  llvm::SmallVector<llvm::BasicBlock *, 1> Successors;
  /// As in Edge.
  llvm::Instruction *Before = nullptr;
  llvm::SmallVector<llvm::Instruction *, 0> Carried;
  /// The operands of Body, then what each phi of each successor receives, then
  /// the value of each of Carried.
  llvm::SmallVector<llvm::Value *, 2> Operands;
  /// Whether the arm differs from one key of its edge to the next.
  bool DependsOnKey = false;

  /// Whether the arm does nothing but pass on or return values.
  bool onlyPicksValues() const;
};

class ArmTracer {
public:
  explicit ArmTracer(const Partition &Source) : Source(Source) {}

  /// Follows \p E as far as its code may be merged with other code. The
  /// condition of a switch is known to equal \p Key, unless that is null.
  Arm trace(const Edge &E, llvm::ConstantInt *Key);
  /// The arm that is just the edge.
  Arm traceEdge(const Edge &E);

private:
  bool isMergeable(llvm::BasicBlock *BB);
  llvm::Value *getIncoming(llvm::PHINode &Phi, llvm::BasicBlock *From);

  const Partition &Source;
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
