//===- Indexer.cpp - Makes a loop skip turns ------------------------------===//
//
// The loop keeps its body, and its back edge becomes this:
//
//   if (cursor == 0 && isRead)     The key was read, and not written since.
//     cursor = lookup(key)         Or -1, for good, if a guard fails.
//   if (cursor > 0)
//     go to the next turn in the list at cursor, if there is one
//   go to the next turn, as before
//
// A write that might change the key sets the cursor back to 0.
//
//===----------------------------------------------------------------------===//

#include "Rewrite/Indexer.h"
#include "Directive.h"
#include "Rewrite/Rewriter.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace perfectswitch;

namespace {
class Indexer {
public:
  Indexer(ArrayRef<const Plan *> Plans, const TargetInfo &Target,
          TablePool &Pool);
  void run();

private:
  BasicBlock *createBlock(const Twine &Name) {
    return BasicBlock::Create(F.getContext(), Name, &F, Following);
  }
  Value *load(AllocaInst *Slot) {
    return Builder.CreateLoad(Slot->getAllocatedType(), Slot);
  }
  void branch(Value *If, BasicBlock *Then, BasicBlock *Else) {
    setDirective(*Builder.CreateCondBr(If, Then, Else), Directive::Done);
  }
  void trackKey();
  void emitLookups(BasicBlock *Fetch, BasicBlock *GiveUp);
  Value *emitCounter(const ScanLoop::Counter &C, Value *Number);
  Value *emitFollower(Value *V, Value *Number);
  void emitJump(Value *Number, BasicBlock *Plain);

  ArrayRef<const Plan *> Plans;
  const TargetInfo &Target;
  TablePool &Pool;
  ScanLoop Loop;
  Function &F;
  BasicBlock *Following;
  IRBuilder<> Builder;
  AllocaInst *Cursor = nullptr, *Turn = nullptr, *IsRead = nullptr;
};
} // namespace

Indexer::Indexer(ArrayRef<const Plan *> Plans, const TargetInfo &Target,
                 TablePool &Pool)
    : Plans(Plans), Target(Target), Pool(Pool),
      Loop(*Plans.front()->Model->Source->Loop), F(*Loop.Header->getParent()),
      Following(Loop.Latch->getNextNode()), Builder(F.getContext()) {
  for (const Plan *P : Plans) {
    const ScanLoop &Other = *P->Model->Source->Loop;
    Loop.IsKeyInMemory |= Other.IsKeyInMemory;
    Loop.ReadsAtOnce &= Other.ReadsAtOnce;
    if (Loop.Readers != Other.Readers)
      Loop.Readers.clear();
  }
  // A lookup for another table may have been put before the loop since.
  Loop.Entry = *find_if(predecessors(Loop.Header),
                        [&](BasicBlock *BB) { return BB != Loop.Latch; });
}

void Indexer::trackKey() {
  Builder.SetInsertPoint(&F.getEntryBlock(), F.getEntryBlock().begin());
  Cursor = Builder.CreateAlloca(Builder.getInt32Ty(), nullptr, "scan.cursor");
  Turn = Builder.CreateAlloca(Builder.getInt32Ty(), nullptr, "scan.turn");
  IsRead = Builder.CreateAlloca(Builder.getInt1Ty(), nullptr, "scan.read");
  Builder.SetInsertPoint(Loop.Entry->getTerminator());
  Builder.CreateStore(Builder.getInt32(0), Cursor);
  Builder.CreateStore(Builder.getInt32(0), Turn);
  Builder.CreateStore(Builder.getInt1(Loop.ReadsAtOnce), IsRead);
  if (!Loop.IsKeyInMemory)
    return;

  SmallVector<Instruction *> Writers;
  for (BasicBlock *BB : Loop.Blocks)
    for (Instruction &I : *BB)
      if (mayChangeKey(I))
        Writers.push_back(&I);
  for (auto [Reader, Size] : Loop.Readers) {
    Builder.SetInsertPoint(Reader);
    Value *Reads =
        Size ? Builder.CreateOr(Builder.CreateIsNotNull(Size), load(IsRead))
             : Builder.getTrue();
    Builder.CreateStore(Reads, IsRead);
  }
  for (Instruction *Writer : Writers) {
    BasicBlock *BB = Writer->getParent();
    Builder.SetInsertPoint(BB, Writer->isEHPad() ? BB->getFirstInsertionPt()
                                                 : Writer->getIterator());
    Builder.CreateStore(Builder.CreateAShr(load(Cursor), 31), Cursor);
    Builder.CreateStore(Builder.getFalse(), IsRead);
  }
}

/// Each plan's old code is the next plan.
void Indexer::emitLookups(BasicBlock *Fetch, BasicBlock *GiveUp) {
  SmallVector<Instruction *> Roots;
  for (const Plan *P : Plans) {
    BasicBlock *Next = P == Plans.back() ? GiveUp : createBlock("scan.lookup");
    Roots.push_back(Builder.CreateBr(Next));
    Builder.SetInsertPoint(Next, Next->end());
  }
  size_t Base = 0;
  for (auto [P, Root] : zip_equal(Plans, Roots)) {
    BasicBlock *Found = createBlock("scan.found");
    Builder.SetInsertPoint(Found);
    PHINode *List = Builder.CreatePHI(Builder.getInt32Ty(), 1);
    Builder.CreateStore(Builder.CreateAdd(List, Builder.getInt32(Base)),
                        Cursor);
    Builder.CreateBr(Fetch);
    rewriteAt(*P, Target, Pool, *Root, Found);
    Base += P->Model->Source->Turns.size();
  }
}

Value *Indexer::emitCounter(const ScanLoop::Counter &C, Value *Number) {
  Value *First = C.Phi->getIncomingValueForBlock(Loop.Entry);
  Type *Ty = First->getType();
  Type *StepTy = Ty->isPointerTy() ? F.getDataLayout().getIndexType(Ty) : Ty;
  Value *Distance = Builder.CreateMul(Builder.CreateZExtOrTrunc(Number, StepTy),
                                      ConstantInt::getSigned(StepTy, C.Step));
  return Ty->isPointerTy() ? Builder.CreatePtrAdd(First, Distance)
                           : Builder.CreateAdd(First, Distance);
}

/// What \p V is in turn \p Number.
Value *Indexer::emitFollower(Value *V, Value *Number) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !is_contained(Loop.Blocks, I->getParent()))
    return V;
  if (const ScanLoop::Counter *Counter = Loop.findCounter(I))
    return emitCounter(*Counter, Number);
  Instruction *Clone = I->clone();
  for (Use &Operand : Clone->operands())
    Operand = emitFollower(Operand, Number);
  Clone->dropPoisonGeneratingFlags();
  Clone->dropUnknownNonDebugMetadata();
  return Builder.Insert(Clone);
}

void Indexer::emitJump(Value *Number, BasicBlock *Plain) {
  Builder.CreateStore(Number, Turn);
  for (PHINode &Phi : Loop.Header->phis()) {
    Value *Next = Phi.getIncomingValueForBlock(Plain);
    if (const ScanLoop::Counter *Counter = Loop.findCounter(&Phi))
      Next = emitCounter(*Counter, Number);
    else if (is_contained(Loop.Followers, &Phi))
      Next = emitFollower(Next, Builder.CreateSub(Number, Builder.getInt32(1)));
    Phi.addIncoming(Next, Builder.GetInsertBlock());
  }
  Builder.CreateBr(Loop.Header);
}

void Indexer::run() {
  trackKey();
  ConstantTable Lists;
  for (const Plan *P : Plans)
    for (uint16_t Number : P->Model->Source->Turns)
      Lists.Entries.push_back(Builder.getInt16(Number));
  TablePlace Place = Pool.place(TableRequest{Lists, std::nullopt}).front();

  BasicBlock *Step = createBlock("scan.step"),
             *Check = createBlock("scan.check"),
             *Lookup = createBlock("scan.lookup"),
             *Fetch = createBlock("scan.fetch"),
             *Listed = createBlock("scan.listed"),
             *Jump = createBlock("scan.jump"),
             *GiveUp = createBlock("scan.end"),
             *Plain = createBlock("scan.plain");
  Instruction *BackEdge = Loop.Latch->getTerminator();
  BackEdge->replaceSuccessorWith(Loop.Header, Step);
  BackEdge->setMetadata(LLVMContext::MD_loop, nullptr);
  Loop.Header->replacePhiUsesWith(Loop.Latch, Plain);
  Builder.SetCurrentDebugLocation(BackEdge->getDebugLoc());

  Builder.SetInsertPoint(Step);
  branch(Builder.CreateICmpSGT(load(Cursor), Builder.getInt32(0)), Fetch,
         Check);
  Builder.SetInsertPoint(Check);
  Value *IsNew = Builder.CreateIsNull(load(Cursor));
  branch(Builder.CreateAnd(IsNew, load(IsRead)), Lookup, Plain);

  Builder.SetInsertPoint(Fetch);
  Value *Position = load(Cursor);
  Value *Entry = Builder.CreateLoad(
      Builder.getInt16Ty(),
      Builder.CreateInBoundsGEP(
          Builder.getInt16Ty(), Place.Global,
          Builder.CreateZExt(Position, Builder.getInt64Ty())));
  Value *Number = Builder.CreateZExt(Entry, Builder.getInt32Ty());
  Builder.CreateStore(Builder.CreateAdd(Position, Builder.getInt32(1)), Cursor);
  branch(Builder.CreateICmpEQ(Number, Builder.getInt32(EndOfTurns)), GiveUp,
         Listed);
  Builder.SetInsertPoint(Listed);
  branch(Builder.CreateICmpUGT(Number, load(Turn)), Jump, Fetch);
  Builder.SetInsertPoint(Jump);
  emitJump(Number, Plain);

  Builder.SetInsertPoint(GiveUp);
  Builder.CreateStore(Builder.getInt32(-1), Cursor);
  Builder.CreateBr(Plain);
  Builder.SetInsertPoint(Plain);
  Value *Next = Builder.CreateAdd(load(Turn), Builder.getInt32(1));
  Builder.CreateStore(Builder.CreateBinaryIntrinsic(
                          Intrinsic::umin, Next, Builder.getInt32(EndOfTurns)),
                      Turn);
  Builder.CreateBr(Loop.Header);

  Builder.SetInsertPoint(Lookup);
  emitLookups(Fetch, GiveUp);
  EliminateUnreachableBlocks(F, nullptr, /*KeepOneInputPHIs=*/true);
  DominatorTree Dominators(F);
  PromoteMemToReg({Cursor, Turn, IsRead}, Dominators);
}

void perfectswitch::indexLoop(ArrayRef<const Plan *> Plans,
                              const TargetInfo &Target, TablePool &Pool) {
  Indexer(Plans, Target, Pool).run();
}
