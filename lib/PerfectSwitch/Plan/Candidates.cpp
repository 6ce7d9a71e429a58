//===- Candidates.cpp - The plans worth pricing ---------------------------===//

#include "Plan/Candidates.h"
#include "PerfectHash/IntervalTrie.h"
#include "Plan/Legality.h"
#include "Plan/Lowering.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace perfectswitch;

/// Hashing a range this long takes kilobytes to save one branch.
static constexpr size_t LongRangeKeys = 256;
/// A case with this part of a profile is predicted too well to look up.
static constexpr double DominantCaseShare = 0.9;
/// A wider gap ends a dense block.
static constexpr uint64_t MaxGapInBlock = 8;
static constexpr size_t MinBlockKeys = 16;
/// Up to this many keys for each run of them, hashing them all is worth
/// pricing.
static constexpr size_t MaxKeysPerRun = 8;
/// And from this many on, a trie of the runs is.
static constexpr size_t MinKeysPerRun = 2;

namespace {
/// Some of the cases, with the misses that arrive where they are looked up.
struct Subset {
  ArrayRef<Case> Cases;
  Traffic Misses;
};

class Enumerator {
public:
  Enumerator(const SwitchModel &Model, const Price &Start,
             const PlanContext &Context, function_ref<bool(Plan)> Consider)
      : Model(Model), Context(Context), Start(Start), Consider(Consider) {}
  const Refusal *run();

private:
  std::vector<Case> setAsideTestedFirst();
  Subset takeSubset(ArrayRef<Case> Cases) const;
  perfecthash::SearchOptions getSearchOptions() const {
    return Context.Target.getSearchOptions(Context.Opts,
                                           Context.G != Goal::Speed);
  }
  std::optional<PlanNode> getBestLeaf(Subset Keys, const Finder &Hash) const;
  std::optional<PlanNode> getBestLeaf(Subset Keys,
                                      const perfecthash::Function &Hash) const {
    return getBestLeaf(Keys, findPoints(Keys.Cases, Hash));
  }
  const Refusal *offerStrings();
  void offerIntervals(ArrayRef<Case> Runs);
  const Refusal *offerPoints();
  ArrayRef<perfecthash::Function>
  search(ArrayRef<Case> Cases, std::optional<perfecthash::Method> Only) const;
  bool offerLeaves(Subset Keys, function_ref<PlanNode(PlanNode)> Wrap);
  std::optional<PlanNode>
  planPieces(ArrayRef<Case> Cases,
             const std::vector<perfecthash::Piece> &Pieces) const;
  void offerWithDenseBlock(ArrayRef<Case> Cases);
  void addNode(const PlanNode &Node, Price &Cost,
               SmallSetVector<StringRef, 2> &Methods) const;
  bool offer(PlanNode Root);

  const SwitchModel &Model;
  const PlanContext &Context;
  Price Start;
  function_ref<bool(Plan)> Consider;
  std::vector<Case> TestedFirst;
  /// Scales the misses beside the looked-up cases so that they add up to all.
  double MissScale = 0;
  const Refusal *NoSelector = nullptr;
  bool HasOffered = false;
};
} // namespace

static std::vector<uint64_t> getKeys(ArrayRef<Case> Cases) {
  auto Keys = map_range(Cases, [](const Case &C) { return C.Key; });
  return {Keys.begin(), Keys.end()};
}

static Traffic getFlow(ArrayRef<Case> Cases) {
  Traffic Flow;
  for (const Case &C : Cases)
    Flow += C.Flow;
  return Flow;
}

/// Why a plan for \p Model may not end in a switch of its own, if it may not.
static const Refusal *checkSelector(const SwitchModel &Model,
                                    const PlanContext &Context) {
  if (!Context.Target.AllowsJumpTables)
    return &refusal::NoIndirectJumps;
  size_t NumAddresses =
      count_if(Model.Actions, [](const Action &A) { return A.PassesAddress; });
  if (wouldGainRelocations(*Model.Source->Root->getModule(), NumAddresses,
                           Context.Target, Context.Opts))
    return &refusal::NeedsRelocations;
  return nullptr;
}

/// The length of the longest prefix whose neighbours all satisfy \p Continues.
template <class Predicate>
static size_t getRunLength(ArrayRef<Case> Cases, Predicate Continues) {
  size_t Length = 1;
  while (Length != Cases.size() && Continues(Cases[Length - 1], Cases[Length]))
    ++Length;
  return Length;
}

static bool continuesRun(const Case &A, const Case &B) {
  return A.Key + A.Extent + 1 == B.Key && A.Outcome == B.Outcome;
}

/// Returns the cases that remain, each of one key.
std::vector<Case> Enumerator::setAsideTestedFirst() {
  const Workload &Load = Model.Source->Load;
  bool MayTest = !Context.Opts.Minimal;
  bool FollowsProfile = Load.ProfileCount > 0 && Context.G == Goal::Speed;
  std::vector<Case> Remaining;
  for (ArrayRef<Case> Rest = Model.Cases; !Rest.empty();) {
    size_t Length = getRunLength(Rest, continuesRun);
    for (const Case &C : Rest.take_front(Length)) {
      bool IsDominant =
          FollowsProfile &&
          C.Flow.Hits * (1 - Load.MissRate.value_or(0)) >= DominantCaseShare;
      if (C.Extent >= LongRangeKeys ||
          (MayTest && (Length >= LongRangeKeys || IsDominant))) {
        TestedFirst.push_back(C);
        continue;
      }
      auto Count = static_cast<double>(C.Extent + 1);
      for (uint64_t Offset = 0; Offset <= C.Extent; ++Offset)
        Remaining.push_back({C.Key + Offset,
                             C.Outcome,
                             {C.Flow.Hits / Count, C.Flow.Misses / Count}});
    }
    Rest = Rest.drop_front(Length);
  }
  if (TestedFirst.empty())
    return Remaining;

  std::vector<CaseRange> Ranges;
  Traffic Left{1, Model.DefaultOutcome ? 1.0 : 0.0};
  for (const Case &C : TestedFirst) {
    int64_t Key = getLoweredKey(C.Key, *Model.Source);
    if (!C.Extent) {
      Ranges.push_back({Key, Key, C.Outcome, {C.Flow.Hits, 0}});
      continue;
    }
    Left = Left - Traffic{C.Flow.Hits, 0};
    Start.addBranch({C.Flow.Hits, 0}, Left, 0);
    Start.addCode(2 * getTestBytes(Key, Context.Target));
  }
  if (Ranges.empty())
    return Remaining;
  Lowering First{joinRanges(std::move(Ranges)),
                 true,
                 {getFlow(Remaining).Hits, Model.DefaultOutcome ? 1.0 : 0.0}};
  First.addTo(Start, Load, Context.Target, Context.G);
  return Remaining;
}

Subset Enumerator::takeSubset(ArrayRef<Case> Cases) const {
  return {Cases, {0, getFlow(Cases).Misses * MissScale}};
}

std::optional<PlanNode> Enumerator::getBestLeaf(Subset Keys,
                                                const Finder &Hash) const {
  std::optional<Lookup> Best;
  double BestScore = 0;
  for (Steering By : {Steering::Slot, Steering::Action, Steering::Outcome}) {
    for (bool PacksBits : {false, true}) {
      std::optional<Lookup> L =
          buildLookup(Model, Keys.Cases, Keys.Misses, Hash, {By, PacksBits},
                      Context.Target);
      if (!L)
        break;
      if (L->Choices.size() > 1 && NoSelector)
        break;
      // With few exits the back end would test ranges of slots one by one.
      if (By == Steering::Slot &&
          L->Exits.size() <= MaxBitTestDestinations + 1 &&
          !Context.Opts.Minimal)
        break;
      Price Cost = Start;
      L->addTo(Cost, Model, Context.Target, Context.G);
      // `minimal` promises a jump table with an entry for each key.
      if (By == Steering::Slot && Context.Opts.Minimal &&
          getForm(Model) == Form::Dispatch)
        return PlanNode{std::make_shared<Lookup>(std::move(*L)), 0, 0, {}};
      if (!Best || Cost.score(Context.G) < BestScore) {
        Best = std::move(L);
        BestScore = Cost.score(Context.G);
      }
      if (By == Steering::Slot || Context.G == Goal::Speed)
        break;
    }
  }
  if (!Best)
    return std::nullopt;
  return PlanNode{std::make_shared<Lookup>(std::move(*Best)), 0, 0, {}};
}

ArrayRef<perfecthash::Function>
Enumerator::search(ArrayRef<Case> Cases,
                   std::optional<perfecthash::Method> Only) const {
  perfecthash::SearchOptions Search = getSearchOptions();
  Search.Only = Only;
  Search.NeedsSlots = !haveOneOutcome(Cases);
  return Context.Searches.getFunctions(getKeys(Cases), Model.Source->Width,
                                       Search);
}

/// Returns false if it stopped because the rest are too slow.
bool Enumerator::offerLeaves(Subset Keys,
                             function_ref<PlanNode(PlanNode)> Wrap) {
  // The quickest functions come first, but a direct table can lose to a hash by
  // the misses that it lets through.
  bool IsPromising = false;
  for (const perfecthash::Function &Hash :
       search(Keys.Cases, Context.Opts.Method)) {
    std::optional<PlanNode> Leaf = getBestLeaf(Keys, Hash);
    if (!Leaf)
      continue;
    IsPromising |= offer(Wrap(std::move(*Leaf)));
    if (!IsPromising && !Hash.hitsEmptySlots())
      return false;
  }
  return true;
}

std::optional<PlanNode>
Enumerator::planPieces(ArrayRef<Case> Cases,
                       const std::vector<perfecthash::Piece> &Pieces) const {
  ArrayRef<Case> Rest = Cases;
  return perfecthash::joinPieces(
      Pieces,
      [&](const perfecthash::Piece &P) {
        ArrayRef<Case> Own = Rest.take_while([&](const Case &C) {
          return &perfecthash::pieceOf(Pieces, C.Key) == &P;
        });
        Rest = Rest.drop_front(Own.size());
        return getBestLeaf(takeSubset(Own), P.Hash);
      },
      [](uint64_t Pivot, auto FindBelow,
         auto FindAbove) -> std::optional<PlanNode> {
        std::optional<PlanNode> Below = FindBelow();
        std::optional<PlanNode> Above = FindAbove();
        if (!Below || !Above)
          return std::nullopt;
        return PlanNode{
            nullptr, 0, Pivot - 1, {std::move(*Below), std::move(*Above)}};
      });
}

/// A block that holds most of the keys needs no stored keys if it has a direct
/// table of its own.
void Enumerator::offerWithDenseBlock(ArrayRef<Case> Cases) {
  ArrayRef<Case> Block;
  for (ArrayRef<Case> Rest = Cases; !Rest.empty();) {
    size_t Length = getRunLength(Rest, [](const Case &A, const Case &B) {
      return B.Key - A.Key <= MaxGapInBlock;
    });
    if (Length > Block.size())
      Block = Rest.take_front(Length);
    Rest = Rest.drop_front(Length);
  }
  if (Block.size() < std::max(MinBlockKeys, Cases.size() / 2) ||
      Block.size() == Cases.size())
    return;

  std::vector<Case> Outliers(Cases.begin(), Block.begin());
  Outliers.insert(Outliers.end(), Block.end(), Cases.end());
  ArrayRef<perfecthash::Function> Tables =
      search(Block, perfecthash::Method::Reversible);
  if (std::optional<PlanNode> Direct =
          Tables.empty() ? std::nullopt
                         : getBestLeaf(takeSubset(Block), Tables.front()))
    offerLeaves(takeSubset(Outliers), [&](PlanNode Hashed) {
      return PlanNode{nullptr,
                      Block.front().Key,
                      Block.back().Key,
                      {*Direct, std::move(Hashed)}};
    });
}

void Enumerator::addNode(const PlanNode &Node, Price &Cost,
                         SmallSetVector<StringRef, 2> &Methods) const {
  if (Node.Leaf) {
    Node.Leaf->addTo(Cost, Model, Context.Target, Context.G);
    Methods.insert(getName(Node.Leaf->Method));
    return;
  }
  Cost.addBranch(Node.Children[0].getFlow(), Node.Children[1].getFlow(), 0);
  Cost.addCode(getTestBytes(static_cast<int64_t>(Node.High), Context.Target));
  for (const PlanNode &Child : Node.Children)
    addNode(Child, Cost, Methods);
}

bool Enumerator::offer(PlanNode Root) {
  Price Cost = Start;
  SmallSetVector<StringRef, 2> Methods;
  addNode(Root, Cost, Methods);
  HasOffered = true;
  return Consider({&Model,
                   TestedFirst,
                   std::move(Root),
                   {join(Methods, " and "), getName(getForm(Model)), Cost}});
}

const Refusal *Enumerator::offerStrings() {
  const StringKey &Key = *Model.Source->String;
  Subset All{Model.Cases, {0, 1}};
  Measuring Measure(Key, Context.Target);
  SmallVector<Finder, 4> Finders;
  for (bool LeavesEarly : {false, true}) {
    if (LeavesEarly ? Key.End != StringKey::Ending::Sized ||
                          Key.ReadableLengths == UINT64_MAX
                    : Key.HasGuardedPointer)
      continue;
    if (Key.MatchesPrefixes) {
      if (auto *F = Context.Searches.getPrefixFunction(Key, getSearchOptions()))
        Finders.push_back(
            findPrefixes(All.Cases, Key, Measure, *F, LeavesEarly));
      continue;
    }
    for (const auto &F : Context.Searches.getWordFunctions(
             Key, Measure.CountsNul, getSearchOptions()))
      Finders.push_back(findWords(All.Cases, Key, Measure, F, LeavesEarly));
  }
  if (Finders.empty())
    return &refusal::NoFunctionFound;
  if (Finders.front().String.Long && !Context.Target.CanCallMemcmp)
    return &refusal::NoLibraryCall;
  for (const Finder &Hash : Finders)
    if (std::optional<PlanNode> Leaf = getBestLeaf(All, Hash))
      offer(std::move(*Leaf));
  return HasOffered ? nullptr : NoSelector;
}

void Enumerator::offerIntervals(ArrayRef<Case> Runs) {
  std::vector<uint32_t> Slots = numberOutcomes(Runs);
  std::vector<perfecthash::Interval> Intervals;
  for (auto [C, Slot] : zip_equal(Runs, Slots))
    Intervals.push_back({C.Key, C.Key + C.Extent, Slot});
  unsigned Width = Model.Source->Width;
  for (const auto &Trie : perfecthash::IntervalTrie::search(Intervals, Width))
    if (std::optional<PlanNode> Leaf =
            getBestLeaf({Runs, {0, Model.DefaultOutcome ? 1.0 : 0.0}},
                        findIntervals(Slots, Width, Trie)))
      offer(std::move(*Leaf));
}

const Refusal *Enumerator::run() {
  NoSelector = checkSelector(Model, Context);
  if (NoSelector && getForm(Model) == Form::Dispatch)
    return NoSelector;
  if (Model.Cases.empty())
    return &refusal::Trivial;
  if (Model.Source->String)
    return offerStrings();

  std::vector<Case> Runs;
  size_t NumShortKeys = 0, NumLong = 0;
  for (const Case &C : Model.Cases) {
    if (Runs.empty() || !continuesRun(Runs.back(), C)) {
      Runs.push_back(C);
    } else {
      Runs.back().Extent += C.Extent + 1;
      Runs.back().Flow += C.Flow;
    }
    (C.Extent < LongRangeKeys ? NumShortKeys += C.Extent : NumLong) += 1;
  }
  bool MayUseTrie = Context.Opts.Method.value_or(perfecthash::Method::Trie) ==
                        perfecthash::Method::Trie &&
                    !Context.Opts.Minimal && Runs.size() > 1;
  if (MayUseTrie && (NumLong || NumShortKeys >= MinKeysPerRun * Runs.size()) &&
      (!Context.Opts.Method || !Model.Source->getSwitch()))
    offerIntervals(Runs);
  if (NumShortKeys > MaxCases ||
      (std::exchange(HasOffered, false) && !Model.Source->getSwitch() &&
       NumShortKeys + MaxKeysPerRun * NumLong * NumLong >
           MaxKeysPerRun * Runs.size()))
    return &refusal::TooManyCases;
  return offerPoints();
}

const Refusal *Enumerator::offerPoints() {
  std::vector<Case> Cases = setAsideTestedFirst();
  if (Cases.empty())
    return &refusal::Trivial;
  if (double Beside = getFlow(Cases).Misses; Beside > 0)
    MissScale = 1 / Beside;

  if (!offerLeaves(takeSubset(Cases), [](PlanNode Leaf) { return Leaf; }))
    return nullptr;
  if (!Context.Opts.Method && !Context.Opts.Minimal && HasOffered)
    offerWithDenseBlock(Cases);
  if (HasOffered)
    return nullptr;

  auto Pieces = perfecthash::partition(getKeys(Cases), Model.Source->Width,
                                       getSearchOptions());
  if (!Pieces)
    return &refusal::MethodUnavailable;
  std::optional<PlanNode> Root = planPieces(Cases, *Pieces);
  if (!Root)
    return NoSelector;
  offer(std::move(*Root));
  return nullptr;
}

const Refusal *
perfectswitch::enumeratePlans(const SwitchModel &Model, const Price &Start,
                              const PlanContext &Context,
                              function_ref<bool(Plan)> Consider) {
  return Enumerator(Model, Start, Context, Consider).run();
}
