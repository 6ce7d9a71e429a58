//===- ChainPrice.cpp - The cost of a chain and of its lookup -------------===//
//
// The cycles are those of the stock chains in `tools/dev bench strings`: on a
// miss, a chain of strcmp takes about seven for each literal.
//
//===----------------------------------------------------------------------===//

#include "Strings/ChainPrice.h"
#include "Plan/ProgramCost.h"
#include <map>

using namespace llvm;
using namespace perfectswitch;
using namespace strings;

/// A call of the C library's strcmp, strnlen or memcmp on a short string.
constexpr double CallCycles = 4;
/// A test, in line or of a call's result, with the branch that it mostly takes.
constexpr double TestCycles = 3;
/// The code of a test, with its branch.
constexpr size_t TestBytes = 14;
constexpr size_t CallBytes = 10;
/// An entry of a jump table or of a table of values.
constexpr size_t EntryBytes = 4;
/// Without a profile, the share of misses that have the length of some word.
constexpr double NearMisses = 0.7;

constexpr Traffic AllHits{1, 0};
constexpr Traffic AllMisses{0, 1};

static double getProbability(const Misses &Node) {
  double Total = Node.Skipped.Probability;
  for (const Misses &Child : Node.Exceptions)
    Total += getProbability(Child);
  return Total;
}

static double getHitProbability(const Chain &C) {
  double Total = 0;
  for (const Word &W : C.Words)
    Total += W.Skipped.Probability;
  return Total;
}

Workload strings::getWorkload(const Chain &C) {
  Workload Load;
  double Miss = getProbability(C.Others);
  double Total = Miss + getHitProbability(C);
  if (C.HasProfile && Total > 0)
    Load.MissRate = Miss / Total;
  return Load;
}

std::vector<double> strings::getShares(const Chain &C) {
  double Total = C.HasProfile ? getHitProbability(C) : 0;
  std::vector<double> Shares;
  Shares.reserve(C.Words.size());
  for (const Word &W : C.Words)
    Shares.push_back(Total > 0 ? W.Skipped.Probability / Total
                               : 1 / static_cast<double>(C.Words.size()));
  return Shares;
}

static Traffic sum(ArrayRef<Traffic> Ways) {
  Traffic Total;
  for (Traffic Way : Ways)
    Total += Way;
  return Total;
}

/// One branch after another for each of \p Ways but the last.
static void addSequence(Price &Cost, ArrayRef<Traffic> Ways,
                        const TargetInfo &Target) {
  Traffic Rest = sum(Ways);
  for (Traffic Way : Ways.drop_back()) {
    Rest = Rest - Way;
    Cost.addGuard(Way, Rest, Target.LoadLatency);
  }
}

/// As LLVM lowers a dense switch with these destinations.
static void addSwitch(Price &Cost, ArrayRef<Traffic> Ways, unsigned Latency,
                      const TargetInfo &Target) {
  if (Target.AllowsJumpTables && Ways.size() > Target.MinJumpTableEntries)
    Cost.addJump(Ways, Latency);
  else
    addSequence(Cost, Ways, Target);
}

static void addWork(Price &Cost, Traffic Through, const Work &Done,
                    const TargetInfo &Target) {
  Cost.addInstructions(Through,
                       (Done.Calls * CallCycles + Done.Branches * TestCycles) *
                           Target.IssueWidth);
}

void strings::addChain(Price &Cost, const Chain &C, const TargetInfo &Target) {
  // Tests in line are sorted by length; calls are made one after another.
  bool IsSorted = !C.String.isTerminated() && !C.Others.Skipped.Calls;
  std::map<size_t, SmallVector<Traffic>> Groups;
  for (auto [W, Share] : zip_equal(C.Words, getShares(C))) {
    addWork(Cost, {Share, 0}, W.Skipped, Target);
    Groups[IsSorted ? W.Text.size() : 0].push_back({Share, 0});
    // A table stays, and so do the literals that it points to.
    if (!C.SearchesTable)
      Cost.addCode(TestBytes + W.Text.size());
  }
  addWork(Cost, AllMisses, C.Others.Skipped, Target);

  double Near = IsSorted ? NearMisses : 1;
  SmallVector<Traffic> Lengths;
  for (auto &[Length, Ways] : Groups) {
    Traffic Missing{0, Near / static_cast<double>(Groups.size())};
    if (IsSorted)
      addWork(Cost, Missing, {/*Calls=*/0, static_cast<unsigned>(Ways.size())},
              Target);
    Ways.push_back(Missing);
    addSequence(Cost, Ways, Target);
    Lengths.push_back(sum(Ways));
  }
  Lengths.push_back({0, 1 - Near});
  if (IsSorted)
    addSwitch(Cost, Lengths, 0, Target);
}

static void addCall(Price &Cost, Traffic Through, const TargetInfo &Target) {
  addWork(Cost, Through, {/*Calls=*/1}, Target);
  Cost.addCode(CallBytes);
}

void strings::addLookup(Price &Cost, const Chain &C, const ChainPlan &Plan,
                        const TargetInfo &Target) {
  constexpr Traffic All{1, 1};
  bool IsValue = Plan.Form == ChainForm::Value;
  ProgramCost Hashing = priceProgram(
      Plan.Code, {IsValue ? Plan.Found.Index : Plan.Found.Hit}, Target);
  Cost.addInstructions(All, Hashing.Instructions);
  Cost.addResultLatency(All, Hashing.Latency);
  Cost.addCode(Hashing.CodeBytes);
  Cost.addTable(All, Hashing.TableBytes + Plan.Hash.longText().size());
  if (C.String.isTerminated())
    addCall(Cost, All, Target);
  if (Plan.GuardsPointer)
    Cost.addGuard({1, NearMisses}, {0, 1 - NearMisses}, 0);

  Traffic Long;
  std::vector<Traffic> Outcomes(C.Outcomes.size());
  for (auto [W, Share] : zip_equal(C.Words, getShares(C))) {
    Outcomes[W.OutcomeId].Hits += Share;
    Long.Hits += W.Text.size() > perfecthash::MaxShortString ? Share : 0;
  }
  if (Plan.Hash.hasLongKeys()) {
    Cost.addGuard(Long, All - Long, Hashing.Latency);
    addCall(Cost, Long, Target);
  }

  if (Plan.Form != ChainForm::Membership)
    Cost.addTable(AllHits, Plan.Hash.numSlots() * EntryBytes);
  if (Plan.Form == ChainForm::Dispatch || !onlyPicksValues(C))
    Cost.addGuard(AllHits, AllMisses, Hashing.Latency);
  if (needsJump(C, Target))
    addSwitch(Cost, Outcomes, Hashing.Latency, Target);
}
