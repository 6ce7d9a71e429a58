//===- Lookup.cpp - One hash function put to work -------------------------===//

#include "Plan/Lookup.h"
#include "PerfectHash/StringReader.h"
#include "Plan/Lowering.h"
#include "Plan/SourceCost.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"

using namespace llvm;
using namespace perfectswitch;

/// A relative entry is sign-extended and added to the table's address.
static constexpr unsigned AddressReadBytes = 8;
static constexpr unsigned BranchBytes = 2;
static constexpr unsigned SelectBytes = 6;
/// Without a profile, the share of misses whose length no word has.
static constexpr double StrangerShare = 0.3;
/// A longer program runs out of scratch registers. Then each exit jumps to an
/// epilogue where it could have returned.
static constexpr unsigned MaxInstructionsInRegisters = 32;
static constexpr unsigned EpilogueJumpBytes = 4;

std::vector<Lookup::Operand> Lookup::getResults() const {
  std::vector<Operand> Results;
  for (std::optional<Operand> Step :
       {String.IsReadable, String.Checked, String.IsUnfit})
    if (Step)
      Results.push_back(*Step);
  if (String.Long)
    Results.insert(Results.end(), {String.Long->IsHit, String.Long->Word});
  for (const Exit &E : Exits)
    appendResults(E, Results);
  for (const Test &T : Tests)
    Results.push_back(T.Condition);
  if (Choices.size() > 1)
    Results.push_back(Selector);
  return Results;
}

void Lookup::appendResults(const Exit &E, std::vector<Operand> &Results) {
  for (const Read &R : E.Reads) {
    if (!R.Fixed)
      Results.push_back(R.Computed);
    if (R.OnlyIf)
      Results.push_back(R.OnlyIf->Hit);
  }
}

/// Adds the part of a read that is outside the program.
static void addRead(Price &Cost, const Lookup::Read &R, Traffic Flow,
                    const DataLayout &DL) {
  if (R.Fixed || R.OnlyIf) {
    Cost.addInstructions(Flow, 1);
    Cost.addCode(SelectBytes);
  }
  if (!R.Table)
    return;
  const ConstantTable &T = *R.Table;
  bool TestsForNull = T.IsRelative && any_of(T.Entries, [](const Constant *C) {
                        return C->isNullValue();
                      });
  Cost.addInstructions(Flow, (T.IsRelative ? 2 : 1) + (TestsForNull ? 3 : 0));
  Cost.addCode(AddressReadBytes + (TestsForNull ? SelectBytes : 0));
  Cost.addTable(Flow, T.Entries.size() *
                          (T.IsRelative ? 4
                                        : DL.getTypeAllocSize(
                                              T.Entries.front()->getType())));
}

void Lookup::addTo(Price &Cost, const SwitchModel &Model,
                   const TargetInfo &Target, Goal G) const {
  // Each stage pays for the steps that the stages before it did not need.
  std::vector<Operand> Needed;
  ProgramCost Paid;
  auto Compute = [&](Operand Result, Traffic Through) {
    Needed.push_back(Result);
    ProgramCost Now = priceProgram(Code, Needed, Target);
    Cost.addInstructions(Through, Now.Instructions - Paid.Instructions);
    Paid = Now;
    return priceProgram(Code, {Result}, Target).Latency;
  };

  Traffic Left = Flow;
  if (String.IsReadable) {
    Traffic Strangers{0, Left.Misses * StrangerShare};
    unsigned Latency = Compute(*String.IsReadable, Left);
    Left = Left - Strangers;
    Cost.addGuard(Strangers, Left, Latency);
    Cost.addCode(BranchBytes + SelectBytes);
    Cost.addForStrangers(Paid.Instructions);
  }
  addKey(Cost, *Model.Source, Left, Target);
  if (String.IsUnfit) {
    Cost.addGuard({}, Left, Compute(*String.IsUnfit, Left));
    Cost.addCode(BranchBytes);
  }
  if (String.Long) {
    Traffic Long;
    for (const Case &C : Model.Cases)
      if (Model.Source->String->Words[C.Key].size() >
          perfecthash::MaxShortString)
        Long.Hits += C.Flow.Hits;
    Cost.addGuard(Long, Left - Long, Compute(String.Long->IsHit, Left));
    addLibraryCall(Cost, Long);
  }
  for (const Test &T : Tests) {
    Cost.addGuard(T.Leaving, T.Staying, Compute(T.Condition, Left));
    Cost.addCode(BranchBytes);
    Left = T.Staying;
  }
  if (Choices.size() > 1) {
    std::vector<CaseRange> Ranges;
    for (auto [Value, C] : enumerate(Choices))
      Ranges.push_back({static_cast<int64_t>(Value),
                        static_cast<int64_t>(Value), C.Exit, C.Flow});
    Lowering Switch{joinRanges(std::move(Ranges)),
                    /*IsDefaultReachable=*/false,
                    {},
                    Compute(Selector, Left)};
    Switch.addTo(Cost, Model.Source->Load, Target, G);
  }

  for (const Exit &E : Exits) {
    if (E.Reads.empty())
      continue;
    std::vector<Operand> Results = Needed;
    appendResults(E, Results);
    ProgramCost Here = priceProgram(Code, Results, Target);
    Cost.addInstructions(E.Flow, Here.Instructions - Paid.Instructions);
    Cost.addResultLatency(E.Flow, Here.Latency);
    for (const Read &R : E.Reads)
      addRead(Cost, R, E.Flow, Model.getDataLayout());
  }
  ProgramCost Whole = priceProgram(Code, getResults(), Target);
  if (!String.IsReadable)
    Cost.addForStrangers(Whole.Instructions);
  Cost.addCode(Whole.CodeBytes);
  if (Whole.Instructions > MaxInstructionsInRegisters)
    Cost.addCode(EpilogueJumpBytes * Exits.size());
  Cost.addTable(Flow, Whole.TableBytes);
}
