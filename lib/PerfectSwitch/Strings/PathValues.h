//===- PathValues.h - The values along one path -----------------*- C++ -*-===//

#ifndef PERFECTSWITCH_STRINGS_PATHVALUES_H
#define PERFECTSWITCH_STRINGS_PATHVALUES_H

#include "Strings/Explorer.h"
#include "Strings/Interpreter.h"

namespace perfectswitch::strings {

/// Gives the term of each value on the current path from a root. What comes
/// before the root is evaluated on demand, since the first test is there.
class PathValues {
public:
  PathValues(llvm::Instruction &Root, Subject String,
             const Exploration &Context);

  /// Null if the value depends on the answer to a question.
  const Term *get(llvm::Value *V);
  /// As get(), but a value from before the root is not taken apart unless that
  /// makes it constant. It is cheaper to pass on than to compute again.
  const Term *getToPassOn(llvm::Value *V);
  /// Records the result of an instruction after the root.
  void set(llvm::Instruction &I, const Term *Result) {
    define(I, {Result, /*IsBeforeRoot=*/false});
  }

  const Term *evaluate(llvm::Instruction &I);
  llvm::BasicBlock *getSuccessor(llvm::Instruction &Terminator);
  uint64_t getNumAnswers() const { return Machine.NumAnswers; }

  /// The instructions before the root that see the same memory as it does.
  llvm::ArrayRef<llvm::Instruction *> getPrelude() const {
    return Prelude.getArrayRef();
  }

  /// A point to go back to when a fork's first side is done.
  size_t mark() const { return Trail.size(); }
  void undo(size_t Mark);

  Knowledge Known;

private:
  struct Entry {
    const Term *Result = nullptr;
    bool IsBeforeRoot = true;
  };

  void define(llvm::Instruction &I, Entry New);

  TermPool &Terms;
  Interpreter Machine;
  llvm::SmallSetVector<llvm::Instruction *, 16> Prelude;
  llvm::DenseMap<llvm::Value *, Entry> Entries;
  std::vector<std::pair<llvm::Value *, Entry>> Trail;
};

} // namespace perfectswitch::strings

#endif // PERFECTSWITCH_STRINGS_PATHVALUES_H
