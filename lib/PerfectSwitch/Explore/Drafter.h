//===- Drafter.h - Terms as instructions ------------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_DRAFTER_H
#define PERFECTSWITCH_EXPLORE_DRAFTER_H

#include "Describe/Partition.h"
#include "Explore/Machine.h"

namespace perfectswitch {

/// Writes terms into the draft of a partition, each once. What the function has
/// computed before the root is used as it is.
class Drafter {
public:
  Drafter(Machine &M, Partition &P);
  llvm::Value *get(TermId T);

private:
  llvm::Value *create(const Term &T, llvm::ArrayRef<llvm::Value *> Operands);
  llvm::Instruction *append(llvm::Instruction *I);

  Machine &M;
  Partition &P;
  llvm::DenseMap<TermId, llvm::Value *> Drafted, Frozen;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_DRAFTER_H
