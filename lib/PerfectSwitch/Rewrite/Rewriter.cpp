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
#include "Rewrite/ProgramEmitter.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include <cmath>

using namespace llvm;
using namespace perfectswitch;

namespace {
class Rewriter {
public:
  Rewriter(const Plan &P, TablePool &Pool)
      : P(P), Model(*P.Model), Pool(Pool),
        Head(*Model.Source->Switch->getParent()), Following(Head.getNextNode()),
        Key(Model.Source->Switch->getCondition()),
        Builder(Model.Source->Switch), Landings(Model.Actions.size()) {}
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
  void emitTestedFirst();
  void emitNode(const PlanNode &Node);
  void emitLookup(const Lookup &L);

  const Plan &P;
  const SwitchModel &Model;
  TablePool &Pool;
  BasicBlock &Head;
  BasicBlock *Following;
  Value *Key;
  IRBuilder<> Builder;
  /// By action.
  std::vector<Landing> Landings;
  /// Blocks that may turn out to follow just one other.
  SmallVector<WeakVH> Joinable;
};
} // namespace

void Rewriter::annotate(Instruction &Terminator, ArrayRef<Traffic> Ways) {
  const Workload &Load = Model.Source->Load;
  if (isa<SwitchInst>(Terminator))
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
    To = emitAction(Model.Actions[ActionId], *Head.getParent(), Following,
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

void Rewriter::emitLookup(const Lookup &L) {
  std::vector<Lookup::Operand> Results = L.getControlResults();
  SmallVector<ProgramEmitter::ConstantRead> Reads;
  for (const Lookup::Exit &E : L.Exits) {
    Lookup::appendResults(E, Results);
    for (const Lookup::Read &R : E.Reads)
      if (R.Table)
        Reads.push_back({&*R.Table, R.Computed});
  }
  ProgramEmitter Emitter(Builder, Pool, L.Code, Key, Results, Reads);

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

void Rewriter::emitNode(const PlanNode &Node) {
  if (Node.Leaf)
    return emitLookup(*Node.Leaf);
  unsigned Width = Model.Source->Width;
  Value *Offset =
      Node.Low ? Builder.CreateSub(Key, Builder.getIntN(Width, Node.Low)) : Key;
  Value *IsInside = Builder.CreateICmpULE(
      Offset, Builder.getIntN(Width, Node.High - Node.Low));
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
  BasicBlock *Rest = createBlock("switch.rest");
  SwitchInst *First = Builder.CreateSwitch(Key, Rest, P.TestedFirst.size());
  SmallVector<Traffic> Ways = {P.Root.getFlow()};
  DenseMap<unsigned, BasicBlock *> BlockOfOutcome;
  for (const Case &C : P.TestedFirst) {
    const Outcome &O = Model.Outcomes[C.Outcome];
    BasicBlock *&Block = BlockOfOutcome[C.Outcome];
    if (!Block)
      Block = createEdge(O.Action,
                         [&](unsigned ColumnId) { return O.Values[ColumnId]; });
    First->addCase(Builder.getIntN(Model.Source->Width, C.Key), Block);
    Ways.push_back({C.Flow.Hits, 0});
  }
  annotate(*First, Ways);
  Builder.SetInsertPoint(Rest);
}

void Rewriter::run() {
  SmallVector<BasicBlock *> OldSuccessors(successors(&Head));
  eraseTerminator(Head);
  Builder.SetInsertPoint(&Head);
  if (!P.TestedFirst.empty())
    emitTestedFirst();
  emitNode(P.Root);
  deleteDeadArms(OldSuccessors);
  for (auto [A, L] : zip_equal(Model.Actions, Landings))
    supplyLengths(A, L);
  // No SimplifyCFG runs after this pass.
  for (Value *BB : Joinable)
    if (BB)
      MergeBlockIntoPredecessor(cast<BasicBlock>(BB));
}

void perfectswitch::rewriteSwitch(const Plan &P, TablePool &Pool) {
  Rewriter(P, Pool).run();
}
