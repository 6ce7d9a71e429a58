//===- Machine.cpp - Runs code on all keys at once ------------------------===//

#include "Explore/Machine.h"
#include "Directive.h"
#include "Explore/Frames.h"
#include "Explore/ImportedBodies.h"
#include "Instrumentation.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace perfectswitch;

/// A bisection keeps the order of long strings, and not just their equality.
static constexpr uint64_t StepsPerCall = 1'000;
/// That is worked out once for each length.
static constexpr uint64_t StepsPerSizedCall = 2'400;
/// Code that tests bytes by hand for longer is more likely an interpreter.
static constexpr uint64_t MaxStepsOnBytes = 1'500'000;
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
/// A search reads a constant on nearly every turn.
static constexpr unsigned MaxIdleTurns = 2;

/// Whether the body of \p Callee may stand for a call of it, as when inlining.
static bool canLookInto(const Function &Callee) {
  if (Callee.isDeclaration() || Callee.isInterposable() || Callee.isVarArg() ||
      Callee.hasFnAttribute(Attribute::Naked) ||
      Callee.getReturnType()->isVoidTy() ||
      !hasNItemsOrLess(Callee, MaxCalleeBlocks))
    return false;
  return none_of(Callee.getEntryBlock(), IsaPred<StoreInst, AllocaInst>) &&
         !getsHooks(Callee);
}

bool perfectswitch::mayBeRun(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || Callee->isIntrinsic())
    return false;
  if (findRoutineByName(Call))
    return true;
  Callee = Callee->isDeclaration() ? findImportedBody(*Callee) : Callee;
  return Callee && canLookInto(*Callee);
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
  uint64_t Earned =
      countTests() * (!Guess.HasCalls          ? StepsPerTest
                      : Guess.Integers.empty() ? StepsPerCall
                                               : StepsPerSizedCall);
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

Diagram Machine::runCall(Frame &Caller, CallBase &Call, const Stretch &S) {
  Diagram Target = get(Caller, Call.getCalledOperand());
  const auto *Called = dyn_cast_or_null<Function>(
      isLeaf(Target) ? toConstant(W.Pool, Target) : nullptr);
  const Function *Callee =
      Called && Called->isDeclaration() ? findImportedBody(*Called) : Called;
  if (!Callee || CallDepth == MaxCallDepth || isa<CallBrInst>(Call) ||
      Call.hasOperandBundles() || Call.isMustTailCall() ||
      Callee->getFunctionType() != Call.getFunctionType() ||
      !canLookInto(*Callee) ||
      !W.Facts.areCompatible(*From.Root->getFunction(), *Called))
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
