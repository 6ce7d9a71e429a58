//===- Interpreter.h - Running instructions on terms ------------*- C++ -*-===//

#ifndef PERFECTSWITCH_STRINGS_INTERPRETER_H
#define PERFECTSWITCH_STRINGS_INTERPRETER_H

#include "Strings/Knowledge.h"

namespace perfectswitch::strings {

/// Evaluates instructions that have no side effects, folding what is known
/// about the string. A null result means that the instruction is of another
/// kind or, if the knowledge now has a question, that it depends on the answer.
class Interpreter {
public:
  /// Gives the term of an operand, or null.
  using Environment = llvm::function_ref<const Term *(llvm::Value *)>;

  Interpreter(Knowledge &Known, TermPool &Terms, const ComparisonIndex &Index,
              const llvm::DataLayout &Layout,
              llvm::FunctionAnalysisManager &Analyses, uint64_t &StepsLeft)
      : Known(Known), Terms(Terms), Index(Index), Layout(Layout),
        Analyses(Analyses), StepsLeft(StepsLeft) {}

  /// Whether \p I can be left out of a path.
  static bool isIgnorable(const llvm::Instruction &I);

  /// The result of \p I, which is not a phi.
  const Term *evaluate(llvm::Instruction &I, Environment Lookup);
  /// Where the branch or switch \p Terminator goes.
  llvm::BasicBlock *getSuccessor(llvm::Instruction &Terminator,
                                 Environment Lookup);

  /// Counts the tests decided by knowledge of the string.
  uint64_t NumAnswers = 0;

private:
  using Frame = llvm::SmallDenseMap<llvm::Value *, const Term *, 32>;

  bool spendStep();
  const Term *apply(llvm::Instruction &I,
                    llvm::ArrayRef<const Term *> Operands);
  const Term *applyLoad(llvm::Instruction &I, const Term *Address);
  const Term *applyCall(llvm::CallBase &Call,
                        llvm::ArrayRef<const Term *> Operands);
  const Term *decideEquality(llvm::Instruction &I,
                             llvm::ArrayRef<const Term *> Operands);
  const Term *fold(llvm::Instruction &I, llvm::ArrayRef<const Term *> Operands);
  const Term *runWrapper(llvm::BasicBlock &Block, llvm::BasicBlock *From,
                         Frame &Values);
  const Term *runBothWays(llvm::Instruction &Branch, Frame &Values);

  Knowledge &Known;
  TermPool &Terms;
  const ComparisonIndex &Index;
  const llvm::DataLayout &Layout;
  llvm::FunctionAnalysisManager &Analyses;
  uint64_t &StepsLeft;
  /// The blocks of wrappers that are being run.
  unsigned Depth = 0;
};

} // namespace perfectswitch::strings

#endif // PERFECTSWITCH_STRINGS_INTERPRETER_H
