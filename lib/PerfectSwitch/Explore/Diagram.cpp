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

Diagrams::Diagrams() : Unique(InitialCells, NoKeys), Cache(InitialCells / 4) {}

void Diagrams::grow() {
  Unique.assign(4 * Unique.size(), NoKeys);
  size_t Mask = Unique.size() - 1;
  for (auto [Id, N] : enumerate(Nodes)) {
    size_t Cell = hashTriple(N.Children[0], N.Children[1], N.Tested) & Mask;
    while (!isLeaf(Unique[Cell]))
      Cell = (Cell + 1) & Mask;
    Unique[Cell] = Id;
  }
  if (Cache.size() < MaxCacheCells)
    Cache.assign(Unique.size() / 4, {});
}

Diagram Diagrams::getNode(Variable V, Diagram IfClear, Diagram IfSet) {
  if (IfClear == IfSet)
    return IfSet;
  size_t Mask = Unique.size() - 1;
  size_t Cell = hashTriple(IfClear, IfSet, V) & Mask;
  for (; !isLeaf(Unique[Cell]); Cell = (Cell + 1) & Mask) {
    const Node &N = Nodes[Unique[Cell]];
    if (N.Tested == V && N.Children[0] == IfClear && N.Children[1] == IfSet)
      return Unique[Cell];
  }
  Diagram New = Unique[Cell] = Nodes.size();
  Nodes.push_back({V, {IfClear, IfSet}});
  if (2 * Nodes.size() > Unique.size())
    grow();
  return New;
}

Diagrams::Computed &Diagrams::getCacheCell(Diagram If, Diagram Then,
                                           Diagram Else) {
  return Cache[hashTriple(If, Then, Else) & (Cache.size() - 1)];
}

Diagram Diagrams::choose(KeySet If, Diagram Then, Diagram Else) {
  if (If == AllKeys || Then == Else)
    return Then;
  if (isLeaf(If))
    return Else;
  if ((Then == AllKeys || Then == If) && (Else == NoKeys || Else == If))
    return If;
  if (++Steps > Limit)
    return NoKeys;

  Node Top = Nodes[If];
  Variable V = std::min(getVariable(Then), getVariable(Else));
  if (Top.Tested < V && isLeaf(Top.Children[0]) && isLeaf(Top.Children[1]))
    return Top.Children[1] == AllKeys ? getNode(Top.Tested, Else, Then)
                                      : getNode(Top.Tested, Then, Else);
  if (const Computed &C = getCacheCell(If, Then, Else); C.is(If, Then, Else))
    return C.Result;

  V = std::min(V, Top.Tested);
  Diagram IfClear =
      choose(fix(If, V, false), fix(Then, V, false), fix(Else, V, false));
  Diagram IfSet =
      choose(fix(If, V, true), fix(Then, V, true), fix(Else, V, true));
  Diagram Result = getNode(V, IfClear, IfSet);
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

  Diagram combine(Operands Values, KeySet Care);

  Diagrams &Pool;
  size_t Arity;
  LeafFunction Function;
  DenseMap<std::pair<uint64_t, uint64_t>, Diagram> Combined;
  std::vector<Diagram> Deferred;
};

Diagram Diagrams::Application::combine(Operands Values, KeySet Care) {
  if (Care == NoKeys || ++Pool.Steps > Pool.Limit)
    return Anything;
  Variable V = UINT32_MAX;
  for (Diagram D : Values)
    V = std::min(V, Pool.getVariable(D));
  if (V == UINT32_MAX)
    Care = AllKeys;
  while (Pool.getVariable(Care) < V)
    Care =
        Pool.unite(Pool.Nodes[Care].Children[0], Pool.Nodes[Care].Children[1]);

  std::pair Question(uint64_t(Values[0]) << 32 | Values[1],
                     uint64_t(Values[2]) << 32 | Care);
  if (auto Known = Combined.find(Question); Known != Combined.end())
    return Known->second;
  Diagram Result;
  if (V == UINT32_MAX) {
    Result = Function(ArrayRef(Values).take_front(Arity));
    if (!isLeaf(Result)) {
      Deferred.push_back(Result);
      Result = FirstPlaceholder + (Deferred.size() - 1);
    }
  } else {
    auto Side = [&](bool Value) {
      return combine({Pool.fix(Values[0], V, Value),
                      Pool.fix(Values[1], V, Value),
                      Pool.fix(Values[2], V, Value)},
                     Pool.fix(Care, V, Value));
    };
    Diagram IfClear = Side(false), IfSet = Side(true);
    Result = IfClear == Anything ? IfSet
             : IfSet == Anything ? IfClear
                                 : Pool.getNode(V, IfClear, IfSet);
  }
  return Combined[Question] = Result;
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
