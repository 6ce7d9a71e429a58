//===- Lengths.cpp - Tables in place of strlen ----------------------------===//

#include "Recognize/Lengths.h"
#include "Symbols.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perfectswitch;

/// Twice the size of libstdc++'s or libc++'s constructor.
static constexpr unsigned MaxCalleeSize = 80;

/// Whether a copy of \p F can take more arguments.
static bool canExtend(const Function &F) {
  return !F.isVarArg() && !isPlacedByUser(F) &&
         F.getCallingConv() <= CallingConv::Fast &&
         !F.getAttributes().hasAttrSomewhere(Attribute::InAlloca) &&
         none_of(F, [](const BasicBlock &BB) {
           return BB.getTerminatingMustTailCall();
         });
}

/// The call of strlen that a function makes of its argument \p Arg, if it does.
/// What may not be inlined may not be copied either.
static CallInst *findStrlen(Use &Arg, FunctionAnalysisManager &FAM) {
  auto *Call = dyn_cast<CallBase>(Arg.getUser());
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || Callee->isDeclaration() || Callee == Call->getCaller() ||
      Call->getCaller()->hasFnAttribute(MeasuredAttribute) ||
      Arg.getOperandNo() >= Callee->arg_size() ||
      Call->isPassPointeeByValueArgument(Arg.getOperandNo()))
    return nullptr;

  auto GetLibrary = [&](Function &F) -> const TargetLibraryInfo & {
    return FAM.getResult<TargetLibraryAnalysis>(F);
  };
  auto Users = Callee->getArg(Arg.getOperandNo())->users();
  auto Strlen = find_if(Users, [&](const User *U) {
    LibFunc Name = NotLibFunc;
    return isa<CallInst>(U) &&
           GetLibrary(*Callee).getLibFunc(*cast<CallInst>(U), Name) &&
           Name == LibFunc_strlen && GetLibrary(*Callee).has(Name);
  });
  if (Strlen == Users.end() || Callee->getInstructionCount() > MaxCalleeSize ||
      !canExtend(*Callee) || !isInlineViable(*Callee).isSuccess())
    return nullptr;
  std::optional<InlineResult> Ruling = getAttributeBasedInliningDecision(
      *Call, Callee, FAM.getResult<TargetIRAnalysis>(*Callee), GetLibrary);
  return !Ruling || Ruling->isSuccess() ? cast<CallInst>(*Strlen) : nullptr;
}

/// The use in the body of \p Code that the operand at \p Position stands for.
static Use *findUse(const Arm &Code, unsigned Position) {
  for (Instruction *I : Code.Body) {
    if (Position < I->getNumOperands())
      return &I->getOperandUse(Position);
    Position -= I->getNumOperands();
  }
  return nullptr;
}

static void addLengthColumn(SwitchModel &Model, unsigned ActionId,
                            unsigned ColumnId, FunctionAnalysisManager &FAM) {
  Action &A = Model.Actions[ActionId];
  Hole Place = A.Columns[ColumnId].Place;
  Use *Arg = Place.Store.How == Storage::Address && Place.Path.empty()
                 ? findUse(A.Code, Place.Operand)
                 : nullptr;
  CallInst *Strlen = Arg ? findStrlen(*Arg, FAM) : nullptr;
  if (!Strlen)
    return;

  auto Outcomes = make_filter_range(
      Model.Outcomes, [&](const Outcome &O) { return O.Action == ActionId; });
  // GetStringLength counts the NUL, and gives 0 for anything but a literal.
  if (any_of(Outcomes, [&](const Outcome &O) {
        return GetStringLength(O.Values[ColumnId]) == 0;
      }))
    return;
  uint64_t Shortest = UINT64_MAX, Longest = 0;
  for (Outcome &O : Outcomes) {
    uint64_t Length = GetStringLength(O.Values[ColumnId]) - 1;
    Shortest = std::min(Shortest, Length);
    Longest = std::max(Longest, Length);
    Place.Filling = ConstantInt::get(Strlen->getType(), Length);
    O.Values.push_back(Place.Filling);
  }
  Place.Store = {Storage::Bits};
  A.Columns.push_back({Place, /*HasOpaqueDefault=*/false,
                       Strlen->getCalledFunction(), Shortest, Longest});
}

void perfectswitch::addLengthColumns(SwitchModel &Model,
                                     FunctionAnalysisManager &FAM) {
  for (unsigned ActionId = 0; ActionId != Model.Actions.size(); ++ActionId)
    for (unsigned ColumnId = 0, N = Model.Actions[ActionId].Columns.size();
         ColumnId != N; ++ColumnId)
      addLengthColumn(Model, ActionId, ColumnId, FAM);
}
