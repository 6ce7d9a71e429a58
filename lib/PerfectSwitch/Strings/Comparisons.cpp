//===- Comparisons.cpp - The calls that compare strings -------------------===//

#include "Strings/Comparisons.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace perfectswitch;
using namespace strings;

/// The largest operator== of libstdc++ and libc++ has about 35 instructions.
constexpr unsigned MaxWrapperInstructions = 64;

constexpr std::pair<StringLiteral, Routine> Routines[] = {
    {"strlen", Routine::Strlen},
    {"strcmp", Routine::Strcmp},
    {"memcmp", Routine::Memcmp},
    {"bcmp", Routine::Memcmp},
    {"_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc",
     Routine::StringCompare},
    {"strncmp", Routine::PrefixCompare},
    {"strcasecmp", Routine::LocaleCompare},
    {"strncasecmp", Routine::LocaleCompare},
    {"strcoll", Routine::LocaleCompare},
};

static bool isComparison(Routine R) {
  return R != Routine::None && R != Routine::Strlen;
}

Routine strings::getRoutineByName(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || Callee->hasLocalLinkage())
    return Routine::None;
  for (auto [Name, Meaning] : Routines)
    if (Callee->getName() == Name)
      return Meaning;
  return Routine::None;
}

Routine strings::getRoutine(const CallBase &Call,
                            FunctionAnalysisManager &Analyses) {
  Routine Meaning = getRoutineByName(Call);
  if (Meaning == Routine::None || Call.isNoBuiltin())
    return Routine::None;
  if (Meaning == Routine::StringCompare) {
    bool HasPrototype = Call.arg_size() == 2 && Call.getType()->isIntegerTy() &&
                        all_of(Call.args(), [](Value *V) {
                          return V->getType()->isPointerTy();
                        });
    return HasPrototype ? Meaning : Routine::None;
  }
  const TargetLibraryInfo &Library = Analyses.getResult<TargetLibraryAnalysis>(
      const_cast<Function &>(*Call.getFunction()));
  LibFunc Known;
  return Library.getLibFunc(Call, Known) && Library.has(Known) ? Meaning
                                                               : Routine::None;
}

/// Whether the body of \p F may stand for a call to it, as when inlining.
static bool canLookInto(const Function &F) {
  return !F.isInterposable() && !F.isVarArg() &&
         !F.hasFnAttribute(Attribute::NoInline) &&
         F.size() <= MaxWrapperInstructions &&
         F.getInstructionCount() <= MaxWrapperInstructions;
}

ComparisonIndex::ComparisonIndex(const Module &M) {
  SmallVector<const Function *> Callees;
  for (auto [Name, Meaning] : Routines)
    if (const Function *F = M.getFunction(Name); F && isComparison(Meaning))
      Callees.push_back(F);

  while (!Callees.empty())
    for (const Use &U : Callees.pop_back_val()->uses()) {
      const auto *Call = dyn_cast<CallBase>(U.getUser());
      if (!Call || !Call->isCallee(&U))
        continue;
      const Function *Caller = Call->getFunction();
      if (Callers.insert(Caller).second && canLookInto(*Caller)) {
        Wrappers.insert(Caller);
        Callees.push_back(Caller);
      }
    }
}

/// Whether \p Pointer may point into a constant, or be loaded from one.
static bool mayBeLiteral(const Value *Pointer, bool FollowLoads = true) {
  if (!Pointer->getType()->isPointerTy())
    return false;
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects);
  return any_of(Objects, [&](const Value *Object) {
    if (const auto *Load = dyn_cast<LoadInst>(Object))
      return FollowLoads && mayBeLiteral(Load->getPointerOperand(), false);
    const auto *Global = dyn_cast<GlobalVariable>(Object);
    return Global && Global->isConstant();
  });
}

SmallVector<CallBase *> ComparisonIndex::findSites(Function &F) const {
  SmallVector<CallBase *> Sites;
  if (!Callers.contains(&F))
    return Sites;
  for (BasicBlock &Block : F)
    for (Instruction &I : Block) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (Call &&
          (isWrapper(Call->getCalledFunction()) ||
           isComparison(getRoutineByName(*Call))) &&
          any_of(Call->args(), [](Value *V) { return mayBeLiteral(V); }))
        Sites.push_back(Call);
    }
  return Sites;
}
