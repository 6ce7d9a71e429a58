//===- Obstacles.cpp - Why a search could not be followed -----------------===//

#include "Drive/Obstacles.h"
#include "Explore/ImportedBodies.h"
#include "Explore/Routines.h"
#include "llvm/Analysis/LoopInfo.h"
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
         all_of(I.users(), IsaPred<ICmpInst, BranchInst, SelectInst>);
}

static bool comesFrom(const Value *V, const GlobalVariable &Table,
                      unsigned Depth = 0) {
  SmallVector<const Value *, 2> Sources = {V};
  if (V->getType()->isPointerTy()) {
    Sources.clear();
    getUnderlyingObjects(V, Sources);
  }
  return any_of(Sources, [&](const Value *Source) {
    return Source == &Table ||
           (Depth < 2 && isa<LoadInst, CastInst, PHINode>(Source) &&
            any_of(
                cast<User>(Source)->operand_values(),
                [&](const Value *Operand) {
                  return comesFrom(Operand, Table, Depth + 1);
                }));
  });
}

/// The test in \p L of a row of \p Table against a value that is the same for
/// all rows, or null.
static const Instruction *findRowTest(const Loop &L,
                                      const GlobalVariable &Table) {
  auto IsKey = [&](const Value *V) {
    if (const auto *Masked = dyn_cast<BinaryOperator>(V);
        Masked && L.contains(Masked))
      V = Masked->getOperand(!L.isLoopInvariant(Masked->getOperand(0)));
    return !isa<Constant>(V) && L.isLoopInvariant(V);
  };
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB)
      if ((isa<CallBase>(I) ? isVerdict(I) && cast<CallBase>(I).arg_size() <= 3
                            : isa<ICmpInst>(I) &&
                                  I.getOperand(0)->getType()->isIntegerTy()) &&
          any_of(I.operand_values(), IsKey) &&
          any_of(I.operand_values(),
                 [&](const Value *V) { return comesFrom(V, Table); }))
        return &I;
  return nullptr;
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

std::optional<Report> perfectswitch::explainSeed(const Seed &S,
                                                 ModuleFacts &Facts,
                                                 const Refusal &Fallback) {
  const GlobalVariable *Table = S.Table;
  // An array that starts empty holds data, and no fixed set.
  if (!Table || countRows(*Table) < MinNotableKeys ||
      (Table->hasInitializer() ? Table->getInitializer()->isNullValue()
                               : !Table->isConstant()))
    return std::nullopt;
  const Instruction *Test = S.Test;
  if (S.IsLoop)
    Test =
        findRowTest(*Facts.FAM.getResult<LoopAnalysis>(*S.Test->getFunction())
                         .getLoopFor(S.Test->getParent()),
                    *Table);
  if (!Test)
    return std::nullopt;
  const auto *Call = dyn_cast<CallBase>(Test);
  const Refusal *Why = Call ? explainCallee(*Call, Facts.FAM) : nullptr;
  // Of a mere call, all that is known is that it is handed a table.
  if (!S.IsLoop && (!Why || !Table->isConstant() || Call->use_empty() ||
                    Call->arg_size() > 5))
    return std::nullopt;
  if (const Refusal *Doubt = explainDoubt(Facts.Memory.getDoubt(*Table)); !Why)
    Why = Doubt;
  return Report{"search",
                countRows(*Table),
                0,
                getSourceName(*Table),
                getUsersPlace(*Test),
                Why ? Why : &Fallback};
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
