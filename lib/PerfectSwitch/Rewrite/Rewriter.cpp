//===- Rewriter.cpp - Carries out a plan ----------------------------------===//
//
// All edges are built anew, each to a landing of its action, so that phis get
// one entry per edge without special cases. The old arms then die.
//
//===----------------------------------------------------------------------===//

#include "Rewrite/Rewriter.h"
#include "Directive.h"
#include "Rewrite/ActionEmitter.h"
#include "Rewrite/DeadArms.h"
#include "Rewrite/KeyEmitter.h"
#include "Rewrite/ProgramEmitter.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"
#include <cmath>

using namespace llvm;
using namespace perfectswitch;

namespace {
class Rewriter {
public:
  Rewriter(const Plan &P, const TargetInfo &Target, TablePool &Pool,
           Instruction &Root, BasicBlock *Found)
      : P(P), Model(*P.Model), Source(*Model.Source), Target(Target),
        Pool(Pool), Root(Root), Head(*Root.getParent()),
        Following(Head.getNextNode()), Found(Found), Builder(&Root),
        Landings(Model.Actions.size()) {}
  void run();

private:
  BasicBlock *createBlock(const Twine &Name) {
    return BasicBlock::Create(Head.getContext(), Name, Head.getParent(),
                              Following);
  }
  void annotate(Instruction &Terminator, ArrayRef<Traffic> Ways);
  BasicBlock *createEdge(unsigned ActionId,
                         function_ref<Value *(unsigned)> GetColumn);
  Value *emitRead(const Lookup::Read &R, const Column &Col,
                  ProgramEmitter &Emitter);
  BasicBlock *createEdge(const Outcome &O) {
    return createEdge(O.Action,
                      [&](unsigned ColumnId) { return O.Values[ColumnId]; });
  }
  void splitOldCode();
  void connectCarried();
  void emitTestedFirst();
  void emitString(const StringSteps &Steps, ProgramEmitter &Emitter);
  Value *emitRangeTest(uint64_t Low, uint64_t High);
  void emitNode(const PlanNode &Node);
  void emitLookup(const Lookup &L);

  const Plan &P;
  const SwitchModel &Model;
  const Partition &Source;
  const TargetInfo &Target;
  TablePool &Pool;
  Instruction &Root;
  BasicBlock &Head;
  BasicBlock *Following;
  BasicBlock *Found;
  /// Where the code of a search now begins.
  BasicBlock *OldCode = nullptr;
  /// The block that begins with each instruction that an edge leads to.
  MapVector<Instruction *, BasicBlock *> Resumed;
  /// Null for a string.
  Value *Key = nullptr;
  IRBuilder<> Builder;
  std::optional<KeyEmitter> Keys;
  /// By action.
  std::vector<Landing> Landings;
  /// Blocks that may turn out to follow just one other.
  SmallVector<WeakVH> Joinable;
};
} // namespace

void Rewriter::annotate(Instruction &Terminator, ArrayRef<Traffic> Ways) {
  const Workload &Load = Model.Source->Load;
  setDirective(Terminator, Directive::Done);
  if (Load.IsUnpredictable)
    Terminator.setMetadata(LLVMContext::MD_unpredictable,
                           MDNode::get(Head.getContext(), {}));
  if (Load.ProfileCount <= 0)
    return;
  double Count = std::min<double>(Load.ProfileCount, INT32_MAX);
  SmallVector<uint32_t> Weights;
  for (Traffic Way : Ways)
    Weights.push_back(std::lround(Way.at(Load.MissRate.value_or(0)) * Count));
  setBranchWeights(Terminator, Weights, /*IsExpected=*/false);
}

/// Returns the block to branch to for an action with the given columns.
BasicBlock *Rewriter::createEdge(unsigned ActionId,
                                 function_ref<Value *(unsigned)> GetColumn) {
  Landing &To = Landings[ActionId];
  if (!To.Block) {
    Action A = Model.Actions[ActionId];
    if (A.Code.Before)
      A.Code.Successors = {Resumed.lookup(A.Code.Before)};
    std::replace(A.Code.Successors.begin(), A.Code.Successors.end(),
                 static_cast<BasicBlock *>(nullptr), Found);
    To = emitAction(A, *Head.getParent(), Following,
                    Builder.getCurrentDebugLocation());
    if (!To.Columns.empty()) {
      Joinable.push_back(To.Block);
      append_range(Joinable, successors(To.Block));
    }
  }
  if (To.Columns.empty())
    return To.Block;

  IRBuilderBase::InsertPointGuard Guard(Builder);
  BasicBlock *Edge = BasicBlock::Create(Head.getContext(), "switch.lookup",
                                        Head.getParent(), To.Block);
  Builder.SetInsertPoint(Edge);
  for (auto [ColumnId, Phi] : enumerate(To.Columns))
    Phi->addIncoming(GetColumn(ColumnId), Edge);
  Builder.CreateBr(To.Block);
  Joinable.push_back(Edge);
  return Edge;
}

Value *Rewriter::emitRead(const Lookup::Read &R, const Column &Col,
                          ProgramEmitter &Emitter) {
  if (R.Fixed)
    return R.Fixed;
  if (R.Table)
    return Emitter.emit(ProgramEmitter::ConstantRead{&*R.Table, R.Computed});
  Value *Bits = Emitter.emit(R.Computed);
  if (Col.Place.Store.How == Storage::Offset)
    return Builder.CreatePtrAdd(Col.Place.Store.Base, Bits);
  return Builder.CreateBitCast(Bits, Col.Place.Filling->getType());
}

/// Supplies the inputs of a string's program.
void Rewriter::emitString(const StringSteps &Steps, ProgramEmitter &Emitter) {
  const StringKey &String = *Source.String;
  Emitter.ReadsBackwards = String.IsBackwards;
  Value *Length = Keys->emitLength();
  Emitter.setInput(StringSteps::Length, Length);
  auto GetMiss = [&] {
    return createEdge(Model.Outcomes[*Model.DefaultOutcome]);
  };
  if (Steps.IsReadable) {
    Value *IsReadable = Emitter.emit(*Steps.IsReadable);
    BasicBlock *Miss = GetMiss();
    BasicBlock *Next = createBlock("lookup.readable");
    annotate(*Builder.CreateCondBr(IsReadable, Next, Miss),
             {{1, 0.5}, {0, 0.5}});
    Builder.SetInsertPoint(Next);
  }
  Value *Pointer = Keys->emitPointer(Length, GetMiss);
  if (String.End == StringKey::Ending::Terminated)
    Length = Keys->emitMeasure(Pointer);
  Emitter.setInput(StringSteps::Length, Length);
  Emitter.setInput(StringSteps::Pointer, Pointer);
  if (String.NeedsNoNul)
    Keys->leaveIfNul(Pointer, Emitter.emit(*Steps.Checked));
  if (Steps.IsUnfit)
    Keys->leaveIf(Emitter.emit(*Steps.IsUnfit));
  if (Steps.Long) {
    Value *IsHit = Emitter.emit(Steps.Long->IsHit);
    Value *Word = Emitter.emitAddressOf(Steps.Long->Word);
    Emitter.setInput(
        StringSteps::IsConfirmed,
        Keys->emitConfirmation(IsHit, Pointer,
                               Length ? Length : Builder.getInt64(String.Reach),
                               Word));
  }
}

void Rewriter::emitLookup(const Lookup &L) {
  SmallVector<ProgramEmitter::ConstantRead> Reads;
  for (const Lookup::Exit &E : L.Exits) {
    for (const Lookup::Read &R : E.Reads)
      if (R.Table)
        Reads.push_back({&*R.Table, R.Computed});
  }
  SmallVector<Value *, 3> Inputs(Key ? 1 : StringSteps::NumInputs, Key);
  ProgramEmitter Emitter(Builder, Pool, L.Code, Inputs, L.getResults(), Reads);
  if (!Key)
    emitString(L.String, Emitter);

  std::vector<BasicBlock *> ExitBlocks(L.Exits.size());
  auto GetExit = [&](unsigned ExitId) {
    const Lookup::Exit &E = L.Exits[ExitId];
    if (ExitBlocks[ExitId])
      return ExitBlocks[ExitId];
    ProgramEmitter Side = Emitter;
    return ExitBlocks[ExitId] = createEdge(E.Action, [&](unsigned ColumnId) {
             const Lookup::Read &R = E.Reads[ColumnId];
             Value *V =
                 emitRead(R, Model.Actions[E.Action].Columns[ColumnId], Side);
             if (!R.OnlyIf)
               return V;
             return createBranchFreeSelect(Builder, Side.emit(R.OnlyIf->Hit), V,
                                           R.OnlyIf->Otherwise);
           });
  };

  for (const Lookup::Test &T : L.Tests) {
    Value *Condition = Emitter.emit(T.Condition);
    BasicBlock *Leave = GetExit(T.Exit);
    BasicBlock *Stay = createBlock("switch.next");
    if (T.LeavesIf)
      annotate(*Builder.CreateCondBr(Condition, Leave, Stay),
               {T.Leaving, T.Staying});
    else
      annotate(*Builder.CreateCondBr(Condition, Stay, Leave),
               {T.Staying, T.Leaving});
    Builder.SetInsertPoint(Stay);
  }
  if (L.Choices.size() == 1) {
    Builder.CreateBr(GetExit(L.Choices.front().Exit));
    return;
  }

  // An unreachable default spares the jump table its range check.
  Value *Selector = Emitter.emitIndex(L.Selector);
  BasicBlock *Unreachable = createBlock("switch.unreachable");
  IRBuilder<>(Unreachable).CreateUnreachable();
  SwitchInst *Jump =
      Builder.CreateSwitch(Selector, Unreachable, L.Choices.size());
  SmallVector<Traffic> Ways = {Traffic()};
  for (auto [Position, C] : enumerate(L.Choices)) {
    Jump->addCase(Builder.getIntN(Selector->getType()->getIntegerBitWidth(),
                                  L.FirstChoice + Position),
                  GetExit(C.Exit));
    Ways.push_back(C.Flow);
  }
  annotate(*Jump, Ways);
}

Value *Rewriter::emitRangeTest(uint64_t Low, uint64_t High) {
  Value *Offset =
      Low ? Builder.CreateSub(Key, Builder.getIntN(Source.Width, Low)) : Key;
  return Builder.CreateICmpULE(Offset,
                               Builder.getIntN(Source.Width, High - Low));
}

void Rewriter::emitNode(const PlanNode &Node) {
  if (Node.Leaf)
    return emitLookup(*Node.Leaf);
  Value *IsInside = emitRangeTest(Node.Low, Node.High);
  BasicBlock *Inside = createBlock("switch.inside");
  BasicBlock *Outside = createBlock("switch.outside");
  annotate(*Builder.CreateCondBr(IsInside, Inside, Outside),
           {Node.Children[0].getFlow(), Node.Children[1].getFlow()});
  for (auto [Block, Child] :
       zip_equal(std::array{Inside, Outside}, Node.Children)) {
    Builder.SetInsertPoint(Block);
    emitNode(Child);
  }
}

void Rewriter::emitTestedFirst() {
  Traffic Left = P.Root.getFlow();
  for (const Case &C : P.TestedFirst)
    Left.Hits += C.Flow.Hits;
  for (const Case &C : P.TestedFirst) {
    if (!C.Extent)
      continue;
    Value *IsInside = emitRangeTest(C.Key, C.Key + C.Extent);
    BasicBlock *Inside = createEdge(Model.Outcomes[C.Outcome]);
    BasicBlock *Outside = createBlock("switch.outside");
    Left.Hits -= C.Flow.Hits;
    annotate(*Builder.CreateCondBr(IsInside, Inside, Outside),
             {{C.Flow.Hits, 0}, Left});
    Builder.SetInsertPoint(Outside);
  }
  if (all_of(P.TestedFirst, [](const Case &C) { return C.Extent; }))
    return;

  BasicBlock *Rest = createBlock("switch.rest");
  SwitchInst *First = Builder.CreateSwitch(Key, Rest, P.TestedFirst.size());
  SmallVector<Traffic> Ways = {P.Root.getFlow()};
  DenseMap<unsigned, BasicBlock *> BlockOfOutcome;
  for (const Case &C : P.TestedFirst) {
    if (C.Extent)
      continue;
    BasicBlock *&Block = BlockOfOutcome[C.Outcome];
    if (!Block)
      Block = createEdge(Model.Outcomes[C.Outcome]);
    First->addCase(Builder.getIntN(Model.Source->Width, C.Key), Block);
    Ways.push_back({C.Flow.Hits, 0});
  }
  annotate(*First, Ways);
  Builder.SetInsertPoint(Rest);
}

/// Splits the root's block, and each that is entered in the middle.
void Rewriter::splitOldCode() {
  // The verifier wants a location on any call that could be inlined.
  if (DISubprogram *Scope = Head.getParent()->getSubprogram();
      Scope && !Root.getDebugLoc())
    Builder.SetCurrentDebugLocation(
        DILocation::get(Scope->getContext(), 0, 0, Scope));
  for (Instruction *I : Source.Reused)
    I->dropPoisonGeneratingAnnotations();
  OldCode = Following = Head.splitBasicBlock(&Root, "lookup.old");
  Head.getTerminator()->dropDbgRecords();
  Head.getTerminator()->eraseFromParent();
  for (const Edge &E : Source.Edges)
    if (E.Before && E.Before != Source.Root && !Resumed.contains(E.Before))
      Resumed[E.Before] =
          E.Before->getParent()->splitBasicBlock(E.Before, "lookup.exit");
  Resumed[Source.Root] = OldCode;
}

/// Lets the users of each skipped instruction see its copies too.
void Rewriter::connectCarried() {
  MapVector<Instruction *, SmallVector<std::pair<BasicBlock *, Value *>>>
      Copies;
  for (auto [A, L] : zip_equal(Model.Actions, Landings))
    for (auto [I, Copy] : zip(A.Code.Carried, L.Carried))
      Copies[I].emplace_back(L.Block, Copy);
  for (auto &[I, Definitions] : Copies) {
    SSAUpdater Updater;
    Updater.Initialize(I->getType(), I->getName());
    Updater.AddAvailableValue(I->getParent(), I);
    for (auto [Block, Copy] : Definitions)
      Updater.AddAvailableValue(Block, Copy);
    for (Use *U : SmallVector<Use *>(make_pointer_range(I->uses()))) {
      auto *User = cast<Instruction>(U->getUser());
      if (isa<PHINode>(User) || User->getParent() != I->getParent())
        Updater.RewriteUse(*U);
    }
    Updater.UpdateDebugValues(I);
  }
}

void Rewriter::run() {
  bool IsSwitch = Source.getSwitch();
  SmallVector<BasicBlock *> OldSuccessors;
  if (IsSwitch) {
    OldSuccessors.assign(succ_begin(&Head), succ_end(&Head));
    Key = Source.getSwitch()->getCondition();
    eraseTerminator(Head);
  } else {
    splitOldCode();
    OldSuccessors = {OldCode};
  }
  Builder.SetInsertPoint(&Head);
  Keys.emplace(Source, Target, Builder, OldCode);
  Keys->emitAssumptions();
  if (!IsSwitch && !Source.String)
    Key = Keys->emitInteger();
  if (!P.TestedFirst.empty())
    emitTestedFirst();
  emitNode(P.Root);
  connectCarried();

  for (BasicBlock *BB : make_second_range(Resumed))
    Joinable.push_back(BB);
  deleteDeadArms(Found ? ArrayRef<BasicBlock *>() : OldSuccessors);
  if (Source.Kind == Partition::Source::Search)
    EliminateUnreachableBlocks(*Head.getParent(), nullptr,
                               /*KeepOneInputPHIs=*/true);
  for (auto [A, L] : zip_equal(Model.Actions, Landings))
    supplyLengths(A, L, Pool);
  // No SimplifyCFG runs after this pass.
  for (Value *BB : Joinable)
    if (BB)
      MergeBlockIntoPredecessor(cast<BasicBlock>(BB));
}

void perfectswitch::rewriteAt(const Plan &P, const TargetInfo &Target,
                              TablePool &Pool, Instruction &Root,
                              BasicBlock *Found) {
  Rewriter(P, Target, Pool, Root, Found).run();
}

void perfectswitch::rewrite(const Plan &P, const TargetInfo &Target,
                            TablePool &Pool) {
  Instruction *Root = P.Model->Source->Root;
  if (BasicBlock *Header = P.Model->Source->Toward) {
    BasicBlock *Entry = BasicBlock::Create(Root->getContext(), "lookup",
                                           Root->getFunction(), Header);
    Root->replaceSuccessorWith(Header, Entry);
    Header->replacePhiUsesWith(Root->getParent(), Entry);
    Root = BranchInst::Create(Header, Entry);
    Root->setDebugLoc(Header->getTerminator()->getDebugLoc());
  }
  rewriteAt(P, Target, Pool, *Root, nullptr);
}
