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
  /// From here on the string may be read, up to its end or its reach.
  /// \p GetMiss gives the block for one that no word matches.
  llvm::Value *emitPointer(llvm::Value *Length,
                           llvm::function_ref<llvm::BasicBlock *()> GetMiss);
  /// The length of a terminated string, up to Measuring::Limit.
  llvm::Value *emitMeasure(llvm::Value *Pointer);
  /// \p IsHit, unless the string is long and differs from \p Word.
  llvm::Value *emitConfirmation(llvm::Value *IsHit, llvm::Value *Pointer,
                                llvm::Value *Length, llvm::Value *Word);
  /// Also at a byte over 127, if Measuring::ChecksAscii.
  void leaveIfNul(llvm::Value *Pointer, llvm::Value *Count);
  void leaveIf(llvm::Value *Condition);

private:
  llvm::Value *emit(llvm::Value *Drafted);
  void branch(llvm::Value *IsRare, llvm::BasicBlock *Rare,
              llvm::BasicBlock *Usual);
  void emitPageEnd(llvm::Value *Pointer, llvm::Value *Offset,
                   llvm::Value *IsNearEnd,
                   llvm::function_ref<llvm::BasicBlock *()> GetMiss);

  const Partition &P;
  const TargetInfo &Target;
  llvm::IRBuilderBase &Builder;
  llvm::BasicBlock *OldCode;
  llvm::SmallDenseMap<llvm::Value *, llvm::Value *> Emitted;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_REWRITE_KEYEMITTER_H
