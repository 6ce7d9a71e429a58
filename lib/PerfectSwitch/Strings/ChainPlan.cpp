//===- ChainPlan.cpp - Whether and how to hash a chain --------------------===//

#include "Strings/ChainPlan.h"
#include "Directive.h"
#include "Plan/Legality.h"
#include "Recognize/Storage.h"
#include "Strings/ChainPrice.h"
#include "Strings/Refusals.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

using namespace llvm;
using namespace perfectswitch;
using namespace strings;
using perfecthash::StringFunction;

/// Up to three literals, the first that is tested often matches, and no lookup
/// beats that.
constexpr size_t MinWords = 4;
/// The price of a chain errs on the low side, so the margin is small.
constexpr double MinGain = 1.05;
/// Bounds what is copied out of the chain into each outcome.
constexpr unsigned MaxTermSize = 16;

/// The number of instructions that \p T stands for, or more than \p Limit.
static unsigned getSize(const Term *T, unsigned Limit = MaxTermSize) {
  unsigned Size = T->Kind != Term::Given;
  for (const Term *Operand : T->Operands)
    if (Size <= Limit)
      Size += getSize(Operand, Limit - Size);
  return Size;
}

static bool hasLargeTerms(const Chain &C) {
  auto IsLarge = [](const Term *T) { return T && getSize(T) > MaxTermSize; };
  return any_of(C.Outcomes,
                [&](const Outcome &O) { return any_of(O.Values, IsLarge); });
}

/// Whether \p T may be evaluated at the root, whatever the string is.
static bool canSpeculate(const Term *T, const Chain &C) {
  if (T->Kind == Term::Given || C.Computed.contains(T))
    return true;
  if (T->Kind == Term::Load) {
    const DataLayout &Layout = C.Root->getDataLayout();
    auto [Base, Offset] = T->Operands[0]->splitAddress();
    if (Base->Kind != Term::Given || Offset < 0)
      return false;
    APInt End(Layout.getIndexTypeSizeInBits(Base->Ty),
              Offset + Layout.getTypeStoreSize(T->Ty).getKnownMinValue());
    return isDereferenceableAndAlignedPointer(Base->Origin, Align(1), End,
                                              Layout);
  }
  const Instruction *I = T->getOperation();
  return (!I || isSafeToSpeculativelyExecute(I)) &&
         all_of(T->Operands,
                [&](const Term *Op) { return canSpeculate(Op, C); });
}

/// Takes a name because TargetLibraryInfo::getName reads data that other LLVM
/// versions lack, so the wrong host would fail before the plugin could say so.
static bool canCall(StringRef Routine, const Module &M,
                    const TargetLibraryInfo &Library) {
  if (!isLibFuncEmittable(&M, &Library, Routine))
    return false;
  const Function *Own = M.getFunction(Routine);
  return !Own || !Own->hasLocalLinkage();
}

/// Marks follow the branches when a function is inlined. A few may come from
/// the code after the chain, which an earlier rewrite can share.
static size_t countMarked(const Chain &C, Directive D) {
  return count_if(C.Covered,
                  [&](const Instruction *I) { return getDirective(*I) == D; });
}

static const Refusal *checkChain(const Chain &C, const TargetInfo &Target,
                                 const TargetLibraryInfo &Library) {
  const Function &F = *C.Root->getFunction();
  if (const Refusal *Why = checkLegality(*C.Root, Target))
    return Why;
  if (countMarked(C, Directive::Forbid))
    return &refusal::Forbidden;
  if (2 * countMarked(C, Directive::Done) > C.Covered.size())
    return &refusal::AlreadyRewritten;
  if (F.hasFnAttribute(Attribute::SanitizeAddress) ||
      F.hasFnAttribute(Attribute::SanitizeHWAddress) ||
      F.hasFnAttribute(Attribute::SanitizeThread))
    return &refusal::SanitizerChecksCalls;
  if (C.String.Pointer->Ty->getPointerAddressSpace() != 0 ||
      F.getDataLayout().getDefaultGlobalsAddressSpace() != 0)
    return &refusal::UnsupportedTarget;
  if (!C.IsReadable)
    return &refusal::MayBeUnreadable;

  size_t Longest = C.getMaxLength();
  bool IsLong = Longest > perfecthash::MaxShortString;
  if (C.Words.size() > MaxCases)
    return &refusal::TooManyCases;
  if (Longest > perfecthash::MaxStringLength)
    return &refusal::LiteralTooLong;
  if ((IsLong && !canCall("memcmp", *F.getParent(), Library)) ||
      (C.String.isTerminated() && !canCall("strnlen", *F.getParent(), Library)))
    return &refusal::NoLibraryCall;
  if ((IsLong || C.String.isTerminated()) && F.hasPersonalityFn() &&
      isScopedEHPersonality(classifyEHPersonality(F.getPersonalityFn())))
    return &refusal::NoLibraryCall;
  return hasLargeTerms(C) ? &refusal::ComputesBetweenTests : nullptr;
}

static bool isMembership(const Chain &C) {
  return all_of(C.Words, [&](const Word &W) {
    return W.OutcomeId == C.Words.front().OutcomeId;
  });
}

static const Outcome &getFirstHit(const Chain &C) {
  return C.Outcomes[C.Words.front().OutcomeId];
}

static bool haveHitsOneExit(const Chain &C) {
  return all_of(C.Words, [&](const Word &W) {
    return C.Outcomes[W.OutcomeId].ExitId == getFirstHit(C).ExitId;
  });
}

/// Whether hits that meet at one exit bring addresses that no one table holds.
static bool picksLooseAddresses(const Chain &C, const TargetInfo &Target) {
  auto AreLoose = [&](auto Terms) {
    auto [Ours, First] = Terms;
    if (Ours == First || !Ours->Ty->isPointerTy() || !Ours->getConstant() ||
        !First->getConstant())
      return false;
    const DataLayout &Layout = C.Root->getDataLayout();
    std::optional<Storage> How =
        getStorage(*Ours->getConstant(), Layout, Target);
    return !How || !(How == getStorage(*First->getConstant(), Layout, Target));
  };
  return haveHitsOneExit(C) && any_of(C.Words, [&](const Word &W) {
           return any_of(
               zip_equal(C.Outcomes[W.OutcomeId].Values, getFirstHit(C).Values),
               AreLoose);
         });
}

bool strings::needsJump(const Chain &C, const TargetInfo &Target) {
  return !haveHitsOneExit(C) || picksLooseAddresses(C, Target);
}

static const Refusal *checkJump(const Chain &C, const TargetInfo &Target,
                                const Options &Opts) {
  if (!Target.AllowsJumpTables && needsJump(C, Target))
    return &refusal::NoIndirectJumps;
  if (wouldGainRelocations(*C.Root->getModule(), C.Words.size(), Target,
                           Opts) &&
      picksLooseAddresses(C, Target))
    return &refusal::NeedsRelocations;
  return nullptr;
}

bool strings::onlyPicksValues(const Chain &C) {
  const Outcome &Miss = C.Outcomes[C.Others.OutcomeId];
  const Outcome &First = getFirstHit(C);
  auto FitsTable = [&](const Word &W) {
    const Outcome &Hit = C.Outcomes[W.OutcomeId];
    return Hit.ExitId == Miss.ExitId &&
           all_of(zip(Hit.Values, First.Values, Miss.Values), [](auto Terms) {
             auto [Ours, Firsts, Misses] = Terms;
             return (Ours == Firsts && Ours == Misses) ||
                    (Ours->getConstant() && Firsts->getConstant() &&
                     Misses->Kind == Term::Given);
           });
  };
  return C.Others.Exceptions.empty() && all_of(C.Words, FitsTable);
}

static ChainPlan makePlan(const Chain &C, StringFunction Hash,
                          const TargetInfo &Target) {
  // The guesses of a length and of a terminated string are made on the one
  // path that every string takes.
  bool GuardsPointer =
      !C.String.isTerminated() && !canSpeculate(C.String.Pointer, C);
  perfecthash::Program Code;
  auto Found = Hash.probe(Code, Code.input(64),
                          /*MayBeUnreadable=*/!C.String.isTerminated() &&
                              !GuardsPointer);

  ChainForm Form = isMembership(C) ? ChainForm::Membership
                   : onlyPicksValues(C) && !needsJump(C, Target)
                       ? ChainForm::Value
                       : ChainForm::Dispatch;
  constexpr StringLiteral FormNames[] = {"membership", "value", "dispatch"};
  Offer Summary{getName(Hash.method()), FormNames[static_cast<size_t>(Form)],
                Price(getWorkload(C), Target)};
  ChainPlan Plan{std::move(Hash), std::move(Code),   Found, Form,
                 GuardsPointer,   std::move(Summary)};
  addLookup(Plan.Summary.Cost, C, Plan, Target);
  return Plan;
}

static const Refusal *judge(const Price &Cost, const Price &Baseline, Goal G) {
  if (G == Goal::Speed)
    return Cost.cycles() * MinGain < Baseline.cycles() ? nullptr
                                                       : &refusal::NotFaster;
  return static_cast<double>(Cost.bytes()) * MinGain <
                 static_cast<double>(Baseline.bytes())
             ? nullptr
             : &refusal::NotSmaller;
}

ChainDecision strings::decide(const Chain &C, const TargetInfo &Target,
                              const TargetLibraryInfo &Library, Options Opts,
                              Goal G) {
  ChainDecision D;
  Opts.Force |= countMarked(C, Directive::Force) != 0;
  D.Why = checkChain(C, Target, Library);
  if (!D.Why)
    D.Why = checkJump(C, Target, Opts);
  if (!D.Why && C.Words.size() < (Opts.Force ? 2 : MinWords))
    D.Why = &refusal::TooFewLiterals;
  if (D.Why)
    return D;

  std::vector<std::string_view> Keys;
  Keys.reserve(C.Words.size());
  for (const Word &W : C.Words)
    Keys.emplace_back(W.Text);
  perfecthash::Result<StringFunction> Hash = StringFunction::build(
      Keys, Target.getSearchOptions(Opts, /*PreferSize=*/G != Goal::Speed));
  if (!Hash) {
    D.Why = &refusal::NoFunctionFound;
    return D;
  }

  D.Plan = makePlan(C, std::move(*Hash), Target);
  D.Baseline.emplace(getWorkload(C), Target);
  addChain(*D.Baseline, C, Target);
  if (!Opts.Force)
    D.Why = judge(D.Plan->Summary.Cost, *D.Baseline, G);
  return D;
}
