//===- Planner.cpp - Whether and how to rewrite ---------------------------===//

#include "Plan/Planner.h"
#include "Plan/ArmCost.h"
#include "Plan/Lowering.h"
#include "Plan/SourceCost.h"
#include "llvm/IR/Instructions.h"
#include <bitset>

using namespace llvm;
using namespace perfectswitch;

/// From this percentage on, SimplifyCFG calls a switch dense.
static constexpr unsigned DensePercent = 40;
/// Fewer cases are a compare or two on any path.
static constexpr size_t MinCases = 4;
/// LLVM vectorizes loops around switches of fewer cases than this.
static constexpr size_t MinUnvectorizedCases = 16;

/// A plan must beat LLVM by more than the model's error.
static constexpr double MinSpeedup = 1.15;
/// One jump table or a small tree is so often on a hot, well-predicted path
/// that a plan must take most of its mispredictions away.
static constexpr double MinSpeedupOverSmallTree = 1.5;
/// Tests of bytes in line, and old code that still runs, are priced less well.
static constexpr double MinSpeedupOverRoughPrice = 1.8;
/// A table of ranges is written to be small, and its users put up with its
/// time. So this part of that time counts as work around the lookup.
static constexpr double ToleratedShare = 0.25;
static constexpr size_t MaxTellingFirstBytes = 2;
static constexpr size_t MaxSmallTreeClusters = 4;
static constexpr double MinShrinkage = 1.1;
/// No kind of input may be predicted to run slower than this.
static constexpr double SpeedFloor = 0.9;
/// A predicted chain needs only the word that it expects, and a hash reads them
/// all; but a chain that mispredicts loses several times what that saves.
static constexpr double StringSpeedFloor = 0.55;
/// A lookup that need not measure runs in parallel more than its price assumes.
static constexpr double SizedSpeedFloor = 0.4;
/// What the old code takes to turn away a length that no word has.
static constexpr double LengthTestInstructions = 8;

static Lowering getLowering(const Partition &Source) {
  std::vector<CaseRange> Ranges;
  for (const Label &L : Source.Labels) {
    int64_t Key = getLoweredKey(L.Low, Source);
    Ranges.push_back({Key, Key, L.Edge, {L.Flow.Hits, 0}, L.Flow.Misses});
  }
  return {joinRanges(std::move(Ranges)), Source.IsDefaultReachable, {}};
}

/// SimplifyCFG takes keys as signed at every width.
static uint64_t getSignedSpan(const Partition &Source) {
  auto Keys = map_range(Source.Labels, [&](const Label &L) {
    return SignExtend64(L.Low, Source.Width);
  });
  return getSpan(*min_element(Keys), *max_element(Keys));
}

/// Whether a dense switch has constants that LLVM will not put in a table.
static bool hasConstantsLeftOver(const SwitchModel &Model, uint64_t Span,
                                 const PlanContext &Context) {
  const Action *Sole = Model.getSoleAction();
  if (!Sole || !Sole->Code.onlyPicksValues())
    return any_of(Model.Actions,
                  [](const Action &A) { return !A.Columns.empty(); });
  // SimplifyCFG marks the holes in one register if the default is no constant.
  bool HasConstantDefault =
      !Model.DefaultOutcome ||
      (&Model.Actions[Model.Outcomes[*Model.DefaultOutcome].Action] == Sole &&
       none_of(Sole->Columns,
               [](const Column &C) { return C.HasOpaqueDefault; }));
  return !HasConstantDefault && Span > Context.Target.WordBits &&
         Span > Model.Source->Labels.size();
}

/// The refusals that need no search.
static const Refusal *screen(const SwitchModel &Model,
                             ArrayRef<Cluster> Clusters,
                             const PlanContext &Context) {
  size_t NumCases = Model.Source->Labels.size();
  bool AwaitsVectorizer = Context.Opts.PreLink && Context.MayBeVectorized &&
                          NumCases < MinUnvectorizedCases &&
                          !Model.Source->String;
  if (!Model.Source->getSwitch()) {
    if (Context.Opts.Force)
      return nullptr;
    if (NumCases < MinCases)
      return Model.Source->String ? &refusal::TooFewLiterals
                                  : &refusal::TooSmall;
    return AwaitsVectorizer ? &refusal::AwaitsVectorizer : nullptr;
  }
  uint64_t Span = getSignedSpan(*Model.Source);
  bool IsDense = NumCases * 100 >= Span * DensePercent;
  if (Context.Opts.Force)
    return IsDense && Clusters.size() == 1 ? &refusal::AlreadyDense : nullptr;
  if (NumCases < MinCases ||
      (Clusters.size() == 1 && Clusters.front().How != Cluster::JumpTable))
    return &refusal::TooSmall;
  if (IsDense && !hasConstantsLeftOver(Model, Span, Context))
    return Clusters.size() == 1 ? &refusal::AlreadyDense
                                : &refusal::DenseEnough;
  return AwaitsVectorizer ? &refusal::AwaitsVectorizer : nullptr;
}

/// Whether the old code of a search runs in line.
static bool makesNoCalls(const Partition &Source) {
  return none_of(Source.OldEffort,
                 [](const Effort &E) { return E.Cycles > 0; });
}

/// Whether most strings are turned away by one test of their first byte. The
/// tests after that one are a search of their own.
static bool rejectsAtOnce(const Partition &Source) {
  std::bitset<256> FirstBytes;
  if (!Source.String || Source.String->Length || !makesNoCalls(Source))
    return false;
  for (const std::string &Word : Source.String->Words)
    FirstBytes.set(uint8_t(Word[0]));
  return FirstBytes.count() <= MaxTellingFirstBytes;
}

static double getMargin(const Decision &D, const Partition &Source) {
  if (!Source.RemainingEffort.empty() ||
      (Source.String && !Source.String->Length && makesNoCalls(Source)))
    return MinSpeedupOverRoughPrice;
  return D.NumClusters && D.NumClusters <= MaxSmallTreeClusters
             ? MinSpeedupOverSmallTree
             : MinSpeedup;
}

static double getFloor(const Partition &Source) {
  if (!Source.String)
    return SpeedFloor;
  return Source.String->Length && !Source.Load.HasStrangers ? SizedSpeedFloor
                                                            : StringSpeedFloor;
}

static const Refusal *judge(const Price &Cost, const Decision &D, Goal G,
                            double Margin, double Floor) {
  const Price &Baseline = D.Baseline;
  if (G != Goal::Speed)
    return static_cast<double>(Cost.bytes()) * MinShrinkage <=
                   static_cast<double>(Baseline.bytes())
               ? nullptr
               : &refusal::NotSmaller;
  if (Cost.score(G) * Margin > Baseline.score(G) ||
      Cost.cycles() >= Baseline.cycles())
    return &refusal::NotFaster;
  return Cost.worstSpeedup(Baseline) < Floor ? &refusal::SlowerOnSomeInput
                                             : nullptr;
}

Decision perfectswitch::decide(const SwitchModel &Merged,
                               const SwitchModel &Plain,
                               const PlanContext &Context) {
  const Partition &Source = *Merged.Source;
  Price WithArms(Source.Load, Context.Target), WithMergedArms = WithArms;
  addArms(WithArms, Merged, /*AreMerged=*/false);
  addArms(WithMergedArms, Merged, /*AreMerged=*/true);

  Decision D{nullptr, std::nullopt, WithArms, 0, {}};
  Lowering Stock;
  std::vector<Cluster> Clusters;
  if (Source.getSwitch()) {
    Stock = getLowering(Source);
    Clusters = Stock.addTo(D.Baseline, Source.Load, Context.Target, Context.G);
  }
  addEfforts(D.Baseline, Source.OldEffort, Context.Target);
  D.Baseline.addCode(Source.OldBytes);
  D.Baseline.addForStrangers(LengthTestInstructions);
  for (Price *Start : {&WithArms, &WithMergedArms}) {
    addEfforts(*Start, Source.RemainingEffort, Context.Target);
    Start->addCode(Source.RemainingBytes);
  }
  D.NumClusters = Clusters.size();
  D.Why = screen(Merged, Clusters, Context);
  if (D.Why)
    return D;

  double Margin = getMargin(D, Source);
  bool HasRanges =
      any_of(Source.Labels, [](const Label &L) { return L.Low != L.High; });
  auto Beats = [&](Price New, Price Old) {
    for (Price *Cost : {&New, &Old})
      Cost->addCycles({1, 1},
                      HasRanges ? ToleratedShare * D.Baseline.cycles() : 0);
    return New.beats(Old, Context.G);
  };
  auto Consider = [&](Plan P) {
    const Price &Cost = D.Candidates.emplace_back(P.Summary).Cost;
    const Refusal *Why = judge(Cost, D, Context.G, Margin, getFloor(Source));
    // Real keys crowd into a few ranges, whose branches are then predicted.
    if (!Why && HasRanges && Context.G == Goal::Speed && !Source.Toward &&
        getForm(*P.Model) == Form::Dispatch)
      Why = &refusal::SlowerOnSomeInput;
    bool IsAsAcceptable = (Why == nullptr) == (D.Why == nullptr);
    if (!D.Best ||
        (IsAsAcceptable ? Beats(Cost, D.Best->Summary.Cost) : !Why)) {
      D.Best = std::move(P);
      D.Why = Why;
    }
    // Could a slower plan still be accepted, if it were smaller?
    return Context.Opts.Force || Context.G != Goal::Speed ||
           Cost.speedScoreAtNoSize() * Margin <= D.Baseline.score(Goal::Speed);
  };
  const Refusal *NoPlan =
      enumeratePlans(Merged, WithMergedArms, Context, Consider);
  // Merging may not pay where a jump remains.
  if (Merged.mergesArms() && Source.Kind != Partition::Source::Scan &&
      !Merged.Cases.empty() && !Merged.getSoleAction())
    enumeratePlans(Plain, WithArms, Context, Consider);

  if (!D.Best)
    D.Why = NoPlan;
  else if (Context.Opts.Force)
    D.Why = nullptr;
  else if (!D.Why && Context.G == Goal::Speed && rejectsAtOnce(Source))
    D.Why = &refusal::SlowerOnSomeInput;
  return D;
}
