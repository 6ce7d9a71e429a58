//===- KeyEmitter.cpp - The key, ready to be looked up --------------------===//

#include "Rewrite/KeyEmitter.h"
#include "Directive.h"
#include "PerfectHash/StringReader.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

using namespace llvm;
using namespace perfectswitch;

BasicBlock *KeyEmitter::createBlock(const Twine &Name) {
  BasicBlock *Here = Builder.GetInsertBlock();
  return BasicBlock::Create(Builder.getContext(), Name, Here->getParent(),
                            Here->getNextNode());
}

void KeyEmitter::branch(Value *IsRare, BasicBlock *Rare, BasicBlock *Usual) {
  setDirective(
      *Builder.CreateCondBr(
          IsRare, Rare, Usual,
          MDBuilder(Builder.getContext()).createUnlikelyBranchWeights()),
      Directive::Done);
}

void KeyEmitter::leaveIf(Value *Condition) {
  BasicBlock *Next = createBlock("lookup.guarded");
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

Value *KeyEmitter::emitSearchForNul(Value *Pointer, Value *Limit) {
  BasicBlock *Entry = Builder.GetInsertBlock();
  if (Target.CanCallMemchr) {
    Type *SizeTy =
        Builder.getIntNTy(Target.Library->getSizeTSize(*Entry->getModule()));
    Value *Nul =
        emitMemChr(Pointer, Builder.getIntN(Target.Library->getIntSize(), 0),
                   Builder.CreateZExtOrTrunc(Limit, SizeTy), Builder,
                   Entry->getDataLayout(), Target.Library);
    // Null, less the pointer, is beyond any limit.
    Value *Distance =
        Builder.CreateSub(Builder.CreatePtrToInt(Nul, SizeTy),
                          Builder.CreatePtrToInt(Pointer, SizeTy));
    return Builder.CreateBinaryIntrinsic(
        Intrinsic::umin, Builder.CreateZExt(Distance, Limit->getType()), Limit);
  }

  BasicBlock *Done = createBlock("lookup.measured");
  BasicBlock *Test = createBlock("lookup.byte");
  BasicBlock *Header = createBlock("lookup.measure");
  Builder.CreateBr(Header);
  Builder.SetInsertPoint(Header);
  PHINode *Position = Builder.CreatePHI(Limit->getType(), 2);
  Position->addIncoming(Builder.getInt64(0), Entry);
  branch(Builder.CreateICmpEQ(Position, Limit), Done, Test);
  Builder.SetInsertPoint(Test);
  Value *Byte = Builder.CreateFreeze(Builder.CreateLoad(
      Builder.getInt8Ty(), Builder.CreatePtrAdd(Pointer, Position)));
  Position->addIncoming(Builder.CreateAdd(Position, Builder.getInt64(1)), Test);
  setDirective(*Builder.CreateCondBr(Builder.CreateIsNull(Byte), Done, Header),
               Directive::Done);
  Builder.SetInsertPoint(Done);
  return Position;
}

/// `i1 (string, count, words)`: whether one of the words begins with the count
/// bytes of the string. Each word follows a byte with its size, and 0 ends
/// them.
static Function *getWordFollower(Module &M, const Function &User) {
  constexpr StringLiteral Name = "perfect.switch.follow";
  if (Function *Known = M.getFunction(Name);
      Known && Known->hasPrivateLinkage())
    return Known;
  IRBuilder<> B(M.getContext());
  Function *F = Function::createWithDefaultAttr(
      FunctionType::get(B.getInt1Ty(),
                        {B.getPtrTy(), B.getInt64Ty(), B.getPtrTy()}, false),
      GlobalValue::PrivateLinkage, User.getAddressSpace(), Name, &M);
  for (Attribute::AttrKind Kind :
       {Attribute::Cold, Attribute::NoInline, Attribute::NoUnwind,
        Attribute::OptimizeForSize})
    F->addFnAttr(Kind);
  F->setOnlyReadsMemory();
  F->addFnAttr("perfect-switch", "done");
  for (StringRef Kind : {"target-cpu", "target-features"})
    if (User.hasFnAttribute(Kind))
      F->addFnAttr(User.getFnAttribute(Kind));
  auto Create = [&](StringRef Label) {
    return BasicBlock::Create(M.getContext(), Label, F);
  };
  BasicBlock *Entry = Create(""), *NextWord = Create("word"),
             *Long = Create("long"), *Compare = Create("compare"),
             *NextByte = Create("byte"), *Exit = Create("exit");
  Value *Count = F->getArg(1);
  B.SetInsertPoint(Entry);
  B.CreateBr(NextWord);

  B.SetInsertPoint(NextWord);
  PHINode *Word = B.CreatePHI(B.getPtrTy(), 3);
  Value *Size = B.CreateZExt(B.CreateLoad(B.getInt8Ty(), Word), B.getInt64Ty());
  Value *Following = B.CreatePtrAdd(Word, Size);
  B.CreateCondBr(B.CreateIsNull(Size), Exit, Long);
  B.SetInsertPoint(Long);
  B.CreateCondBr(B.CreateICmpUGT(Size, Count), Compare, NextWord);

  B.SetInsertPoint(Compare);
  PHINode *Position = B.CreatePHI(B.getInt64Ty(), 2);
  Value *Next = B.CreateAdd(Position, B.getInt64(1));
  Value *Ours =
      B.CreateLoad(B.getInt8Ty(), B.CreatePtrAdd(F->getArg(0), Position));
  Value *Theirs = B.CreateLoad(B.getInt8Ty(), B.CreatePtrAdd(Word, Next));
  B.CreateCondBr(B.CreateICmpEQ(Ours, Theirs), NextByte, NextWord);
  B.SetInsertPoint(NextByte);
  B.CreateCondBr(B.CreateICmpEQ(Next, Count), Exit, Compare);

  B.SetInsertPoint(Exit);
  PHINode *Result = B.CreatePHI(B.getInt1Ty(), 2);
  B.CreateRet(Result);
  Word->addIncoming(F->getArg(2), Entry);
  Word->addIncoming(Following, Long);
  Word->addIncoming(Following, Compare);
  Position->addIncoming(B.getInt64(0), Long);
  Position->addIncoming(Next, NextByte);
  Result->addIncoming(B.getFalse(), NextWord);
  Result->addIncoming(B.getTrue(), NextByte);
  return F;
}

/// How far a terminated string at \p Offset in its page may be searched.
Value *KeyEmitter::emitLimit(Value *Pointer, Value *Offset, Value *IsNearEnd) {
  const StringKey &Key = *P.String;
  Value *Reach = Builder.getInt64(Key.Reach);
  BasicBlock *Far = Builder.GetInsertBlock();
  BasicBlock *Done = createBlock("lookup.limited");
  BasicBlock *Near = createBlock("lookup.near");
  branch(IsNearEnd, Near, Done);

  Builder.SetInsertPoint(Near);
  Value *Limit =
      Builder.CreateSub(Builder.getInt64(PageBytes),
                        Builder.CreateZExt(Offset, Builder.getInt64Ty()));
  if (Key.AtPageEnd == StringKey::PageRule::RunOldCode) {
    leaveIf(Builder.CreateICmpEQ(emitSearchForNul(Pointer, Limit), Limit));
  } else {
    std::string Words;
    for (StringRef Word : Key.Words)
      (Words += static_cast<char>(Word.size())) += Word.drop_back();
    Function *Follower = getWordFollower(*Far->getModule(), *Far->getParent());
    Value *ReadsOn = Builder.CreateCall(
        Follower, {Pointer, Limit,
                   Builder.CreateGlobalString(Words, "perfect.switch.words")});
    Limit = Builder.CreateSelect(ReadsOn, Reach, Limit);
  }
  Near = Builder.GetInsertBlock();
  Builder.CreateBr(Done);

  Builder.SetInsertPoint(Done);
  PHINode *Result = Builder.CreatePHI(Builder.getInt64Ty(), 2);
  Result->addIncoming(Reach, Far);
  Result->addIncoming(Limit, Near);
  return Result;
}

Value *KeyEmitter::emitPointer(Value *&Length) {
  const StringKey &Key = *P.String;
  Value *Pointer = emit(Key.Pointer);
  bool IsTerminated = Key.End == StringKey::Ending::Terminated;
  Value *Limit = Builder.getInt64(Key.Reach);
  if (Key.AtPageEnd != StringKey::PageRule::Read) {
    // Backwards, the bytes that are left in the page count from its end.
    Value *Address =
        freeze(Builder, Builder.CreatePtrToInt(Pointer, Builder.getInt32Ty()));
    Value *Offset = Builder.CreateAnd(
        Key.IsBackwards ? Builder.CreateNeg(Address) : Address, PageBytes - 1);
    Value *IsNearEnd =
        Builder.CreateICmpUGT(Offset, Builder.getInt32(PageBytes - Key.Reach));
    if (IsTerminated)
      Limit = emitLimit(Pointer, Offset, IsNearEnd);
    else
      leaveIf(IsNearEnd);
  }
  if (IsTerminated)
    Length = emitSearchForNul(Pointer, Limit);
  return Pointer;
}

Value *KeyEmitter::emitConfirmation(Value *IsHit, Value *Pointer, Value *Length,
                                    StringRef Text, Value *Offset) {
  BasicBlock *Short = Builder.GetInsertBlock();
  BasicBlock *Done = createBlock("lookup.compared");
  BasicBlock *Long = createBlock("lookup.long");
  Value *IsLong = Builder.CreateICmpUGT(
      Length, Builder.getInt64(perfecthash::MaxShortString));
  setDirective(
      *Builder.CreateCondBr(Builder.CreateAnd(IsHit, IsLong), Long, Done),
      Directive::Done);

  Builder.SetInsertPoint(Long);
  Value *Word = Builder.CreateInBoundsPtrAdd(
      Builder.CreateGlobalString(Text, "perfect.switch.text"), Offset);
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
