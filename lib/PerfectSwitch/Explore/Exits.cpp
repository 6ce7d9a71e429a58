//===- Exits.cpp - Where each key rejoins the old code --------------------===//

#include "Explore/Exits.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perfectswitch;

/// Bounds what is copied out of the search into each outcome.
static constexpr unsigned MaxCarriedTerms = 16;
/// And the run-time conditions that one value may be chosen by.
static constexpr unsigned MaxConditions = 2;

void Exits::findPlaces() {
  ArrayRef<Visit> Visits = M.Visits;
  DenseMap<const BasicBlock *, unsigned> VisitOf;
  for (auto [Id, V] : enumerate(Visits))
    VisitOf.try_emplace(V.Block, Id);
  InSearch.resize(Visits.size());
  std::vector<Place> Inside;
  for (unsigned Id = Visits.size(); Id-- != 0;) {
    const Visit &V = Visits[Id];
    bool GoesOn = any_of(V.Successors, [&](const BasicBlock *To) {
      return VisitOf.lookup(To) > Id && InSearch[VisitOf.lookup(To)];
    });
    InSearch[Id] = V.IsUseful || GoesOn;
    if (V.Resume && !GoesOn)
      (V.PassesOn ? Inside : Places).push_back({Id, V.Resume, V.Resuming});
    if (Id > (M.From.Toward ? 1 : 0))
      (InSearch[Id] || V.PassesOn ? Inside : Places)
          .push_back({Id, nullptr, V.Entry.Keys});
  }
  std::reverse(Places.begin(), Places.end());
  FirstInside = Places.size();
  append_range(Places, Inside);

  for (const Visit &V : Visits)
    for (BasicBlock *BB : V.Blocks) {
      bool IsFirst = BB == M.From.Root->getParent();
      if (BB->getParent() == M.From.Root->getFunction())
        for (Instruction &I : make_range(
                 IsFirst ? M.From.Root->getIterator() : BB->begin(), BB->end()))
          Live.track(I);
    }
}

bool Exits::canCarry(TermId Whole) {
  auto [Known, IsNew] = Carriable.try_emplace(Whole, false);
  if (!IsNew || Whole == Stuck)
    return Known->second;
  SmallSetVector<TermId, 8> Parts;
  Parts.insert(Whole);
  for (size_t Next = 0, Count = 0; Next != Parts.size(); ++Next) {
    const Term &T = M.W.Pool[Parts[Next]];
    if (M.W.FrozenLoads.contains(T.Id))
      return false;
    if (T.Kind == Term::Given || M.Before.findComputed(T.Id))
      continue;
    // Only one side of a choice may have been computed.
    if (++Count > MaxCarriedTerms ||
        is_contained({Term::Freeze, Term::Order, Term::Lanes}, T.Kind) ||
        (T.getCall() && !isa<IntrinsicInst>(T.Origin)) ||
        (T.Kind == Term::Select && !Safety.canSpeculate(T.Id)))
      return false;
    Parts.insert(T.Operands.begin(), T.Operands.end());
  }
  return Known->second = true;
}

/// \p D, which does not depend on the key, as a choice made at run time.
TermId Exits::toTerm(Diagram D, unsigned Depth) {
  if (isLeaf(D))
    return D;
  IsExact = false;
  Variable V = Sets.getVariable(D);
  TermId If = M.W.Key.getCondition(V);
  if (Depth == MaxConditions || If == Stuck)
    return Stuck;
  TermId Then = toTerm(Sets.fix(D, V, true), Depth + 1);
  TermId Else = toTerm(Sets.fix(D, V, false), Depth + 1);
  if (Then == Stuck || Else == Stuck)
    return Stuck;
  return M.W.Pool.get({Term::Select, M.W.Pool[Then].Ty, {If, Then, Else}});
}

/// For \p Keys, which are sure to come there. Stuck for those whose values
/// cannot be had.
Diagram Exits::getOutcomes(unsigned PlaceId, KeySet Keys) {
  Place &At = Places[PlaceId];
  const Visit &V = M.Visits[At.VisitId];
  if (!At.Live)
    At.Live = Live.getLiveAt(At.Before ? *At.Before->getParent() : *V.Block,
                             At.Before);
  SmallVector<Diagram> Values;
  if (!At.Before)
    append_range(Values, V.Entry.Phis);
  for (Instruction *I : *At.Live)
    Values.push_back(M.hasRun(*I) ? M.get(I) : Stuck);

  Diagram Result = Tuples.append(Sequences::Empty, PlaceId);
  for (Diagram Value : Values) {
    // The first step drops what only other keys have.
    Value = Sets.apply(Value, Keys, [](ArrayRef<TermId> T) { return T[0]; });
    Value =
        Sets.replace(Value, [&](Diagram D) { return toTerm(D); }, FirstUnknown);
    Result = Sets.apply({Result, Value}, Keys, [&](ArrayRef<Diagram> Leaves) {
      return Leaves[0] != Stuck && canCarry(Leaves[1])
                 ? Tuples.append(Leaves[0], Leaves[1])
                 : Stuck;
    });
  }
  return Result;
}

Exits::Exits(Machine &M) : M(M), Sets(M.W.Sets), Safety(M) {
  findPlaces();
  IsExact = true;
  KeySet Left = AllKeys;
  for (unsigned Id = 0; Id != Places.size() && Left != NoKeys; ++Id) {
    KeySet Passing = Sets.intersect(Places[Id].Keys, Left);
    KeySet Sure = Sets.forAll(Passing, FirstUnknown);
    IsExact &= Sure == Passing && Id < FirstInside;
    if (Sure == NoKeys || Sets.hasFailed())
      continue;
    Diagram Here = getOutcomes(Id, Sure);
    Sure = Sets.intersect(Sure, Sets.replace(Here, [](Diagram Leaf) {
      return Leaf == Stuck ? NoKeys : AllKeys;
    }));
    IsExact &= Sure == Passing;
    Map = Sets.choose(Sure, Here, Map);
    Left = Sets.subtract(Left, Sure);
  }
  IsExact &= Left == NoKeys;
}

Diagram Exits::getCommon(KeySet Keys) {
  SmallVector<Diagram> Leaves = Sets.getLeaves(Map, Keys);
  if (Leaves.size() == 1)
    return Leaves.front();
  IsExact = false;
  for (unsigned Id = 0; Id != Places.size() && !Sets.hasFailed(); ++Id) {
    if (!Sets.contains(Places[Id].Keys, Keys))
      continue;
    Leaves = Sets.getLeaves(getOutcomes(Id, Keys), Keys);
    if (Leaves.size() == 1 && Leaves.front() != Stuck)
      return Leaves.front();
  }
  return Sequences::Empty;
}

Edge Exits::makeEdge(Diagram Outcome, Drafter &Draft) {
  if (Outcome == Sequences::Empty)
    return {nullptr, M.From.Root->getParent(), M.From.Root};
  SmallVector<uint32_t> Items = Tuples.getItems(Outcome);
  const Place &At = Places[Items.front()];
  Edge E{nullptr, M.Visits[At.VisitId].Block, At.Before};
  E.Carried.assign(At.Live->begin(), At.Live->end());
  for (TermId T : drop_begin(Items))
    E.Values.push_back(Draft.get(T));
  return E;
}

unsigned Exits::countSkipped(Diagram Outcome) const {
  if (Outcome == Sequences::Empty)
    return 0;
  const Place &At = Places[Tuples.getItems(Outcome).front()];
  return At.VisitId + (At.Before != nullptr);
}
