//===- Machine.cpp - Runs code on all keys at once ------------------------===//

#include "Explore/Machine.h"
#include "Directive.h"
#include "Explore/ImportedBodies.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace perfectswitch;

/// Diagrams of real searches grow in step with the tests made. One that grows
/// faster, as for a table of masks, is given up.
static constexpr uint64_t BaseSteps = 20'000;
static constexpr uint64_t StepsPerTest = 400;
/// The order of strings is worked out once for each length.
static constexpr uint64_t StepsPerSizedCall = 2'400;
/// Code that tests bytes by hand for longer is more likely an interpreter.
static constexpr uint64_t MaxStepsOnBytes = 2'000'000;
/// A branch that is only decided at run time copies the whole set of keys. If
/// most keys keep meeting those, little will come of it.
static constexpr uint64_t UndecidedStepsPerTest = 150;
/// Each makes the diagrams deeper, and the recursion over them.
static constexpr size_t MaxUndecided = 1'024;
static constexpr size_t MaxScoutedTests = 48;
static constexpr uint64_t ScoutSteps = 5'000;
static constexpr unsigned MaxCallDepth = 6;
/// A wide vector takes an operation and a constant's load for each 128 bits.
static constexpr unsigned BitsPerInstruction = 64;
static constexpr unsigned InlineCompareInstructions = 4;
static constexpr unsigned MaxCalleeBlocks = 128;
/// Of a switch that the key does not decide, only these and the default run.
static constexpr unsigned MaxUndecidedCases = 8;
static constexpr unsigned MaxSwitchVotes = 5;
/// A search reads a constant on nearly every turn.
static constexpr unsigned MaxIdleTurns = 2;

struct Machine::Layout {
  const LoopInfo &Loops;
  const BlockOrder &Order;
  DenseMap<const Loop *, SmallVector<Instruction *>> Escaping{};

  /// The values of \p L that are used outside it.
  ArrayRef<Instruction *> getEscaping(const Loop &L);
};

struct Machine::Frame {
  Layout &Function;
  DenseMap<Value *, Diagram> Values{};
  Arrival Returned = {};
};

/// The blocks of one loop, or those outside all loops, that have yet to run.
struct Machine::Level {
  Loop *Around = nullptr;
  Level *Outer = nullptr;
  bool IsOneTurn = false;
  /// By position in reverse post-order.
  std::map<unsigned, std::pair<BasicBlock *, Arrival>> Pending = {};
  unsigned Position = 0;
  Arrival NextTurn = {};
  /// The keys that have left the loop, with its escaping values.
  Arrival Left = {};
};

bool perfectswitch::canLookInto(const Function &Callee) {
  if (Callee.isDeclaration() || Callee.isInterposable() || Callee.isVarArg() ||
      Callee.hasFnAttribute(Attribute::Naked) ||
      Callee.getReturnType()->isVoidTy() ||
      !hasNItemsOrLess(Callee, MaxCalleeBlocks))
    return false;
  return none_of(Callee.getEntryBlock(), IsaPred<StoreInst, AllocaInst>);
}

Machine::Machine(Workspace &W, Start From, const Bindings &Bound)
    : W(W), From(From), Eval(W), Before(W, Eval, From, Bound),
      RootFrame(new Frame{getLayout(*From.Root->getFunction())}),
      IsScouting(!W.Key.Guess.String && W.Key.Guess.Integers.empty()) {
  W.allow(BaseSteps);
}

Machine::~Machine() = default;

Machine::Layout &Machine::getLayout(Function &F) {
  std::unique_ptr<Layout> &Known = Layouts[&F];
  if (!Known)
    Known.reset(new Layout{W.Facts.FAM.getResult<LoopAnalysis>(F),
                           W.Facts.getOrder(F)});
  return *Known;
}

uint64_t Machine::countTests() const {
  // Code that tests the same constants over and over earns nothing by it.
  uint64_t Distinct = W.Reader.ObjectBytes / 2 + 4 * RootFrame->Values.size();
  return std::min(W.Tested.size() + W.Reader.NumReads, Distinct) + NumCases;
}

bool Machine::isOverBudget() const {
  if (IsScouting)
    return W.Sets.hasFailed() || W.Tested.size() >= MaxScoutedTests ||
           W.Sets.getSteps() > ScoutSteps;
  if (UndecidedSteps > BaseSteps + UndecidedStepsPerTest * countTests() ||
      W.Key.NumUndecided > MaxUndecided)
    return true;
  const KeyGuess &Guess = W.Key.Guess;
  bool IsSized = Guess.HasCalls && !Guess.Integers.empty();
  uint64_t Earned = (IsSized ? StepsPerSizedCall : StepsPerTest) * countTests();
  if (Guess.String && !Guess.HasCalls)
    Earned = std::min(Earned, MaxStepsOnBytes);
  return W.Sets.hasFailed() || W.Sets.getSteps() > BaseSteps + Earned;
}

Diagram Machine::get(Value *V) { return get(*RootFrame, V); }

bool Machine::hasRun(Instruction &I) const {
  return RootFrame->Values.contains(&I);
}

Diagram Machine::get(Frame &F, Value *V) {
  if (isa<Constant, InlineAsm>(V))
    return Eval.getGiven(V);
  if (auto Found = F.Values.find(V); Found != F.Values.end())
    return Found->second;
  assert(&F == RootFrame.get() &&
         "a callee's value was used before it was made");
  return Before.get(V);
}

void Machine::merge(Arrival &Into, Arrival New) {
  if (Into.Keys == NoKeys) {
    Into = std::move(New);
    return;
  }
  if (Into.Phis != New.Phis) {
    KeySet IsNew = W.Sets.separate(New.Keys, Into.Keys);
    for (auto [Old, Brought] : zip_equal(Into.Phis, New.Phis))
      Old = W.Sets.choose(IsNew, Brought, Old);
  }
  Into.Keys = W.Sets.unite(New.Keys, Into.Keys);
  Into.Probability += New.Probability;
}

ArrayRef<Instruction *> Machine::Layout::getEscaping(const Loop &L) {
  auto [Known, IsNew] = Escaping.try_emplace(&L);
  if (!IsNew)
    return Known->second;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (any_of(I.uses(), [&](const Use &U) {
            auto *User = cast<Instruction>(U.getUser());
            auto *Phi = dyn_cast<PHINode>(User);
            return !L.contains(Phi ? Phi->getIncomingBlock(U)
                                   : User->getParent());
          }))
        Known->second.push_back(&I);
  return Known->second;
}

void Machine::takeEdge(Frame &F, Level &L, BasicBlock &Source, BasicBlock &To,
                       KeySet Keys, double Probability) {
  if (Keys == NoKeys)
    return;
  Arrival New{Keys, {}, Probability};
  for (PHINode &Phi : To.phis()) {
    W.Sets.spend(Phi.getNumIncomingValues() / 64);
    New.Phis.push_back(get(F, Phi.getIncomingValueForBlock(&Source)));
  }
  Level *In = &L;
  for (; In->Around && !In->Around->contains(&To); In = In->Outer) {
    // The exits of a scanned loop are not followed.
    if (In->IsOneTurn)
      continue;
    Arrival Leaving{Keys};
    // Keys that leave before a value is made never use it.
    for (Instruction *I : F.Function.getEscaping(*In->Around))
      Leaving.Phis.push_back(
          F.Values.contains(I) ? F.Values[I]
          : I->getType()->isIntegerTy(1)
              ? NoKeys
              : Eval.getGiven(PoisonValue::get(I->getType())));
    merge(In->Left, std::move(Leaving));
  }
  if (In->Around && &To == In->Around->getHeader())
    return merge(In->NextTurn, std::move(New));

  unsigned Position = F.Function.Order.lookup(&To);
  bool IsForward = Position > In->Position;
  if (&F == RootFrame.get() && !In->Around) {
    Visits.back().Successors.push_back(&To);
    // Only what the root dominates can be given the values that it skips.
    const auto &Dominators =
        W.Facts.FAM.getResult<DominatorTreeAnalysis>(*To.getParent());
    if (!IsForward ||
        !Dominators.dominates(
            From.Toward ? From.Toward : From.Root->getParent(), &To))
      return merge(Beyond[&To], std::move(New));
  } else if (!IsForward) {
    HasLostKeys = true;
    return;
  }
  auto &[Block, Entry] = In->Pending[Position];
  Block = &To;
  merge(Entry, std::move(New));
}

SmallMapVector<BasicBlock *, KeySet, 4>
Machine::divide(SwitchInst &Switch, Diagram Condition, KeySet Keys) {
  SmallMapVector<BasicBlock *, KeySet, 4> Ways;
  auto Add = [&](BasicBlock *To, KeySet More) {
    KeySet &Set = Ways.insert({To, NoKeys}).first->second;
    Set = W.Sets.unite(More, Set);
  };
  for (auto [Leaf, Region] : W.Sets.getRegions(Condition)) {
    KeySet Left = W.Sets.intersect(Region, Keys);
    if (Left == NoKeys || Leaf == Stuck)
      continue;
    if (ConstantInt *Fixed = W.Pool.getInteger(Leaf)) {
      W.Sets.spend(Switch.getNumCases() / 16);
      Add(Switch.findCaseValue(Fixed)->getCaseSuccessor(), Left);
      continue;
    }
    // A long switch votes as a short one does.
    W.Tested.insert(W.Tested.end(),
                    std::min(Switch.getNumCases(), MaxSwitchVotes), Leaf);
    bool IsDecided = W.Key.decides(Leaf);
    if (IsDecided) {
      NumCases += Switch.getNumCases();
      W.allow(BaseSteps + StepsPerTest * Switch.getNumCases());
    }
    for (auto Case : Switch.cases()) {
      if (!IsDecided && Case.getCaseIndex() == MaxUndecidedCases) {
        HasLostKeys = true;
        Left = W.Sets.intersect(Left, W.Key.makeUnknown(Stuck));
        break;
      }
      KeySet Equal = W.Key.decide(W.Pool.getCompare(
          CmpInst::ICMP_EQ, Leaf, W.Pool.getGiven(Case.getCaseValue())));
      Add(Case.getCaseSuccessor(), W.Sets.intersect(Equal, Left));
      Left = W.Sets.subtract(Left, Equal);
    }
    Add(Switch.getDefaultDest(), Left);
  }
  return Ways;
}

/// Whether LLVM will make one jump of \p Switch.
static bool isDense(SwitchInst &Switch) {
  uint64_t Least = UINT64_MAX, Most = 0;
  for (auto Case : Switch.cases()) {
    Least = std::min(Least, Case.getCaseValue()->getLimitedValue());
    Most = std::max(Most, Case.getCaseValue()->getLimitedValue());
  }
  return Switch.getNumCases() >= 4 &&
         Most - Least < std::max(10 * Switch.getNumCases(), 64U);
}

/// Returns whether the branch was more than a choice that is made at run time.
bool Machine::runTerminator(Frame &F, Level &L, Instruction &I, Stretch &S) {
  SmallMapVector<BasicBlock *, KeySet, 4> Ways;
  Diagram Condition = AllKeys;
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    Condition = get(F, Switch->getCondition());
    Ways = divide(*Switch, Condition, S.Keys);
    S.IsJump = isDense(*Switch);
    S.NumWays = S.IsJump ? Ways.size() : Switch->getNumCases() + 1;
    if (isLeaf(Condition) && !W.Pool.isConstant(Condition))
      Condition = W.Key.decides(Condition) ? W.Sets.getBit(0)
                                           : W.Sets.getBit(FirstUnknown);
  } else if (isa<InvokeInst>(I) || I.getNumSuccessors() == 1 ||
             I.getSuccessor(0) == I.getSuccessor(1)) {
    Ways[I.getSuccessor(0)] = S.Keys;
  } else {
    Condition = get(F, cast<BranchInst>(I).getCondition());
    Ways[I.getSuccessor(0)] = W.Sets.intersect(Condition, S.Keys);
    Ways[I.getSuccessor(1)] = W.Sets.subtract(S.Keys, Condition);
    S.NumWays = 2;
  }
  NumDecisions += dependsOnKey(Condition);

  SmallVector<uint32_t> Weights;
  SmallDenseMap<BasicBlock *, double> Shares;
  double Total = 0;
  if (S.NumWays > 1 && !isLeaf(Condition) && extractBranchWeights(I, Weights))
    for (auto [To, Weight] : zip(successors(&I), Weights)) {
      Shares[To] += Weight;
      Total += Weight;
    }
  HasProfile |= Total > 0 && dependsOnKey(Condition);
  size_t NumTaken = Ways.size() - count(make_second_range(Ways), NoKeys);
  for (auto [To, Keys] : Ways) {
    double Probability =
        S.Probability *
        (Total > 0 && NumTaken > 1
             ? Shares[To] / Total
             : 1 / static_cast<double>(std::max<size_t>(NumTaken, 1)));
    if (To == Ways.front().first) {
      S.Taken = Keys;
      S.TakenProbability = Keys == NoKeys ? 0 : Probability;
    }
    takeEdge(F, L, *I.getParent(), *To, Keys, Probability);
  }
  return isLeaf(Condition) || dependsOnKey(Condition);
}

Diagram Machine::runCall(Frame &Caller, CallBase &Call, const Stretch &S) {
  Diagram Target = get(Caller, Call.getCalledOperand());
  const auto *Callee = dyn_cast_or_null<Function>(
      isLeaf(Target) ? toConstant(W.Pool, Target) : nullptr);
  if (Callee && Callee->isDeclaration())
    Callee = findImportedBody(*Callee);
  if (!Callee || CallDepth == MaxCallDepth || isa<CallBrInst>(Call) ||
      Call.hasOperandBundles() || Call.isMustTailCall() ||
      Callee->getFunctionType() != Call.getFunctionType() ||
      !canLookInto(*Callee))
    return Stuck;

  auto &Body = const_cast<Function &>(*Callee);
  Frame F{getLayout(Body)};
  // A function that searches a table of its own is a site of its own.
  if (!CallDepth && !LoopDepth && !F.Function.Loops.empty() &&
      none_of(Call.args(), [&](Value *V) {
        return V->getType()->isPointerTy() &&
               any_of(W.Sets.getLeaves(get(Caller, V), S.Keys),
                      [&](TermId T) { return W.Reader.locate(T).has_value(); });
      }))
    return Stuck;
  for (Argument &Parameter : Body.args()) {
    if (Call.isPassPointeeByValueArgument(Parameter.getArgNo()))
      return Stuck;
    F.Values[&Parameter] =
        get(Caller, Call.getArgOperand(Parameter.getArgNo()));
  }
  SaveAndRestore Deeper(CallDepth, CallDepth + 1);
  Level Top;
  Top.Pending[0] = {&Body.getEntryBlock(), {S.Keys, {}, S.Probability}};
  runLevel(F, Top);
  if (F.Returned.Keys == NoKeys || HasStrayed)
    return Stuck;
  Diagram Result = F.Returned.Phis.front();
  if (F.Returned.Keys == S.Keys)
    return Result;
  W.HasStuck = true;
  return W.Sets.choose(F.Returned.Keys, Result, Stuck);
}

static uint64_t countVectorBits(const Instruction &I) {
  Type *Ty = isa<ICmpInst>(I) ? I.getOperand(0)->getType() : I.getType();
  return isa<FixedVectorType>(Ty) ? Ty->getPrimitiveSizeInBits().getFixedValue()
                                  : 0;
}

/// Takes the keys that get stuck out of \p S.
Diagram Machine::runInstruction(Frame &F, Instruction &I, Stretch &S) {
  auto *Call = dyn_cast<CallBase>(&I);
  Diagram Result = Stuck;
  if (Eval.supports(I)) {
    SmallVector<Diagram, 3> Operands;
    for (Value *Operand : getInputs(I))
      Operands.push_back(get(F, Operand));
    W.HasStuck = false;
    Result = Eval.evaluate(I, Operands, S.Keys);
    NumDecisions += dependsOnKey(Result) || any_of(Operands, [&](Diagram D) {
                      return dependsOnKey(D);
                    });
  } else if (Call && !isa<IntrinsicInst>(I)) {
    Result = runCall(F, *Call, S);
    Eval.HasComputed = !isLeaf(Result) ? !I.getType()->isIntegerTy()
                                       : !W.Pool.isConstant(Result);
  }
  // LLVM expands a compare of a few bytes in line.
  const Routine *Named = Call ? W.getRoutine(*Call) : nullptr;
  if (Named && Named->Kind == Routine::Compare &&
      !Named->has(Routine::StopsAtNul) && isa<Constant>(Call->getArgOperand(2)))
    S.Instructions += InlineCompareInstructions;
  else
    S.Calls += Call && !isa<IntrinsicInst>(I);
  if (const auto *Lanes = dyn_cast<FixedVectorType>(I.getType());
      Lanes && isa<ICmpInst>(I))
    NumCases += Lanes->getNumElements();
  S.Instructions +=
      !isa<GetElementPtrInst, CastInst, FreezeInst>(I) *
      std::max<unsigned>(countVectorBits(I) / BitsPerInstruction, 1);

  if (Result != Stuck && !std::exchange(W.HasStuck, false))
    return Result;
  KeySet Lost = W.Sets.replace(
      Result, [](TermId Leaf) { return Leaf == Stuck ? AllKeys : NoKeys; });
  KeySet Left = W.Sets.subtract(S.Keys, Lost);
  HasLostKeys |= std::exchange(S.Keys, Left) != Left;
  return I.getType()->isIntegerTy(1) ? W.Sets.choose(Lost, NoKeys, Result)
                                     : Result;
}

void Machine::runBlock(Frame &F, Level &L, BasicBlock::iterator First,
                       const Arrival &Entry) {
  BasicBlock &BB = *First->getParent();
  W.Sets.spend(4);
  Visits.back().Blocks.insert(&BB);
  for (auto [Phi, Value] : zip(BB.phis(), Entry.Phis))
    F.Values[&Phi] = Eval.select(AllKeys, Value, Value);
  bool IsTop = &F == RootFrame.get() && !L.Around;
  bool HasLeftWork = false;
  Stretch S{unsigned(Visits.size() - 1), Entry.Keys, Entry.Probability};
  // The old code cannot be rejoined while a skipped store is needed.
  bool WasUsefulInside = false;
  auto NoteUseful = [&](Instruction *Next) {
    if (!W.Temporaries.empty()) {
      WasUsefulInside = true;
      return;
    }
    Visit &Here = Visits.back();
    Here.IsUseful = true;
    Here.Resume = Next;
    Here.Resuming = S.Keys;
    HasLeftWork = false;
  };

  for (Instruction &I : make_range(First, BB.end())) {
    if (isIgnorable(I))
      continue;
    if (isOverBudget() || isDone(I)) {
      HasLostKeys = true;
      break;
    }
    if (auto *Return = dyn_cast<ReturnInst>(&I); Return && CallDepth) {
      merge(F.Returned, {S.Keys, {get(F, Return->getReturnValue())}});
      break;
    }
    W.allow((IsScouting ? ScoutSteps : BaseSteps) + W.Sets.getSteps());
    uint64_t Decisions = NumDecisions;
    if (isa<StoreInst>(I) || I.isLifetimeStartOrEnd()) {
      if (CallDepth || !Eval.write(I, [&](Value *V) { return get(F, V); })) {
        HasLostKeys = true;
        break;
      }
      ++S.Instructions;
      if (W.Temporaries.empty() && std::exchange(WasUsefulInside, false))
        NoteUseful(I.getNextNode());
    } else if (!isa<BranchInst, SwitchInst>(I)) {
      Eval.HasComputed = false;
      Diagram Result = runInstruction(F, I, S);
      if (S.Keys == NoKeys)
        break;
      F.Values[&I] = Result;
      bool IsSettled = !Eval.HasComputed || I.getType()->isIntegerTy(1);
      HasLeftWork |= !isLeaf(Result) || !W.Pool.isConstant(Result);
      if (IsTop && IsSettled && NumDecisions != Decisions &&
          !I.getType()->isVectorTy() && !I.getType()->isAggregateType())
        NoteUseful(I.getNextNode());
    }
    if (!I.isTerminator())
      continue;
    uint64_t Steps = W.Sets.getSteps();
    bool IsDecided = runTerminator(F, L, I, S);
    UndecidedSteps += IsDecided ? 0 : W.Sets.getSteps() - Steps;
    if (IsTop && IsDecided && (S.NumWays > 1 || S.IsJump))
      NoteUseful(nullptr);
    if (IsTop)
      Visits.back().PassesOn = IsDecided && !HasLeftWork;
  }
  if (!CallDepth)
    Eval.forgetTemporaries();
  S.Keys = Entry.Keys;
  Stretches.push_back(S);
}

void Machine::runLoop(Frame &F, Level &Outer, Loop &Inner, Arrival Entry) {
  if (WantsSureKeys && W.Sets.forAll(Entry.Keys, FirstUnknown) == NoKeys) {
    HasLostKeys = true;
    return;
  }
  SaveAndRestore Deeper(LoopDepth, LoopDepth + 1);
  Level L{&Inner, &Outer};
  for (unsigned IdleTurns = 0; Entry.Keys != NoKeys;) {
    HasStrayed |= IdleTurns == MaxIdleTurns;
    if (HasStrayed || isOverBudget()) {
      HasLostKeys = true;
      break;
    }
    uint64_t Reads = W.Reader.NumReads;
    L.Position = F.Function.Order.lookup(Inner.getHeader());
    runBlock(F, L, Inner.getHeader()->getFirstNonPHIIt(), Entry);
    runLevel(F, L);
    Entry = std::exchange(L.NextTurn, {});
    IdleTurns = W.Reader.NumReads == Reads ? IdleTurns + 1 : 0;
  }
  for (auto [I, Value] : zip(F.Function.getEscaping(Inner), L.Left.Phis))
    F.Values[I] = Value;
}

void Machine::runLevel(Frame &F, Level &L) {
  while (!L.Pending.empty()) {
    auto Next = L.Pending.extract(L.Pending.begin());
    L.Position = Next.key();
    auto &[BB, Entry] = Next.mapped();
    if (&F == RootFrame.get() && !L.Around)
      runVisit(L, *BB, std::move(Entry));
    else if (F.Function.Loops.isLoopHeader(BB))
      runLoop(F, L, *F.Function.Loops.getLoopFor(BB), std::move(Entry));
    else
      runBlock(F, L, BB->getFirstNonPHIIt(), Entry);
  }
}

void Machine::runVisit(Level &Top, BasicBlock &BB, Arrival Entry) {
  Visits.push_back({&BB, Entry});
  HasStrayed = false;
  if (!RootFrame->Function.Loops.isLoopHeader(&BB))
    return runBlock(*RootFrame, Top, BB.getFirstNonPHIIt(), Entry);
  if (&BB != From.Toward && W.Facts.IsCostly.count(&BB)) {
    HasLostKeys = true;
    return;
  }
  uint64_t Decisions = NumDecisions;
  runLoop(*RootFrame, Top, *RootFrame->Function.Loops.getLoopFor(&BB),
          std::move(Entry));
  Visits.back().IsUseful = Visits.back().PassesOn =
      NumDecisions != Decisions && !HasStrayed;
}

void Machine::run() {
  WantsSureKeys = !IsScouting;
  BasicBlock &First = *From.Root->getParent();
  Level Top;
  Top.Position = RootFrame->Function.Order.lookup(&First);
  Arrival Everything{AllKeys, {}, 1};
  Visits.push_back({&First, Everything});
  if (From.Toward) {
    takeEdge(*RootFrame, Top, First, *From.Toward, AllKeys, 1);
    Visits.back().PassesOn = true;
  } else {
    runBlock(*RootFrame, Top, From.Root->getIterator(), Everything);
  }
  runLevel(*RootFrame, Top);
  for (auto &[BB, Entry] : Beyond)
    Visits.push_back({BB, std::move(Entry)});
}

Arrival Machine::runTurn(ArrayRef<Diagram> Phis) {
  Frame &F = *RootFrame;
  Arrival Everything{AllKeys, SmallVector<Diagram, 2>(Phis), 1};
  if (Visits.empty())
    Visits.push_back({From.Toward, Everything});
  Visits.back().Successors.clear();
  Beyond.clear();
  HasStrayed = HasLostKeys = false;
  W.Key.NumUndecided = 0;
  SaveAndRestore Deeper(LoopDepth, LoopDepth + 1);
  Level Top;
  Level L{F.Function.Loops.getLoopFor(From.Toward), &Top, /*IsOneTurn=*/true};
  L.Position = F.Function.Order.lookup(From.Toward);
  runBlock(F, L, From.Toward->getFirstNonPHIIt(), Everything);
  runLevel(F, L);
  return std::move(L.NextTurn);
}
