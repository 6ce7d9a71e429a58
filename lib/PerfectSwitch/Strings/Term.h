//===- Term.h - Values in code that writes no memory ------------*- C++ -*-===//
//
// Between the tests of a chain nothing is written, so every value there, loads
// included, is an expression over what existed before the chain. Equal
// expressions are one Term. That is how a string is recognised when each test
// loads its pointer again, perhaps inside a function that was not inlined.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_STRINGS_TERM_H
#define PERFECTSWITCH_STRINGS_TERM_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/FoldingSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instruction.h"
#include <deque>

namespace perfectswitch::strings {

struct Term : llvm::FoldingSetNode {
  enum KindType {
    /// Origin itself: a constant, or a value from before the chain.
    Given,
    /// The address Bytes after the operand.
    Offset,
    /// What memory holds at the operand.
    Load,
    /// What the instruction Origin computes from the operands.
    Operation,
  };

  Term(KindType Kind, llvm::Type *Ty, llvm::Value *Origin, int64_t Bytes,
       llvm::ArrayRef<const Term *> Operands)
      : Kind(Kind), Ty(Ty), Origin(Origin), Bytes(Bytes), Operands(Operands) {}

  llvm::Constant *getConstant() const {
    return Kind == Given ? llvm::dyn_cast<llvm::Constant>(Origin) : nullptr;
  }
  llvm::Instruction *getOperation() const {
    return Kind == Operation ? llvm::cast<llvm::Instruction>(Origin) : nullptr;
  }
  /// This address as a base and a constant distance from it.
  std::pair<const Term *, int64_t> splitAddress() const {
    if (Kind == Offset)
      return {Operands[0], Bytes};
    return {this, 0};
  }

  // NOLINTNEXTLINE(readability-identifier-naming): FoldingSet's name for it.
  void Profile(llvm::FoldingSetNodeID &ID) const;

  KindType Kind;
  llvm::Type *Ty;
  llvm::Value *Origin;
  int64_t Bytes;
  llvm::SmallVector<const Term *, 3> Operands;
};

/// Owns terms and keeps them unique.
class TermPool {
public:
  const Term *getGiven(llvm::Value *V);
  const Term *getOffset(const Term *Address, int64_t Bytes);
  const Term *getLoad(llvm::Type *Ty, const Term *Address);
  const Term *getOperation(llvm::Instruction &I,
                           llvm::ArrayRef<const Term *> Operands);

private:
  const Term *intern(Term New);

  std::deque<Term> Storage;
  llvm::DenseMap<llvm::Value *, const Term *> Givens;
  /// The terms of the other kinds.
  llvm::FoldingSet<Term> Unique;
};

} // namespace perfectswitch::strings

#endif // PERFECTSWITCH_STRINGS_TERM_H
