//===- Seeds.cpp - Where a search may begin -------------------------------===//
//
// Each test hangs below the nearest one above it that no side effect parts it
// from. A seed is a test with enough below it.
//
//===----------------------------------------------------------------------===//

#include "Explore/Seeds.h"
#include "Directive.h"
#include "Explore/Machine.h"
#include "Explore/TestedRows.h"
#include "Recognize/Arm.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perfectswitch;

/// A call stands for several tests, and a table for any number.
static constexpr unsigned CallWeight = 2;
static constexpr unsigned TableWeight = 1024;
/// A switch is rewritten anyway, so this many cases promise only one test.
static constexpr unsigned CasesPerTest = 4;
/// How many blocks with no test may lie between two tests.
static constexpr unsigned MaxGap = 4;
/// How many tests of other values may come before a search, such as those of a
/// length and of a null pointer.
static constexpr unsigned MaxLeadIn = 2;

namespace {
struct Site {
  Seed Found;
  /// What is tested, stripped of simple arithmetic. Null for a loop.
  const Value *Subject = nullptr;
  unsigned Weight = 0;
  int Parent = -1;
  /// The nearest above with the same subject.
  int Twin = -1;
  /// The weight and the number of the tests of the subject, from here down.
  unsigned WeightBelow = 0, CountBelow = 0;
  /// The same weight, with less for a switch.
  unsigned PromiseBelow = 0;
  /// How far below the nearest that is promising lies.
  unsigned Distance = UINT_MAX - 1;
};

class SeedFinder {
public:
  SeedFinder(Function &F, ModuleFacts &Facts) : F(F), Facts(Facts) {}
  std::vector<Seed> run(unsigned MinTests);

private:
  std::optional<Site> readCall(CallBase &Call);
  std::optional<Site> readTest(Instruction &I);
  std::optional<Site> readLoop(Loop &L);
  bool isBarrier(const Instruction &I) const;
  void add(Site New, int Parent);

  Function &F;
  ModuleFacts &Facts;
  std::vector<Site> Sites;
  /// The latest site of each subject.
  DenseMap<const Value *, int> Latest;
  /// For each site, the topmost of its tree.
  std::vector<int> Tops;
};
} // namespace

uint64_t perfectswitch::countRows(const GlobalVariable &Table) {
  Type *Ty = Table.getValueType();
  if (Ty->isArrayTy())
    return Ty->getArrayNumElements();
  // Clang makes a struct of an array that ends in zeros, and rustc of any.
  const auto *Record = dyn_cast<StructType>(Ty);
  if (Record && Record->getNumElements() == 1 &&
      Record->getElementType(0)->isArrayTy())
    return Record->getElementType(0)->getArrayNumElements();
  return Record && Record->isLiteral() ? Record->getNumElements() : 0;
}

static const Value *getSubject(const Value *V) {
  for (unsigned Depth = 0; Depth != 8; ++Depth) {
    const auto *I = dyn_cast<Instruction>(V);
    if (const auto *Load = dyn_cast_or_null<LoadInst>(I)) {
      const Value *Base = getUnderlyingObject(Load->getPointerOperand());
      const auto *Element = dyn_cast<GEPOperator>(Load->getPointerOperand());
      // A table that folds case is indexed by the string's bytes.
      bool IsIndexed =
          Element && !Element->hasAllConstantIndices() &&
          (isa<Constant>(Base) || Load->getType()->isIntegerTy(32));
      V = IsIndexed ? Element->getOperand(Element->getNumOperands() - 1) : Base;
      if (!IsIndexed)
        return isa<LoadInst>(V) ? getSubject(V) : V;
    } else if (isa_and_nonnull<CastInst, FreezeInst, ShuffleVectorInst>(I) ||
               (isa_and_nonnull<BinaryOperator>(I) &&
                isa<Constant>(I->getOperand(1)))) {
      V = I->getOperand(0);
    } else if (isa_and_nonnull<InsertElementInst, BinaryOperator>(I)) {
      V = I->getOperand(1);
    } else if (isa_and_nonnull<SelectInst>(I)) {
      V = I->getOperand(isa<Constant>(I->getOperand(2)) ? 1 : 2);
      if (isa<Constant>(V))
        V = I->getOperand(0);
    } else if (isa_and_nonnull<ICmpInst>(I)) {
      V = I->getOperand(0);
    } else {
      break;
    }
  }
  return V;
}

/// The global that \p Pointer points into, or was loaded from.
static GlobalVariable *findGlobal(Value *Pointer) {
  Value *Object = getUnderlyingObject(Pointer);
  if (auto *Load = dyn_cast<LoadInst>(Object))
    Object = getUnderlyingObject(Load->getPointerOperand());
  auto *Global = dyn_cast<GlobalVariable>(Object);
  return Global && !isOwn(*Global) ? Global : nullptr;
}

static bool isText(const GlobalVariable &Array) {
  Type *Ty = Array.getValueType();
  return Ty->isArrayTy() && Ty->getArrayElementType()->isIntegerTy(8);
}

static bool isTemporary(const AllocaInst &Slot, const BasicBlock &BB) {
  return !Slot.hasNUsesOrMore(8) && isPrivateTo(Slot, BB);
}

bool SeedFinder::isBarrier(const Instruction &I) const {
  if (const auto *Call = dyn_cast<CallBase>(&I); Call && !isa<IntrinsicInst>(I))
    return !mayBeRun(*Call);
  const auto *Store = dyn_cast<StoreInst>(&I);
  const auto *Slot = dyn_cast_or_null<AllocaInst>(
      Store ? Store->getPointerOperand()->stripInBoundsConstantOffsets()
            : nullptr);
  return I.mayWriteToMemory() && !isIgnorable(I) && !I.isLifetimeStartOrEnd() &&
         !(Slot && isTemporary(*Slot, *I.getParent()));
}

std::optional<Site> SeedFinder::readCall(CallBase &Call) {
  if (Call.getType()->isVoidTy() || isa<IntrinsicInst>(Call))
    return std::nullopt;
  Site S{{&Call}};
  GlobalVariable *Given = nullptr;
  for (Value *Argument : Call.args()) {
    GlobalVariable *Global =
        Argument->getType()->isPointerTy() ? findGlobal(Argument) : nullptr;
    bool IsBuffer = Global && !Global->isConstant() && isText(*Global);
    if (Global && countRows(*Global) && !IsBuffer &&
        (Global->isConstant() || !Given))
      Given = Global;
    else if ((IsBuffer || !isa<Constant>(Argument)) && !S.Subject)
      S.Subject = getSubject(Argument->getType()->isPointerTy()
                                 ? getUnderlyingObject(Argument)
                                 : Argument);
  }
  if (!Given || !S.Subject)
    return std::nullopt;
  // Each call may be handed a copy of the key.
  if (const auto *Slot = dyn_cast<AllocaInst>(S.Subject);
      Slot && isTemporary(*Slot, *Call.getParent()))
    S.Subject = Call.getCalledOperand();
  const Routine *R = findRoutineByName(Call);
  if (R && R->Kind == Routine::Measure)
    return std::nullopt;
  bool IsWhole = any_of(Call.args(), [&](Value *V) {
    return isa<Constant>(V) && V->stripInBoundsConstantOffsets() == Given;
  });
  if (IsWhole && (R ? R->Kind == Routine::Find : !isText(*Given)))
    S.Found.Table = Given;
  S.Weight = S.Found.Table ? TableWeight : CallWeight;
  return R || S.Found.Table || Given->isConstant() ? std::optional(S)
                                                   : std::nullopt;
}

/// Whether \p V leads to a load from a table, or is such an address.
static bool addressesRow(const Value &V, unsigned Depth = 0) {
  const auto *Phi = dyn_cast<PHINode>(&V);
  bool IsRow = Phi && V.getType()->isPointerTy() &&
               any_of(Phi->incoming_values(), IsaPred<ConstantExpr>);
  return any_of(V.users(), [&](const User *U) {
    if (const auto *Element = dyn_cast<GetElementPtrInst>(U))
      return IsRow || isa<Constant>(Element->getPointerOperand());
    return (IsRow && isa<LoadInst, ICmpInst>(U)) ||
           (Depth < 2 && isa<PHINode, CastInst>(U) &&
            addressesRow(*U, Depth + 1));
  });
}

/// Whether \p Switch is what is left of an unrolled loop over a table.
static bool picksRow(const SwitchInst &Switch) {
  if (Switch.getNumCases() < 4)
    return false;
  const BasicBlock *Case = Switch.getSuccessor(Switch.getNumCases() / 2);
  const BasicBlock *Join =
      Case->size() == 1 ? Case->getSingleSuccessor() : nullptr;
  return Join && any_of(Join->phis(), [&](const PHINode &Phi) {
           return isa<Constant>(Phi.getIncomingValueForBlock(Case)) &&
                  addressesRow(Phi);
         });
}

std::optional<Site> SeedFinder::readTest(Instruction &I) {
  if (auto *Call = dyn_cast<CallBase>(&I)) {
    if (isa<MinMaxIntrinsic, CmpIntrinsic>(I) &&
        (isa<Constant>(I.getOperand(0)) || isa<Constant>(I.getOperand(1))))
      return Site{
          {&I}, getSubject(I.getOperand(isa<Constant>(I.getOperand(0)))), 1};
    return readCall(*Call);
  }
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    Site S{{&I}, getSubject(Switch->getCondition()), Switch->getNumCases()};
    S.Found.HasTable = picksRow(*Switch);
    S.Weight = S.Found.HasTable ? TableWeight : S.Weight;
    return S;
  }
  // The test of a call's result is no second test.
  if (!Sites.empty() && Sites.back().Found.Test == I.getOperand(0))
    return std::nullopt;
  // An earlier run's lookup compares the key with a table of its own.
  if (Value *Row = getLoadStorePointerOperand(I.getOperand(0));
      Row && isa<GlobalVariable>(getUnderlyingObject(Row)) && !findGlobal(Row))
    return std::nullopt;
  if (I.getType()->isVectorTy())
    return Site{{&I}, getSubject(I.getOperand(0)), TableWeight};
  for (unsigned Side : {1, 0}) {
    Value *Bound = I.getOperand(Side);
    GlobalVariable *Table =
        isa<LoadInst>(Bound)
            ? findGlobal(cast<LoadInst>(Bound)->getPointerOperand())
            : nullptr;
    if (isa<Constant>(Bound) || (Table && Table->isConstant()))
      return Site{
          {&I}, getSubject(I.getOperand(1 - Side)), Table ? CallWeight : 1};
  }
  return std::nullopt;
}

std::optional<Site> SeedFinder::readLoop(Loop &L) {
  Site S{{L.getHeader()->getTerminator(), /*IsLoop=*/true}};
  bool IsLocal = false;
  for (Value *Address : findTestedAddresses(L)) {
    SmallVector<const Value *, 2> Objects;
    getUnderlyingObjects(Address, Objects);
    for (const Value *Object : Objects) {
      auto *Global = dyn_cast<GlobalVariable>(const_cast<Value *>(Object));
      if (const auto *Local = dyn_cast<AllocaInst>(Object))
        IsLocal |=
            Local->getAllocatedType()->isArrayTy() &&
            !Local->getAllocatedType()->getArrayElementType()->isIntegerTy(8);
      else if (!Global || Objects.size() > 1)
        S.Found.IsIndirect |= L.isLoopInvariant(Object);
      else if (countRows(*Global) &&
               (!S.Found.Table || (!Facts.Memory.isConstant(*S.Found.Table) &&
                                   Facts.Memory.isConstant(*Global))))
        S.Found.Table = findGlobal(Global);
    }
  }
  S.Found.HasTable = S.Found.Table || IsLocal;
  if (!S.Found.HasTable && !S.Found.IsIndirect)
    return std::nullopt;
  S.Weight = S.Found.HasTable ? TableWeight : 0;
  return S;
}

void SeedFinder::add(Site New, int Parent) {
  int Id = Sites.size();
  New.Parent = Parent;
  Tops.push_back(Parent < 0 ? Id : Tops[Parent]);
  if (New.Subject) {
    auto [Earlier, IsFirst] = Latest.try_emplace(New.Subject, Id);
    if (!IsFirst && Tops[Earlier->second] == Tops[Id])
      New.Twin = Earlier->second;
    Earlier->second = Id;
  }
  Sites.push_back(New);
}

std::vector<Seed> SeedFinder::run(unsigned MinTests) {
  const auto &Dominators = Facts.FAM.getResult<DominatorTreeAnalysis>(F);
  const auto &Loops = Facts.FAM.getResult<LoopAnalysis>(F);
  const BlockOrder &Order = Facts.getOrder(F);
  std::vector<BasicBlock *> Blocks(Order.size());
  for (auto [BB, Position] : Order)
    Blocks[Position] = const_cast<BasicBlock *>(BB);

  // The last site at the end of each block, and the blocks since.
  std::vector<std::pair<int, unsigned>> AtEnd(Blocks.size());
  for (auto [Position, BB] : enumerate(Blocks)) {
    int Last = -1;
    unsigned Gap = 0;
    if (const DomTreeNode *Above = Dominators.getNode(BB)->getIDom())
      std::tie(Last, Gap) = AtEnd[Order.lookup(Above->getBlock())];
    if (++Gap > MaxGap)
      Last = -1;
    auto Add = [&](const Site &S) {
      add(S, std::exchange(Last, Sites.size()));
      Gap = 0;
    };
    if (Loops.isLoopHeader(BB) && !isDone(*BB->getTerminator())) {
      std::optional<Site> S = readLoop(*Loops.getLoopFor(BB));
      if (S)
        Add(*S);
      else
        Last = -1;
    }
    for (Instruction &I : *BB) {
      std::optional<Site> S =
          isa<CallBase, ICmpInst, SwitchInst>(I) && !isDone(I) ? readTest(I)
                                                               : std::nullopt;
      if (S)
        Add(*S);
      // Calls that cannot be run are gathered too, to be remarked on.
      if (isBarrier(I) && !(S && I.hasOneUse() && isa<ICmpInst>(I.user_back())))
        Last = -1;
    }
    AtEnd[Position] = {Last, Gap};
  }

  std::vector<Seed> Seeds;
  for (Site &S : reverse(Sites)) {
    S.WeightBelow += S.Weight;
    S.PromiseBelow +=
        std::max(std::min(S.Weight, CasesPerTest), S.Weight / CasesPerTest);
    ++S.CountBelow;
    if (S.Twin >= 0) {
      Sites[S.Twin].WeightBelow += S.WeightBelow;
      Sites[S.Twin].CountBelow += S.CountBelow;
      Sites[S.Twin].PromiseBelow += S.PromiseBelow;
    }
    if (S.Weight == TableWeight ||
        (S.WeightBelow >= MinTests && S.CountBelow > 1))
      S.Distance = 0;
    bool HasCalls = S.Weight == CallWeight && isa<CallBase>(S.Found.Test);
    S.Found.Promise = S.Weight == TableWeight || (!S.Distance && HasCalls)
                          ? Seed::MostPromise
                          : std::max(S.Found.Promise, S.PromiseBelow);
    if (S.Distance <= MaxLeadIn || S.Found.IsIndirect)
      Seeds.push_back(S.Found);
    if (S.Parent < 0)
      continue;
    Site &Above = Sites[S.Parent];
    Above.Distance = std::min(Above.Distance, S.Distance + 1);
    if (S.Distance < MaxLeadIn)
      Above.Found.Promise = std::max(Above.Found.Promise, S.Found.Promise);
  }
  std::reverse(Seeds.begin(), Seeds.end());
  return Seeds;
}

std::vector<Seed> perfectswitch::findSeeds(Function &F, ModuleFacts &Facts,
                                           unsigned MinTests) {
  return SeedFinder(F, Facts).run(MinTests);
}

std::optional<Start> perfectswitch::getStart(const Seed &S,
                                             FunctionAnalysisManager &FAM) {
  if (auto *Call = dyn_cast<CallBase>(S.Test); Call && !S.IsLoop)
    for (Value *Argument : Call->args())
      if (auto *Slot = dyn_cast<AllocaInst>(Argument);
          Slot && isTemporary(*Slot, *Call->getParent()))
        return Start{
            cast<Instruction>(*min_element(Slot->users(), [](User *A, User *B) {
              return cast<Instruction>(A)->comesBefore(cast<Instruction>(B));
            }))};
  if (!S.IsLoop)
    return Start{S.Test};
  BasicBlock *Header = S.Test->getParent();
  const Loop *L =
      FAM.getResult<LoopAnalysis>(*Header->getParent()).getLoopFor(Header);
  BasicBlock *Entry =
      L && L->getHeader() == Header ? L->getLoopPredecessor() : nullptr;
  if (!Entry || Header->isEHPad() || count(successors(Entry), Header) != 1 ||
      !isa<BranchInst, SwitchInst>(Entry->getTerminator()))
    return std::nullopt;
  return Start{Entry->getTerminator(), Header};
}
