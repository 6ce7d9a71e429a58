//===- WordFollower.cpp - Whether a word begins so ------------------------===//

#include "Rewrite/WordFollower.h"
#include "Plan/Measuring.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace perfectswitch;

/// `i1 (string, count, words)`: whether one of the words begins with the count
/// bytes of the string. Each word follows a byte with its size, and 0 ends
/// them.
static Function *getWordFollower(Module &M, const Function &User,
                                 const TargetInfo &Target) {
  // Only functions for the same processor can share one.
  constexpr StringLiteral TargetKinds[] = {"target-cpu", "target-features"};
  std::string Processor;
  for (StringRef Kind : TargetKinds)
    Processor += User.getFnAttribute(Kind).getValueAsString();
  std::string Name =
      "perfect.switch.follow." + utohexstr(xxh3_64bits(Processor));
  if (Function *Known = M.getFunction(Name);
      Known && Known->hasInternalLinkage())
    return Known;
  IRBuilder<> B(M.getContext());
  // The MIPS back end cannot call a private function.
  Function *F = Function::createWithDefaultAttr(
      FunctionType::get(B.getInt1Ty(),
                        {B.getPtrTy(), B.getInt64Ty(), B.getPtrTy()}, false),
      GlobalValue::InternalLinkage, User.getAddressSpace(), Name, &M);
  for (Attribute::AttrKind Kind :
       {Attribute::Cold, Attribute::NoInline, Attribute::NoUnwind,
        Attribute::OptimizeForSize})
    F->addFnAttr(Kind);
  // Its callers then save no register on their usual path.
  if (Target.IsX86 && Target.WordBits == 64)
    F->setCallingConv(CallingConv::PreserveMost);
  F->setOnlyReadsMemory();
  F->addFnAttr("perfect-switch", "done");
  for (StringRef Kind : TargetKinds)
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

Value *perfectswitch::emitIsBeginning(IRBuilderBase &Builder,
                                      const TargetInfo &Target,
                                      ArrayRef<std::string> Words,
                                      Value *Pointer, Value *Count) {
  std::vector<std::string> Lists(countWordLists(Words.size()));
  for (StringRef Word : Words)
    (Lists[uint8_t(Word[0]) % Lists.size()] +=
     static_cast<char>(Word.size())) += Word.drop_back();
  std::string Text;
  SmallVector<uint32_t> Starts;
  for (const std::string &List : Lists) {
    Starts.push_back(Text.size());
    (Text += List) += '\0';
  }
  Text.pop_back();

  Function &User = *Builder.GetInsertBlock()->getParent();
  Module &M = *User.getParent();
  Value *List = Builder.CreateGlobalString(Text, "perfect.switch.words");
  if (Lists.size() > 1) {
    Constant *Entries = ConstantDataArray::get(M.getContext(), Starts);
    auto *Table = new GlobalVariable(M, Entries->getType(), /*isConstant=*/true,
                                     GlobalValue::PrivateLinkage, Entries,
                                     "perfect.switch.lists");
    Table->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    Value *First =
        Builder.CreateFreeze(Builder.CreateLoad(Builder.getInt8Ty(), Pointer));
    Value *Start =
        Builder.CreateInBoundsGEP(Builder.getInt32Ty(), Table,
                                  Builder.CreateAnd(First, Lists.size() - 1));
    List = Builder.CreateInBoundsPtrAdd(
        List, Builder.CreateLoad(Builder.getInt32Ty(), Start));
  }
  Function *Follower = getWordFollower(M, User, Target);
  CallInst *Call = Builder.CreateCall(Follower, {Pointer, Count, List});
  Call->setCallingConv(Follower->getCallingConv());
  return Call;
}
