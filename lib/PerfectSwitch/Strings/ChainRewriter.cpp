//===- ChainRewriter.cpp - Putting a lookup before a chain ----------------===//
//
//   n = strnlen(s, longest + 1)       for a terminated string
//   slot, hit = hash(s, n)
//   hit &= memcmp(...) == 0           if n > 32
//   switch (slot)                     dense, for the forms to finish
//
//===----------------------------------------------------------------------===//

#include "Strings/ChainRewriter.h"
#include "Directive.h"
#include "Rewrite/ProgramEmitter.h"
#include "Strings/ChainPrice.h"
#include "Strings/Outcomes.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"
#include <set>

using namespace llvm;
using namespace perfectswitch;
using namespace strings;

namespace {

class Rewriter {
public:
  Rewriter(const Chain &C, const ChainPlan &Plan,
           const TargetLibraryInfo &Library)
      : C(C), Plan(Plan), Library(Library), Layout(C.Root->getDataLayout()),
        Builder(C.Root->getContext()) {}

  void run(TablePool &Pool);

private:
  BasicBlock *createBlock(const Twine &Name);
  void emitSubject();
  void emitLengthGuard();
  Value *emitLongCompare(Value *Hit, Value *Offset);
  BasicBlock *emitMisses(const Misses &Node, unsigned Depth = 0);
  void emitHitBranch(Value *Hit, BasicBlock *Then);
  void emitSwitch(Value *Slot);

  const Chain &C;
  const ChainPlan &Plan;
  const TargetLibraryInfo &Library;
  const DataLayout &Layout;
  IRBuilder<> Builder;
  std::vector<BasicBlock *> Outcomes;
  BasicBlock *Miss = nullptr;
  Value *Pointer = nullptr;
  /// 64 bits wide.
  Value *Length = nullptr;
};

} // namespace

static uint32_t toWeight(double Probability) {
  return static_cast<uint32_t>(Probability * (1 << 24));
}

/// Whether the miss brings constants wherever it differs from the hits.
static bool hasConstantMiss(const Chain &C) {
  return all_of(zip_equal(C.Outcomes[C.Others.OutcomeId].Values,
                          C.Outcomes[C.Words.front().OutcomeId].Values),
                [](auto Pair) {
                  auto [Miss, Hit] = Pair;
                  return Miss == Hit || Miss->getConstant();
                });
}

BasicBlock *Rewriter::createBlock(const Twine &Name) {
  return BasicBlock::Create(Builder.getContext(), Name, C.Root->getFunction(),
                            Outcomes.front());
}

void Rewriter::emitSubject() {
  if (C.String.isTerminated()) {
    Module &M = *C.Root->getModule();
    Pointer = emitTerm(Builder, C.String.Pointer, C);
    Type *SizeTy = Builder.getIntNTy(Library.getSizeTSize(M));
    FunctionCallee Strnlen = getOrInsertLibFunc(
        &M, Library, LibFunc_strnlen, SizeTy, Pointer->getType(), SizeTy);
    inferNonMandatoryLibFuncAttrs(*cast<Function>(Strnlen.getCallee()),
                                  Library);
    CallInst *Call = Builder.CreateCall(
        Strnlen, {Pointer, ConstantInt::get(SizeTy, C.getMaxLength() + 1)});
    Call->setCallingConv(cast<Function>(Strnlen.getCallee())->getCallingConv());
    Length = Call;
  } else {
    // The chain may have compared the length without ever branching on it.
    Length = Builder.CreateFreeze(emitTerm(Builder, C.String.Length, C));
    if (C.String.Bias)
      Length = Builder.CreateSub(
          Length, ConstantInt::get(Length->getType(), C.String.Bias));
  }
  Length = Builder.CreateZExt(Length, Builder.getInt64Ty());
  Miss = emitMisses(C.Others);

  if (Plan.GuardsPointer)
    emitLengthGuard();
  if (!Pointer)
    Pointer = emitTerm(Builder, C.String.Pointer, C);
}

void Rewriter::emitLengthGuard() {
  BasicBlock *Lookup = createBlock("string.lookup");
  SwitchInst *Guard = Builder.CreateSwitch(Length, Miss);
  std::set<size_t> Lengths;
  for (const Word &W : C.Words)
    if (Lengths.insert(W.Text.size()).second)
      Guard->addCase(Builder.getInt64(W.Text.size()),
                     W.Text.empty() ? Outcomes[W.OutcomeId] : Lookup);
  Builder.SetInsertPoint(Lookup);
}

BasicBlock *Rewriter::emitMisses(const Misses &Node, unsigned Depth) {
  if (Node.Exceptions.empty())
    return Outcomes[Node.OutcomeId];
  IRBuilderBase::InsertPointGuard Restore(Builder);
  BasicBlock *Block = createBlock("string.miss");
  Builder.SetInsertPoint(Block);
  Value *Key = Length;
  if (C.String.isTerminated())
    Key = Builder.CreateLoad(
        Builder.getInt8Ty(),
        Builder.CreateConstGEP1_32(Builder.getInt8Ty(), Pointer, Depth));
  SwitchInst *Switch = Builder.CreateSwitch(Key, Outcomes[Node.OutcomeId]);
  for (const Misses &Child : Node.Exceptions)
    Switch->addCase(
        ConstantInt::get(cast<IntegerType>(Key->getType()), Child.Key),
        emitMisses(Child, Depth + 1));
  return Block;
}

Value *Rewriter::emitLongCompare(Value *Hit, Value *Offset) {
  BasicBlock *Short = Builder.GetInsertBlock();
  BasicBlock *Long = createBlock("string.long");
  BasicBlock *Done = createBlock("string.compared");
  Value *IsLong = Builder.CreateICmpUGT(
      Length, Builder.getInt64(perfecthash::MaxShortString));
  Builder.CreateCondBr(Builder.CreateAnd(Hit, IsLong), Long, Done);

  Builder.SetInsertPoint(Long);
  Value *Text =
      Builder.CreateGlobalString(Plan.Hash.longText(), "perfect.switch.text");
  Value *Key = Builder.CreateInBoundsPtrAdd(Text, Offset);
  Value *Size = Builder.CreateZExtOrTrunc(
      Length, Builder.getIntNTy(Library.getSizeTSize(*C.Root->getModule())));
  Value *IsEqual = Builder.CreateIsNull(
      emitMemCmp(Pointer, Key, Size, Builder, Layout, &Library));
  Builder.CreateBr(Done);

  Builder.SetInsertPoint(Done);
  PHINode *Result = Builder.CreatePHI(Builder.getInt1Ty(), 2);
  Result->addIncoming(Hit, Short);
  Result->addIncoming(IsEqual, Long);
  return Result;
}

void Rewriter::emitHitBranch(Value *Hit, BasicBlock *Then) {
  MDBuilder Metadata(Builder.getContext());
  std::optional<double> MissRate = getWorkload(C).MissRate;
  MDNode *Weights = MissRate ? Metadata.createBranchWeights(
                                   toWeight(1 - *MissRate), toWeight(*MissRate))
                             : nullptr;
  // A branch between constants becomes a select, and should stay one.
  Builder.CreateCondBr(Hit, Then, Miss, Weights,
                       onlyPicksValues(C) ? Metadata.createUnpredictable()
                                          : nullptr);
}

/// Every slot is a case, so that a table needs no range check. No hit lands on
/// an empty one, which may therefore go anywhere.
void Rewriter::emitSwitch(Value *Slot) {
  BasicBlock *Never = createBlock("string.unreachable");
  new UnreachableInst(Builder.getContext(), Never);
  SwitchInst *Switch = Builder.CreateSwitch(Slot, Never);
  setDirective(*Switch, Directive::Slot);

  std::vector<double> Shares = getShares(C);
  SmallVector<uint32_t> Weights = {0};
  for (uint32_t Number = 0; Number != Plan.Hash.numSlots(); ++Number) {
    auto Position = static_cast<int32_t>(Plan.Hash.positions()[Number]);
    const Word &W = C.Words[std::max(Position, 0)];
    Switch->addCase(Builder.getInt64(Number), Outcomes[W.OutcomeId]);
    Weights.push_back(Position < 0 ? 0 : toWeight(Shares[Position]));
  }

  if (Plan.Form == ChainForm::Dispatch) {
    if (C.HasProfile)
      Switch->setMetadata(
          LLVMContext::MD_prof,
          MDBuilder(Builder.getContext()).createBranchWeights(Weights));
  } else if (hasConstantMiss(C)) {
    Switch->addCase(Builder.getInt64(Plan.Hash.numSlots()), Miss);
  } else {
    // Only a default may bring a value that no table can hold.
    Switch->setDefaultDest(Miss);
  }
}

void Rewriter::run(TablePool &Pool) {
  // All new code takes the root's location, and the verifier wants one on any
  // call that could be inlined.
  if (DISubprogram *Scope = C.Root->getFunction()->getSubprogram();
      Scope && !C.Root->getDebugLoc())
    C.Root->setDebugLoc(DILocation::get(Scope->getContext(), 0, 0, Scope));

  BasicBlock *Head = C.Root->getParent();
  Head->splitBasicBlock(C.Root, "string.tests");
  Head->getTerminator()->dropDbgRecords();
  Head->getTerminator()->eraseFromParent();
  Outcomes = createOutcomeBlocks(C);
  Builder.SetInsertPoint(Head);
  Builder.SetCurrentDebugLocation(C.Root->getDebugLoc());
  emitSubject();

  perfecthash::Program Code = Plan.Code;
  std::vector<ProgramEmitter::Operand> Results = {Plan.Found.Hit};
  if (Plan.Hash.hasLongKeys())
    Results.push_back(Code.load(Plan.Hash.longOffsets(), Plan.Found.Slot, 64));
  ProgramEmitter Emitter(Builder, Pool, Code, {Length, Pointer}, Results);
  Value *Hit = Emitter.emit(Plan.Found.Hit);
  Value *Slot = Emitter.emit(Plan.Found.Slot);
  if (Plan.Hash.hasLongKeys())
    Hit = emitLongCompare(Hit, Emitter.emit(Results.back()));

  if (Plan.Form == ChainForm::Membership) {
    emitHitBranch(Hit, Outcomes[C.Words.front().OutcomeId]);
  } else if (Plan.Form == ChainForm::Value) {
    emitSwitch(createBranchFreeSelect(Builder, Hit, Slot,
                                      Builder.getInt64(Plan.Hash.numSlots())));
  } else {
    BasicBlock *Dispatch = createBlock("string.hit");
    emitHitBranch(Hit, Dispatch);
    Builder.SetInsertPoint(Dispatch);
    emitSwitch(Slot);
  }
  repairLiveValues(C, Outcomes);
}

void strings::rewriteChain(const Chain &C, const ChainPlan &Plan,
                           TablePool &Pool, const TargetLibraryInfo &Library) {
  // Tests that stay reachable must not get a lookup each, in this run or the
  // next. A switch stays open to the pass on integers.
  for (Instruction *Terminator : C.Covered)
    if (!isa<SwitchInst>(Terminator))
      setDirective(*Terminator, Directive::Done);
  Rewriter(C, Plan, Library).run(Pool);
}
