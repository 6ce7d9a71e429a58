//===- KeyEmitter.cpp - The key, ready to be looked up --------------------===//

#include "Rewrite/KeyEmitter.h"
#include "Directive.h"
#include "PerfectHash/StringReader.h"
#include "Rewrite/NulSearch.h"
#include "Rewrite/ProgramEmitter.h"
#include "Rewrite/WordFollower.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

using namespace llvm;
using namespace perfectswitch;

void KeyEmitter::branch(Value *IsRare, BasicBlock *Rare, BasicBlock *Usual) {
  setDirective(
      *Builder.CreateCondBr(
          IsRare, Rare, Usual,
          MDBuilder(Builder.getContext()).createUnlikelyBranchWeights()),
      Directive::Done);
}

void KeyEmitter::leaveIf(Value *Condition) {
  BasicBlock *Next = createNextBlock(Builder, "lookup.guarded");
  branch(Condition, OldCode, Next);
  Builder.SetInsertPoint(Next);
}

Value *KeyEmitter::emit(Value *Drafted) {
  for (Instruction *I : P.getDraftOf(Drafted)) {
    if (Emitted.contains(I))
      continue;
    Instruction *Clone = I->clone();
    for (Use &Operand : Clone->operands())
      if (Value *Earlier = Emitted.lookup(Operand))
        Operand = Earlier;
      else if (auto *Text = dyn_cast<ConstantDataArray>(Operand);
               Text && isa<CallInst>(I))
        Operand = Builder.CreateGlobalString(Text->getAsCString(),
                                             "perfect.switch.text");
    Emitted[I] = Builder.Insert(Clone);
  }
  return Emitted.contains(Drafted) ? Emitted[Drafted] : Drafted;
}

/// The old code may have compared a value without ever branching on it.
static Value *freeze(IRBuilderBase &Builder, Value *V) {
  return isGuaranteedNotToBeUndefOrPoison(V) ? V : Builder.CreateFreeze(V);
}

void KeyEmitter::emitAssumptions() {
  for (Value *Assumption : P.Assumptions)
    leaveIf(Builder.CreateNot(freeze(Builder, emit(Assumption))));
}

Value *KeyEmitter::emitInteger() {
  IntegerType *Ty = Builder.getIntNTy(P.Width);
  SmallDenseMap<Value *, Value *> Frozen;
  Value *Key = nullptr;
  for (const KeyField &Field : P.Fields) {
    Value *&Source = Frozen[Field.Source];
    if (!Source)
      Source = freeze(Builder, emit(Field.Source));
    Value *Part =
        Field.Shift ? Builder.CreateLShr(Source, Field.Shift) : Source;
    Part = Builder.CreateZExtOrTrunc(Part, Ty);
    if (Field.Width <
        std::min(P.Width,
                 Source->getType()->getIntegerBitWidth() - Field.Shift))
      Part = Builder.CreateAnd(Part, maskTrailingOnes<uint64_t>(Field.Width));
    Key = Key ? Builder.CreateOr(Builder.CreateShl(Key, Field.Width), Part)
              : Part;
  }
  return Key;
}

Value *KeyEmitter::emitLength() {
  if (P.String->End != StringKey::Ending::Sized)
    return nullptr;
  Value *Length = freeze(Builder, emit(P.String->Length));
  if (P.String->IsLengthSigned)
    Length = Builder.CreateBinaryIntrinsic(
        Intrinsic::smax, Length, ConstantInt::get(Length->getType(), 0));
  return Builder.CreateZExt(Length, Builder.getInt64Ty());
}

/// Goes on only if the string ends in its page, or if the old code would read
/// on into the next.
void KeyEmitter::emitPageEnd(Value *Pointer, Value *Offset, Value *IsNearEnd,
                             function_ref<BasicBlock *()> GetMiss) {
  const StringKey &Key = *P.String;
  BasicBlock *Safe = createNextBlock(Builder, "lookup.safe");
  BasicBlock *Near = createNextBlock(Builder, "lookup.near");
  branch(IsNearEnd, Near, Safe);

  Builder.SetInsertPoint(Near);
  Value *Left =
      Builder.CreateSub(Builder.getInt64(PageBytes),
                        Builder.CreateZExt(Offset, Builder.getInt64Ty()));
  bool FollowsWords = Key.AtPageEnd == StringKey::PageRule::FollowWords;
  BasicBlock *Crossing =
      FollowsWords ? createNextBlock(Builder, "lookup.crossing") : OldCode;
  emitLoopToNul(Builder, Pointer, Left, Safe, Crossing);
  if (FollowsWords) {
    Builder.SetInsertPoint(Crossing);
    Value *ReadsOn = emitIsBeginning(Builder, Target, Key.Words, Pointer, Left);
    setDirective(*Builder.CreateCondBr(ReadsOn, Safe, GetMiss()),
                 Directive::Done);
  }
  Builder.SetInsertPoint(Safe);
}

Value *KeyEmitter::emitPointer(Value *Length,
                               function_ref<BasicBlock *()> GetMiss) {
  const StringKey &Key = *P.String;
  Value *Pointer = emit(Key.Pointer);
  if (Key.AtPageEnd == StringKey::PageRule::Read)
    return Pointer;
  // Only the page rule allows these reads, and the optimizer does not know it.
  Pointer = emitOpaqueCopy(Builder, Pointer);
  Value *Address =
      freeze(Builder, Builder.CreatePtrToInt(Pointer, Builder.getInt32Ty()));
  // The pointer of an empty string may never have been set.
  if (Length)
    Address = createBranchFreeSelect(Builder, Builder.CreateIsNull(Length),
                                     Builder.getInt32(0), Address);
  // Backwards, the bytes that are left in the page count from its end.
  Value *Offset = Builder.CreateAnd(
      Key.IsBackwards ? Builder.CreateNeg(Address) : Address, PageBytes - 1);
  Value *IsNearEnd =
      Builder.CreateICmpUGT(Offset, Builder.getInt32(PageBytes - Key.Reach));
  if (Key.End == StringKey::Ending::Terminated)
    emitPageEnd(Pointer, Offset, IsNearEnd, GetMiss);
  else
    leaveIf(IsNearEnd);
  return Pointer;
}

Value *KeyEmitter::emitMeasure(Value *Pointer) {
  Measuring Plan(*P.String, Target);
  Value *Length = emitSearchForNul(Builder, Plan, Target, Pointer,
                                   Builder.getInt64(Plan.Limit));
  if (!Plan.ChecksAscii)
    return Length;
  Value *Last =
      Plan.CountsNul
          ? Length
          : Builder.CreateBinaryIntrinsic(Intrinsic::umin, Length,
                                          Builder.getInt64(Plan.Limit - 1));
  leaveIf(Builder.CreateIsNeg(Builder.CreateFreeze(Builder.CreateLoad(
      Builder.getInt8Ty(), Builder.CreatePtrAdd(Pointer, Last)))));
  return Length;
}

void KeyEmitter::leaveIfNul(Value *Pointer, Value *Count) {
  Measuring Plan(*P.String, Target);
  Value *Limit = Count;
  if (Plan.How == Measuring::InBlocks) {
    // With no bytes to read, the pointer may be anything.
    Value *IsEmpty = Builder.CreateIsNull(Count);
    Pointer = createBranchFreeSelect(
        Builder, IsEmpty, Builder.CreateGlobalString("", "perfect.switch.text"),
        Pointer);
    Limit =
        Builder.CreateAdd(Count, Builder.CreateZExt(IsEmpty, Count->getType()));
  }
  leaveIf(Builder.CreateICmpULT(
      emitSearchForNul(Builder, Plan, Target, Pointer, Limit), Count));
}

Value *KeyEmitter::emitConfirmation(Value *IsHit, Value *Pointer, Value *Length,
                                    Value *Word) {
  BasicBlock *Short = Builder.GetInsertBlock();
  BasicBlock *Done = createNextBlock(Builder, "lookup.compared");
  BasicBlock *Long = createNextBlock(Builder, "lookup.long");
  Value *IsLong = Builder.CreateICmpUGT(
      Length, Builder.getInt64(perfecthash::MaxShortString));
  setDirective(
      *Builder.CreateCondBr(Builder.CreateAnd(IsHit, IsLong), Long, Done),
      Directive::Done);

  Builder.SetInsertPoint(Long);
  Value *Size = Builder.CreateZExtOrTrunc(
      Length,
      Builder.getIntNTy(Target.Library->getSizeTSize(*Short->getModule())));
  Value *IsEqual = Builder.CreateIsNull(emitMemCmp(
      Pointer, Word, Size, Builder, Short->getDataLayout(), Target.Library));
  Builder.CreateBr(Done);

  Builder.SetInsertPoint(Done);
  PHINode *Result = Builder.CreatePHI(Builder.getInt1Ty(), 2);
  Result->addIncoming(IsHit, Short);
  Result->addIncoming(IsEqual, Long);
  return Result;
}
