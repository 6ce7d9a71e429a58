//===- Evaluator.h - What an instruction gives for each key -----*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_EVALUATOR_H
#define PERFECTSWITCH_EXPLORE_EVALUATOR_H

#include "Explore/Workspace.h"

namespace perfectswitch {

/// Runs instructions that do not branch. A value of type i1 is
/// always a set of keys; any other is a diagram of terms.
class Evaluator {
public:
  explicit Evaluator(Workspace &W) : W(W), Pool(W.Pool), Sets(W.Sets) {}

  /// Whether evaluate() takes \p I.
  bool supports(const llvm::Instruction &I);
  /// The result of \p I for the keys in \p Care. \p Operands leave out a
  /// callee.
  Diagram evaluate(llvm::Instruction &I, llvm::ArrayRef<Diagram> Operands,
                   KeySet Care);
  /// Runs a store or a marker of lifetime, if it is for a variable that lives
  /// and dies within its block. Returns false otherwise.
  bool write(llvm::Instruction &I,
             llvm::function_ref<Diagram(llvm::Value *)> Get);
  void forgetTemporaries();
  Diagram getGiven(llvm::Value *V);
  KeySet compare(llvm::CmpInst::Predicate Predicate, TermId Left, TermId Right);
  /// As Diagrams::choose, but a choice that is only made at run time between
  /// two terms is a term, which may be a key.
  Diagram select(KeySet If, Diagram Then, Diagram Else);

  /// Whether any result has been more than a constant since this was cleared.
  bool HasComputed = false;

private:
  Diagram evaluateScalar(llvm::Instruction &I, llvm::ArrayRef<Diagram> Operands,
                         KeySet Care);
  Diagram evaluateAddress(llvm::Instruction &I,
                          llvm::ArrayRef<Diagram> Operands, KeySet Care);
  Diagram apply(llvm::ArrayRef<Diagram> Operands, KeySet Care,
                Diagrams::LeafFunction Function);
  Diagram applyInstruction(llvm::Instruction &I,
                           llvm::ArrayRef<TermId> Operands);
  Diagram applyIntrinsic(llvm::CallBase &Call, llvm::ArrayRef<TermId> Operands);
  Diagram applyAggregate(llvm::Instruction &I, llvm::ArrayRef<TermId> Operands);
  bool isInTemporary(TermId Address) const;
  Diagram load(llvm::Type *Ty, TermId Address);

  // In Vectors.cpp.
  using Lanes = llvm::SmallVector<Diagram, 16>;
  std::optional<Lanes> getLanes(TermId Vector);
  Diagram applyToVectors(llvm::Instruction &I, llvm::ArrayRef<TermId> Operands,
                         KeySet Care);
  Diagram reduce(llvm::Instruction &I, llvm::ArrayRef<Diagram> Source,
                 KeySet Care);
  std::optional<Lanes> computeLanes(llvm::Instruction &I,
                                    llvm::ArrayRef<TermId> Operands,
                                    KeySet Care);

  Workspace &W;
  Terms &Pool;
  Diagrams &Sets;
};

/// \p T as a constant of the IR, or null.
llvm::Constant *toConstant(const Terms &Pool, TermId T);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_EVALUATOR_H
