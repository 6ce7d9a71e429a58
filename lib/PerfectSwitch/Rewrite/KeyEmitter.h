//===- KeyEmitter.h - The key, ready to be looked up ------------*- C++ -*-===//

#ifndef PERFECTSWITCH_REWRITE_KEYEMITTER_H
#define PERFECTSWITCH_REWRITE_KEYEMITTER_H

#include "Describe/Partition.h"
#include "Target.h"
#include "llvm/IR/IRBuilder.h"

namespace perfectswitch {

/// Emits the code before a lookup's program. It leaves for the old code where a
/// guard fails, and the builder in a block that the guards dominate.
class KeyEmitter {
public:
  /// \p OldCode is null for a switch, which has no guards.
  KeyEmitter(const Partition &P, const TargetInfo &Target,
             llvm::IRBuilderBase &Builder, llvm::BasicBlock *OldCode)
      : P(P), Target(Target), Builder(Builder), OldCode(OldCode) {}

  void emitAssumptions();
  llvm::Value *emitInteger();

  /// The 64-bit length of a sized string; null for another.
  llvm::Value *emitLength();
  /// Sets \p Length for a terminated string, to at most its reach.
  llvm::Value *emitPointer(llvm::Value *&Length);
  /// The position of the first NUL in \p Limit bytes, or \p Limit.
  llvm::Value *emitSearchForNul(llvm::Value *Pointer, llvm::Value *Limit);
  /// \p IsHit, unless the string is long and is not the one at \p Offset in
  /// \p Text.
  llvm::Value *emitConfirmation(llvm::Value *IsHit, llvm::Value *Pointer,
                                llvm::Value *Length, llvm::StringRef Text,
                                llvm::Value *Offset);
  void leaveIf(llvm::Value *Condition);

private:
  llvm::Value *emit(llvm::Value *Drafted);
  llvm::BasicBlock *createBlock(const llvm::Twine &Name);
  void branch(llvm::Value *IsRare, llvm::BasicBlock *Rare,
              llvm::BasicBlock *Usual);
  llvm::Value *emitLimit(llvm::Value *Pointer, llvm::Value *Offset,
                         llvm::Value *IsNearEnd);

  const Partition &P;
  const TargetInfo &Target;
  llvm::IRBuilderBase &Builder;
  llvm::BasicBlock *OldCode;
  llvm::SmallDenseMap<llvm::Value *, llvm::Value *> Emitted;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_REWRITE_KEYEMITTER_H
