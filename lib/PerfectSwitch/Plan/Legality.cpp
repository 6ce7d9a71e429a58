//===- Legality.cpp - Where no table may be made --------------------------===//

#include "Plan/Legality.h"
#include "Directive.h"
#include "Symbols.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace perfectswitch;

/// The passes that split a coroutine find its ways out by this test.
static bool testsSuspension(const Instruction &I) {
  return any_of(I.operand_values(), [](const Value *Operand) {
    const auto *Call = dyn_cast<IntrinsicInst>(Operand);
    return Call && Call->getIntrinsicID() == Intrinsic::coro_suspend;
  });
}

const Refusal *perfectswitch::checkLegality(const Instruction &I,
                                            const TargetInfo &Target) {
  const Function &F = *I.getFunction();
  Directive Mark = getDirective(I);
  if (Mark == Directive::Done)
    return &refusal::AlreadyRewritten;
  if (Mark == Directive::Forbid)
    return &refusal::Forbidden;
  if (F.hasOptNone())
    return &refusal::OptNone;
  if (F.getFnAttribute("no-jump-tables").getValueAsBool())
    return &refusal::NoJumpTables;
  if (isPlacedByUser(F))
    return &refusal::OwnSection;
  if (F.hasFnAttribute(Attribute::SanitizeMemory))
    return &refusal::MemorySanitizer;
  if (F.hasFnAttribute(Attribute::OptForFuzzing))
    return &refusal::Fuzzing;
  if (Target.Instrumentation)
    return Target.Instrumentation;
  if (F.isPresplitCoroutine() && testsSuspension(I))
    return &refusal::SuspendsCoroutine;
  if (F.hasFnAttribute(Attribute::SpeculativeLoadHardening))
    return &refusal::LoadHardening;
  if (!Target.IsSupported)
    return &refusal::UnsupportedTarget;
  return nullptr;
}

const Refusal *perfectswitch::checkString(const Partition &P,
                                          const TargetInfo &Target) {
  const Function &F = *P.Root->getFunction();
  if (F.hasFnAttribute(Attribute::SanitizeAddress) ||
      F.hasFnAttribute(Attribute::SanitizeHWAddress) ||
      F.hasFnAttribute(Attribute::SanitizeThread))
    return &refusal::SanitizerChecksCalls;
  if (P.String->Pointer->getType()->getPointerAddressSpace() != 0 ||
      F.getDataLayout().getDefaultGlobalsAddressSpace() != 0)
    return &refusal::UnsupportedTarget;
  if (Target.TagsMemory && P.String->AtPageEnd != StringKey::PageRule::Read)
    return &refusal::MayBeUnreadable;
  return nullptr;
}

bool perfectswitch::wouldGainRelocations(const Module &M, size_t NumAddresses,
                                         const TargetInfo &Target,
                                         const Options &Opts) {
  // Under LTO, SimplifyCFG sees our dense switch, and from three cases on makes
  // a table of it. Clang sets this flag for full LTO too.
  bool IsOptimizedAgain = Opts.PreLink || M.getModuleFlag("EnableSplitLTOUnit");
  return Target.IsPIC && IsOptimizedAgain && NumAddresses >= 3;
}
