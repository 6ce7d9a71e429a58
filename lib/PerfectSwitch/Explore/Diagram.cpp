//===- Diagram.cpp - Functions of the key ---------------------------------===//

#include "Explore/Diagram.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include <array>

using namespace llvm;
using namespace perfectswitch;

static constexpr size_t InitialCells = 256;
/// A larger cache would itself miss the processor's.
static constexpr size_t MaxCacheCells = 1 << 15;

static size_t hashTriple(uint32_t A, uint32_t B, uint32_t C) {
  uint64_t Mixed = (uint64_t(A) << 32 | B) * 0x9e3779b97f4a7c15 + C;
  return ((Mixed ^ Mixed >> 29) * 0xbf58476d1ce4e5b9) >> 32;
}

/// Only forks multiply the work, so a chain is looked up just once a byte.
static bool isWorthCaching(Variable V, bool IsFork) {
  return IsFork || V % 8 == 0;
}

Diagrams::Diagrams() : Unique(InitialCells, NoKeys), Cache(InitialCells / 2) {}

/// The cell that has this node, or else an empty one for it.
Diagram &Diagrams::findCell(Variable V, Diagram IfClear, Diagram IfSet) {
  size_t Mask = Unique.size() - 1;
  size_t Cell = hashTriple(IfClear, IfSet, V) & Mask;
  while (!isLeaf(Unique[Cell]) && !Nodes[Unique[Cell]].is(V, IfClear, IfSet))
    Cell = (Cell + 1) & Mask;
  return Unique[Cell];
}

void Diagrams::grow() {
  std::vector<Diagram> Old(4 * Unique.size(), NoKeys);
  Unique.swap(Old);
  for (Diagram D : Old)
    if (!isLeaf(D))
      findCell(Nodes[D].Tested, Nodes[D].Children[0], Nodes[D].Children[1]) = D;
  if (Cache.size() < MaxCacheCells)
    Cache.assign(Unique.size() / 2, {});
}

Diagram Diagrams::getNode(Variable V, Diagram IfClear, Diagram IfSet) {
  if (IfClear == IfSet)
    return IfSet;
  // As signed numbers, leaves come before all nodes.
  Diagram Later = std::max<int32_t>(IfClear, IfSet);
  Diagram *Known = isLeaf(Later) ? nullptr : &Nodes[Later].FirstParent;
  if (!Known || (!isLeaf(*Known) && !Nodes[*Known].is(V, IfClear, IfSet))) {
    if (2 * NumIndexed > Unique.size())
      grow();
    Known = &findCell(V, IfClear, IfSet);
    NumIndexed += isLeaf(*Known);
  }
  if (!isLeaf(*Known))
    return *Known;
  *Known = Nodes.size();
  Nodes.push_back({V, {IfClear, IfSet}});
  return Nodes.size() - 1;
}

Diagrams::Computed &Diagrams::getCacheCell(Diagram If, Diagram Then,
                                           Diagram Else) {
  return Cache[hashTriple(If, Then, Else) & (Cache.size() - 1)];
}

Diagram Diagrams::chooseBySides(KeySet If, Diagram Then, Diagram Else) {
  if (++Steps > Limit)
    return NoKeys;
  Variable V =
      std::min({Nodes[If].Tested, getVariable(Then), getVariable(Else)});
  std::array<Diagram, 3> Clear = {fix(If, V, false), fix(Then, V, false),
                                  fix(Else, V, false)};
  std::array<Diagram, 3> Set = {fix(If, V, true), fix(Then, V, true),
                                fix(Else, V, true)};
  std::optional<Diagram> IfClear = chooseAtOnce(Clear[0], Clear[1], Clear[2]);
  std::optional<Diagram> IfSet = chooseAtOnce(Set[0], Set[1], Set[2]);
  if (IfClear && IfSet)
    return getNode(V, *IfClear, *IfSet);

  bool IsCached = isWorthCaching(V, /*IsFork=*/!IfClear && !IfSet);
  if (IsCached)
    if (const Computed &C = getCacheCell(If, Then, Else); C.is(If, Then, Else))
      return C.Result;
  if (!IfClear)
    IfClear = chooseBySides(Clear[0], Clear[1], Clear[2]);
  if (!IfSet)
    IfSet = chooseBySides(Set[0], Set[1], Set[2]);
  Diagram Result = getNode(V, *IfClear, *IfSet);
  if (IsCached)
    getCacheCell(If, Then, Else) = {If, Then, Else, Result};
  return Result;
}

KeySet Diagrams::separate(KeySet A, KeySet B) {
  if (A == NoKeys || B == AllKeys || ++Steps > Limit)
    return NoKeys;
  if (B == NoKeys || A == AllKeys)
    return AllKeys;
  if (const Computed &C = getCacheCell(NoKeys, A, B); C.is(NoKeys, A, B))
    return C.Result;
  Variable V = std::min(getVariable(A), getVariable(B));
  auto IsEmpty = [&](bool Value) {
    return fix(A, V, Value) == NoKeys && fix(B, V, Value) == NoKeys;
  };
  auto Side = [&](bool Value) {
    return separate(fix(A, V, Value), fix(B, V, Value));
  };
  KeySet Result = Side(IsEmpty(false));
  if (!IsEmpty(false) && !IsEmpty(true))
    Result = getNode(V, Result, Side(true));
  getCacheCell(NoKeys, A, B) = {NoKeys, A, B, Result};
  return Result;
}

KeySet Diagrams::forAll(KeySet Set, Variable First) {
  if (isLeaf(Set))
    return Set;
  if (getVariable(Set) >= First || ++Steps > Limit)
    return NoKeys;
  if (const Computed &C = getCacheCell(AllKeys, Set, First);
      C.is(AllKeys, Set, First))
    return C.Result;
  Node N = Nodes[Set];
  KeySet IfClear = forAll(N.Children[0], First);
  KeySet Result = getNode(N.Tested, IfClear, forAll(N.Children[1], First));
  getCacheCell(AllKeys, Set, First) = {AllKeys, Set, First, Result};
  return Result;
}

/// A leaf may turn into a diagram with earlier variables. Sinking those through
/// each node above would be quadratic in the depth, so such a leaf first gets a
/// placeholder, which is then replaced on its own set of keys.
class Diagrams::Application {
public:
  Application(Diagrams &Pool, size_t Arity, LeafFunction Function)
      : Pool(Pool), Arity(Arity), Function(Function) {}

  using Operands = std::array<Diagram, 3>;
  Diagram run(Operands Values, KeySet Care);

private:
  static constexpr Diagram FirstPlaceholder = makeLeaf(1U << 30);
  static constexpr Diagram Anything = FirstPlaceholder - 1;

  using Question = std::pair<uint64_t, uint64_t>;
  static Question getQuestion(Operands Values, KeySet Care) {
    return {Make_64(Values[0], Values[1]), Make_64(Values[2], Care)};
  }
  Diagram combine(Operands Values, KeySet Care);
  Diagram combineLeaves(Operands Leaves);

  Diagrams &Pool;
  size_t Arity;
  LeafFunction Function;
  SmallDenseMap<Question, Diagram, 32> Combined;
  /// The keys that leave a chain mostly come to the same leaves.
  Operands LastLeaves = {};
  Diagram LastResult = Anything;
  std::vector<Diagram> Deferred;
};

Diagram Diagrams::Application::combineLeaves(Operands Leaves) {
  if (Leaves == LastLeaves)
    return LastResult;
  auto [Known, IsNew] = Combined.try_emplace(getQuestion(Leaves, AllKeys));
  if (IsNew) {
    Known->second = Function(ArrayRef(Leaves).take_front(Arity));
    if (!isLeaf(Known->second)) {
      Deferred.push_back(Known->second);
      Known->second = FirstPlaceholder + (Deferred.size() - 1);
    }
  }
  LastLeaves = Leaves;
  return LastResult = Known->second;
}

Diagram Diagrams::Application::combine(Operands Values, KeySet Care) {
  if (Care == NoKeys || ++Pool.Steps > Pool.Limit)
    return Anything;
  if (all_of(Values, isLeaf))
    return combineLeaves(Values);
  Variable V = UINT32_MAX;
  for (Diagram D : Values)
    V = std::min(V, Pool.getVariable(D));
  while (Pool.getVariable(Care) < V)
    Care =
        Pool.unite(Pool.Nodes[Care].Children[0], Pool.Nodes[Care].Children[1]);

  Operands Clear, Set;
  for (size_t I = 0; I != Values.size(); ++I) {
    Clear[I] = Pool.fix(Values[I], V, false);
    Set[I] = Pool.fix(Values[I], V, true);
  }
  bool IsCached = isWorthCaching(V, /*IsFork=*/!all_of(Clear, isLeaf) &&
                                        !all_of(Set, isLeaf));
  if (IsCached)
    if (auto Known = Combined.find(getQuestion(Values, Care));
        Known != Combined.end())
      return Known->second;
  Diagram IfClear = combine(Clear, Pool.fix(Care, V, false));
  Diagram IfSet = combine(Set, Pool.fix(Care, V, true));
  Diagram Result = IfClear == Anything ? IfSet
                   : IfSet == Anything ? IfClear
                                       : Pool.getNode(V, IfClear, IfSet);
  if (IsCached)
    Combined[getQuestion(Values, Care)] = Result;
  return Result;
}

Diagram Diagrams::Application::run(Operands Values, KeySet Care) {
  Diagram Result = combine(Values, Care);
  if (!Deferred.empty())
    for (auto [Placeholder, Keys] : Pool.getRegions(Result, FirstPlaceholder))
      Result =
          Pool.choose(Keys, Deferred[Placeholder - FirstPlaceholder], Result);
  return Result == Anything || Pool.hasFailed() ? Stuck : Result;
}

Diagram Diagrams::apply(ArrayRef<Diagram> Operands, KeySet Care,
                        LeafFunction Function) {
  // A meaningless leaf may even be of the wrong type.
  if (hasFailed())
    return Stuck;
  if (all_of(Operands, isLeaf))
    return Function(Operands);
  Application::Operands Values = {NoKeys, NoKeys, NoKeys};
  copy(Operands, Values.begin());
  return Application(*this, Operands.size(), Function).run(Values, Care);
}

Diagram Diagrams::replace(Diagram D, function_ref<Diagram(Diagram)> Function,
                          Variable First) {
  DenseMap<Diagram, Diagram> Replaced;
  auto Visit = [&](auto &Self, Diagram At) -> Diagram {
    if (auto Known = Replaced.find(At); Known != Replaced.end())
      return Known->second;
    if (++Steps > Limit)
      return NoKeys;
    Diagram Result;
    if (getVariable(At) >= First) {
      Result = Function(At);
    } else {
      Node N = Nodes[At];
      Diagram IfClear = Self(Self, N.Children[0]);
      Diagram IfSet = Self(Self, N.Children[1]);
      Result = N.Tested < std::min(getVariable(IfClear), getVariable(IfSet))
                   ? getNode(N.Tested, IfClear, IfSet)
                   : choose(getBit(N.Tested), IfSet, IfClear);
    }
    return Replaced[At] = Result;
  };
  return isLeaf(D) && !hasFailed() ? Function(D) : Visit(Visit, D);
}

SmallVector<Diagram> Diagrams::getLeaves(Diagram D, KeySet Set) {
  SmallSetVector<Diagram, 4> Leaves;
  SmallDenseSet<std::pair<Diagram, KeySet>, 64> Seen;
  SmallVector<std::pair<Diagram, KeySet>> Pending = {{D, Set}};
  while (!Pending.empty() && ++Steps <= Limit) {
    auto [At, Keys] = Pending.pop_back_val();
    if (Keys == NoKeys)
      continue;
    if (isLeaf(At)) {
      Leaves.insert(At);
      continue;
    }
    Variable V = std::min(getVariable(At), getVariable(Keys));
    KeySet IfClear = fix(Keys, V, false), IfSet = fix(Keys, V, true);
    // Only a fork can make two ways to one place.
    if (IfClear != NoKeys && IfSet != NoKeys && !Seen.insert({At, Keys}).second)
      continue;
    Pending.emplace_back(fix(At, V, true), IfSet);
    Pending.emplace_back(fix(At, V, false), IfClear);
  }
  return SmallVector<Diagram>(Leaves.getArrayRef());
}

Diagrams::Regions Diagrams::findRegions(Diagram D, Diagram FirstLeaf,
                                        DenseMap<Diagram, Regions> &Found) {
  if (isLeaf(D) || hasFailed())
    return D >= FirstLeaf ? Regions{{D, AllKeys}} : Regions();
  if (auto Known = Found.find(D); Known != Found.end())
    return Known->second;
  Node N = Nodes[D];
  Regions Sides[2] = {findRegions(N.Children[0], FirstLeaf, Found),
                      findRegions(N.Children[1], FirstLeaf, Found)};
  ArrayRef Clear(Sides[0]), Set(Sides[1]);
  Regions Merged;
  while (!Clear.empty() || !Set.empty()) {
    Diagram Next = std::min(Clear.empty() ? UINT32_MAX : Clear.front().first,
                            Set.empty() ? UINT32_MAX : Set.front().first);
    auto Take = [&](auto &Side) {
      if (Side.empty() || Side.front().first != Next)
        return NoKeys;
      return std::exchange(Side, Side.drop_front()).front().second;
    };
    KeySet IfClear = Take(Clear);
    Merged.emplace_back(Next, getNode(N.Tested, IfClear, Take(Set)));
  }
  Steps += Merged.size();
  return Found[D] = std::move(Merged);
}

Diagrams::Regions Diagrams::getRegions(Diagram D, Diagram FirstLeaf) {
  DenseMap<Diagram, Regions> Found;
  return findRegions(D, FirstLeaf, Found);
}

std::vector<Variable> Diagrams::getSupport(Diagram D) const {
  if (isLeaf(D))
    return {};
  DenseSet<Variable> Variables;
  // A node is made after its children.
  std::vector<bool> IsReached(D + 1);
  IsReached[D] = true;
  for (size_t Id = D + 1; Id-- != 0;) {
    if (!IsReached[Id])
      continue;
    Variables.insert(Nodes[Id].Tested);
    for (Diagram Child : Nodes[Id].Children)
      if (!isLeaf(Child))
        IsReached[Child] = true;
  }
  std::vector<Variable> Sorted(Variables.begin(), Variables.end());
  sort(Sorted);
  return Sorted;
}

/// Minato and Morreale's irredundant cover of a set between two others.
KeySet Diagrams::cover(KeySet Lower, KeySet Upper, Cube &Path,
                       std::vector<Cube> &Cubes, size_t MaxCubes) {
  if (Lower == NoKeys || Cubes.size() > MaxCubes || hasFailed())
    return NoKeys;
  if (Upper == AllKeys) {
    Cubes.push_back(Path);
    return AllKeys;
  }
  Variable V = std::min(getVariable(Lower), getVariable(Upper));
  KeySet Covered[2], Left = NoKeys;
  for (bool Value : {false, true}) {
    Path.Bits.emplace_back(V, Value);
    Covered[Value] =
        cover(subtract(fix(Lower, V, Value), fix(Upper, V, !Value)),
              fix(Upper, V, Value), Path, Cubes, MaxCubes);
    Path.Bits.pop_back();
    Left = unite(Left, subtract(fix(Lower, V, Value), Covered[Value]));
  }
  KeySet Both =
      cover(Left, intersect(fix(Upper, V, false), fix(Upper, V, true)), Path,
            Cubes, MaxCubes);
  return unite(getNode(V, Covered[0], Covered[1]), Both);
}

std::optional<std::vector<Cube>> Diagrams::getCubes(KeySet Set,
                                                    size_t MaxCubes) {
  Cube Path;
  std::vector<Cube> Cubes;
  cover(Set, Set, Path, Cubes, MaxCubes);
  if (Cubes.size() > MaxCubes)
    return std::nullopt;
  return Cubes;
}

std::vector<uint64_t> Diagrams::evaluate(ArrayRef<KeySample> Samples) const {
  DenseMap<Variable, uint64_t> IsSet;
  for (auto [Number, Sample] : enumerate(Samples))
    for (Variable V : Sample)
      IsSet[V] |= uint64_t(1) << Number;
  std::vector<uint64_t> Members(Nodes.size());
  auto GetMembers = [&](Diagram D) {
    return isLeaf(D) ? -uint64_t(D == AllKeys) : Members[D];
  };
  for (auto [N, Mask] : zip_equal(Nodes, Members)) {
    uint64_t Set = IsSet.lookup(N.Tested);
    Mask =
        (Set & GetMembers(N.Children[1])) | (~Set & GetMembers(N.Children[0]));
  }
  return Members;
}
