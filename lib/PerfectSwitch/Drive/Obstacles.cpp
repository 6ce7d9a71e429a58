//===- Obstacles.cpp - Why a search could not be followed -----------------===//

#include "Drive/Obstacles.h"
#include "Explore/ImportedBodies.h"
#include "Explore/Routines.h"
#include "Explore/Turns.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perfectswitch;

/// Null if the callee can be run, or if LTO would not bring its body.
static const Refusal *explainCallee(const CallBase &Call,
                                    FunctionAnalysisManager &FAM) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || Callee->isIntrinsic() || Callee->isVarArg() ||
      findRoutine(Call, FAM) ||
      (!Callee->isDeclaration() && !Callee->isInterposable()) ||
      findImportedBody(*Callee))
    return nullptr;
  if (findRoutineByName(Call))
    return &refusal::NoBuiltin;
  if (is_contained({"bsearch", "lfind"}, Callee->getName()))
    return &refusal::LibrarySearch;
  LibFunc Known;
  return FAM.getResult<TargetLibraryAnalysis>(
                const_cast<Function &>(*Call.getFunction()))
                 .getLibFunc(Callee->getName(), Known)
             ? nullptr
             : &refusal::HelperElsewhere;
}

/// Whether the result of \p I is only asked whether, or how, it is zero.
static bool isVerdict(const Instruction &I) {
  return !I.use_empty() && I.getType()->isIntegerTy() &&
         all_of(I.users(), [](const User *U) {
           return isa<ICmpInst, BranchInst, SelectInst>(U) ||
                  (isa<PHINode>(U) && all_of(U->users(), IsaPred<ICmpInst>));
         });
}

/// Whether \p V is read from \p Rows, which is a table or stands for one.
static bool comesFrom(const Value *V, const Value &Rows, unsigned Depth = 0) {
  SmallVector<const Value *, 2> Sources = {V};
  if (V->getType()->isPointerTy()) {
    Sources.clear();
    getUnderlyingObjects(V, Sources);
  }
  return any_of(Sources, [&](const Value *Source) {
    return Source == &Rows ||
           (Depth < 2 && isa<LoadInst, CastInst, PHINode>(Source) &&
            any_of(
                cast<User>(Source)->operand_values(),
                [&](const Value *Operand) {
                  return comesFrom(Operand, Rows, Depth + 1);
                }));
  });
}

/// The tests in \p L of one of \p Rows against a key, which is the same for all
/// rows: the first test of each key.
static SmallMapVector<const Value *, const Instruction *, 2>
findRowTests(const Loop &L, const Value &Rows) {
  SmallMapVector<const Value *, const Instruction *, 2> Tests;
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB) {
      bool IsTest =
          isa<CallBase>(I)
              ? isVerdict(I) && cast<CallBase>(I).arg_size() <= 3
              : isa<ICmpInst>(I) && I.getOperand(0)->getType()->isIntegerTy();
      if (!IsTest || none_of(I.operand_values(), [&](const Value *V) {
            return comesFrom(V, Rows);
          }))
        continue;
      for (const Value *Key : I.operand_values()) {
        if (const auto *Masked = dyn_cast<BinaryOperator>(Key);
            Masked && L.contains(Masked))
          Key = Masked->getOperand(!L.isLoopInvariant(Masked->getOperand(0)));
        if (!isa<Constant>(Key) && L.isLoopInvariant(Key))
          Tests.insert({Key, &I});
      }
    }
  return Tests;
}

/// Whether \p Cursor moves through \p L by fixed steps alone, however many.
static bool onlySteps(const PHINode &Cursor, const Loop &L) {
  SmallSetVector<const Value *, 8> Values;
  Values.insert(Cursor.getIncomingValueForBlock(L.getLoopLatch()));
  bool Steps = false;
  for (size_t Next = 0; Next != Values.size(); ++Next) {
    const auto *I = dyn_cast<Instruction>(Values[Next]);
    if (!I || !L.contains(I))
      return false;
    if (I == &Cursor)
      continue;
    if (isa<PHINode, SelectInst, CastInst>(I)) {
      auto Choices = drop_begin(I->operand_values(), isa<SelectInst>(I));
      Values.insert(Choices.begin(), Choices.end());
      continue;
    }
    if ((!isa<GetElementPtrInst>(I) && I->getOpcode() != Instruction::Add) ||
        !all_of(drop_begin(I->operand_values()), IsaPred<ConstantInt>))
      return false;
    Values.insert(I->getOperand(0));
    Steps = true;
  }
  return Steps;
}

/// Whether \p L has a cursor, but no counter to tell its turns by.
static bool skipsRows(const Loop &L, FunctionAnalysisManager &FAM) {
  auto &Evolution =
      FAM.getResult<ScalarEvolutionAnalysis>(*L.getHeader()->getParent());
  auto Phis = L.getHeader()->phis();
  return L.getLoopLatch() &&
         any_of(Phis, [&](PHINode &Phi) { return onlySteps(Phi, L); }) &&
         none_of(Phis, [&](PHINode &Phi) {
           return getCounterStep(Phi, L, Evolution).has_value();
         });
}

static const Refusal *explainDoubt(ConstantMemory::Doubt Doubt) {
  switch (Doubt) {
  case ConstantMemory::Doubt::None:
    return nullptr;
  case ConstantMemory::Doubt::DefinedElsewhere:
    return &refusal::TableElsewhere;
  case ConstantMemory::Doubt::Exported:
    return &refusal::ExportedTable;
  case ConstantMemory::Doubt::Escapes:
    return &refusal::WritableTable;
  case ConstantMemory::Doubt::Written:
    return &refusal::WrittenTable;
  }
  llvm_unreachable("unknown doubt");
}

/// The table of \p S, and the value by which the code knows it.
static std::pair<const GlobalVariable *, const Value *>
findTable(const Seed &S, const Bindings &Bound) {
  for (auto [Pointer, Address] : Bound)
    if (const auto *Table =
            dyn_cast<GlobalVariable>(Address->stripInBoundsConstantOffsets());
        Table && countRows(*Table) && !isa<LoadInst>(Pointer))
      return {Table, Pointer};
  return {S.Table, S.Table};
}

std::optional<Report> perfectswitch::explainSeed(const Seed &S,
                                                 const Bindings &Bound,
                                                 ModuleFacts &Facts,
                                                 const Refusal *Fallback) {
  auto [Table, Rows] = findTable(S, Bound);
  // An array that starts empty holds data, and no fixed set.
  if (!Table || countRows(*Table) < MinNotableKeys ||
      (Table->hasInitializer() ? Table->getInitializer()->isNullValue()
                               : !Table->isConstant()))
    return std::nullopt;
  const Instruction *Test = S.Test;
  ArrayRef<BasicBlock *> Blocks;
  if (S.IsLoop) {
    const Loop &L = *Facts.FAM.getResult<LoopAnalysis>(*S.Test->getFunction())
                         .getLoopFor(S.Test->getParent());
    auto Tests = findRowTests(L, *Rows);
    if (Tests.empty())
      return std::nullopt;
    Test = Tests.front().second;
    Blocks = L.getBlocks();
    if (count_if(Tests, [](auto Entry) {
          const auto *Call = dyn_cast<CallBase>(Entry.second);
          return Entry.first->getType()->isPointerTy() && Call &&
                 findRoutineByName(*Call);
        }) > 1)
      Fallback = &refusal::SeveralStrings;
    else if (skipsRows(L, Facts.FAM))
      Fallback = &refusal::SkipsRows;
  }
  const auto *Call = dyn_cast<CallBase>(Test);
  const Refusal *Why = Call ? explainCallee(*Call, Facts.FAM) : nullptr;
  // Of a mere call, all that is known is that it is handed a table.
  if (!S.IsLoop && (!Why || !Table->isConstant() || Call->use_empty() ||
                    Call->arg_size() > 5))
    return std::nullopt;
  if (const Refusal *Doubt = explainDoubt(Facts.Memory.getDoubt(*Table)); !Why)
    Why = Doubt;
  if (!Why && !Fallback)
    return std::nullopt;
  DebugLoc Place = getUsersPlace(*Test);
  return Report{"search",
                countRows(*Table),
                0,
                getSourceName(*Table),
                Place && Place.getLine() ? Place : getUsersPlace(*Test, Blocks),
                Why ? Why : Fallback};
}

std::vector<std::pair<Instruction *, Report>>
perfectswitch::explainCalls(Function &F, FunctionAnalysisManager &FAM) {
  MapVector<std::pair<Value *, Value *>, SmallVector<CallBase *>> Chains;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || Call->arg_size() < 2 || Call->arg_size() > 3 || !isVerdict(I))
      continue;
    for (unsigned Side : {0, 1}) {
      StringRef Text;
      Value *Key = Call->getArgOperand(Side);
      if (!isa<Constant>(Key) && Key->getType()->isPointerTy() &&
          Call->getArgOperand(1 - Side)->getType()->isPointerTy() &&
          getConstantStringInfo(Call->getArgOperand(1 - Side), Text)) {
        auto *Load = dyn_cast<LoadInst>(Key);
        Chains[{Call->getCalledOperand(),
                Load ? Load->getPointerOperand() : Key}]
            .push_back(Call);
      }
    }
  }
  std::vector<std::pair<Instruction *, Report>> Reports;
  for (ArrayRef<CallBase *> Calls : make_second_range(Chains))
    if (Calls.size() >= MinNotableKeys)
      if (const Refusal *Why = explainCallee(*Calls.front(), FAM))
        Reports.push_back({Calls.front(),
                           {"string chain",
                            Calls.size(),
                            0,
                            {},
                            getUsersPlace(*Calls.front()),
                            Why}});
  return Reports;
}
