//===- DiagramTest.cpp - Diagrams against truth tables --------------------===//

#include "Explore/Diagram.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "gtest/gtest.h"
#include <array>
#include <random>
#include <set>

using namespace llvm;
using namespace perfectswitch;

static constexpr unsigned NumVariables = 6;
static constexpr unsigned NumKeys = 1 << NumVariables;
static constexpr unsigned NumRounds = 400;

/// The leaf for each key.
using Table = std::array<Diagram, NumKeys>;

static bool hasBit(unsigned Key, Variable V) { return Key >> V & 1; }

static Table tabulate(function_ref<Diagram(unsigned)> GetLeaf) {
  Table Leaves;
  for (auto [Key, Leaf] : enumerate(Leaves))
    Leaf = GetLeaf(Key);
  return Leaves;
}

namespace {
/// The rounds of a test share one pool, so that it grows and its cache forgets.
class DiagramTest : public testing::Test {
protected:
  /// Equal functions are one diagram, so tests compare handles with this.
  Diagram build(function_ref<Diagram(unsigned)> GetLeaf, Variable V = 0,
                unsigned Key = 0) {
    if (V == NumVariables)
      return GetLeaf(Key);
    Diagram IfClear = build(GetLeaf, V + 1, Key);
    return Pool.getNode(V, IfClear, build(GetLeaf, V + 1, Key | 1U << V));
  }
  KeySet buildSet(function_ref<bool(unsigned)> Has) {
    return build([&](unsigned Key) { return Has(Key) ? AllKeys : NoKeys; });
  }

  Diagram at(Diagram D, unsigned Key) const {
    for (Variable V = 0; V != NumVariables; ++V)
      D = Pool.fix(D, V, hasBit(Key, V));
    return D;
  }
  bool has(KeySet Set, unsigned Key) const { return at(Set, Key) == AllKeys; }

  /// Depends on a random half of the variables, and may favour its first leaf.
  Table drawTable(uint32_t FirstLeaf, uint32_t NumLeaves) {
    unsigned Mask = Random() % 4 ? Random() : ~0U, Skew = 1 + Random() % 4;
    Table Leaves = tabulate([&](unsigned) {
      return makeLeaf(FirstLeaf + (Random() % Skew ? 0 : Random() % NumLeaves));
    });
    return tabulate([&](unsigned Key) { return Leaves[Key & Mask]; });
  }
  Diagram draw(uint32_t FirstLeaf, uint32_t NumLeaves) {
    Table Leaves = drawTable(FirstLeaf, NumLeaves);
    return build([&](unsigned Key) { return Leaves[Key]; });
  }
  KeySet drawSet() { return draw(0, 2); }
  Diagram drawValue() { return draw(NumReservedLeaves, 5); }

  std::mt19937 Random{1};
  Diagrams Pool;
};
} // namespace

TEST_F(DiagramTest, HoldsItsTable) {
  for (unsigned Round = 0; Round != NumRounds; ++Round) {
    Table Leaves = drawTable(0, 9);
    Diagram D = build([&](unsigned Key) { return Leaves[Key]; });
    ASSERT_EQ(tabulate([&](unsigned Key) { return at(D, Key); }), Leaves);

    std::vector<Variable> Support;
    for (Variable V = 0; V != NumVariables; ++V)
      if (tabulate([&](unsigned Key) { return Leaves[Key ^ 1U << V]; }) !=
          Leaves)
        Support.push_back(V);
    ASSERT_EQ(Pool.getSupport(D), Support);
  }
}

TEST_F(DiagramTest, CombinesSets) {
  for (unsigned Round = 0; Round != NumRounds; ++Round) {
    KeySet A = drawSet(), B = drawSet();
    ASSERT_EQ(Pool.intersect(A, B),
              buildSet([&](unsigned K) { return has(A, K) && has(B, K); }));
    ASSERT_EQ(Pool.unite(A, B),
              buildSet([&](unsigned K) { return has(A, K) || has(B, K); }));
    ASSERT_EQ(Pool.subtract(A, B),
              buildSet([&](unsigned K) { return has(A, K) && !has(B, K); }));
    ASSERT_EQ(Pool.invert(A), buildSet([&](unsigned K) { return !has(A, K); }));
    ASSERT_EQ(Pool.contains(A, B), Pool.unite(A, B) == A);

    Diagram Then = drawValue(), Else = drawValue();
    ASSERT_EQ(Pool.choose(A, Then, Else), build([&](unsigned K) {
                return at(has(A, K) ? Then : Else, K);
              }));
  }
}

TEST_F(DiagramTest, SeparatesDisjointSets) {
  for (unsigned Round = 0; Round != NumRounds; ++Round) {
    KeySet A = drawSet(), B = Pool.subtract(drawSet(), A);
    KeySet Between = Pool.separate(A, B);
    ASSERT_TRUE(Pool.contains(Between, A));
    ASSERT_EQ(Pool.intersect(Between, B), NoKeys);
  }
}

TEST_F(DiagramTest, Quantifies) {
  for (unsigned Round = 0; Round != NumRounds; ++Round) {
    KeySet Set = Pool.invert(drawSet());
    Variable First = Random() % (NumVariables + 1);
    ASSERT_EQ(Pool.forAll(Set, First), buildSet([&](unsigned Key) {
                for (unsigned K = Key % (1U << First); K < NumKeys;
                     K += 1U << First)
                  if (!has(Set, K))
                    return false;
                return true;
              }));
  }
}

TEST_F(DiagramTest, AppliesAFunctionToTheKeysThatMatter) {
  for (unsigned Round = 0; Round != NumRounds; ++Round) {
    SmallVector<Diagram> Operands(1 + Round % 3);
    for (Diagram &D : Operands)
      D = drawValue();
    // A result may itself depend on the key.
    std::array Results = {drawValue(), drawValue(), makeLeaf(20), makeLeaf(21)};
    auto Function = [&](ArrayRef<Diagram> Leaves) {
      uint32_t Sum = 0;
      for (Diagram Leaf : Leaves)
        Sum = 3 * Sum + getLeafNumber(Leaf);
      return Results[Sum % Results.size()];
    };
    KeySet Care = Round % 4 ? drawSet() : AllKeys;
    ASSERT_EQ(Pool.choose(Care, Pool.apply(Operands, Care, Function), Stuck),
              build([&](unsigned Key) {
                auto Leaves = map_to_vector(
                    Operands, [&](Diagram D) { return at(D, Key); });
                return has(Care, Key) ? at(Function(Leaves), Key) : Stuck;
              }));
  }
}

TEST_F(DiagramTest, ReplacesLeavesAndNodes) {
  for (unsigned Round = 0; Round != NumRounds; ++Round) {
    Diagram D = drawValue();
    std::array Results = {drawValue(), drawValue(), makeLeaf(20)};
    auto Function = [&](Diagram Part) { return Results[Part % 3]; };
    ASSERT_EQ(Pool.replace(D, Function),
              build([&](unsigned K) { return at(Function(at(D, K)), K); }));

    Variable First = Random() % NumVariables;
    ASSERT_EQ(Pool.replace(D, Function, First), build([&](unsigned Key) {
                Diagram Part = D;
                for (Variable V = 0; V != First; ++V)
                  Part = Pool.fix(Part, V, hasBit(Key, V));
                return at(Function(Part), Key);
              }));
  }
}

TEST_F(DiagramTest, ListsLeavesAndTheirKeys) {
  for (unsigned Round = 0; Round != NumRounds; ++Round) {
    Diagram D = drawValue();
    KeySet Set = drawSet();
    Diagram FirstLeaf = makeLeaf(NumReservedLeaves + Round % 3);
    std::set<Diagram> InSet, FromFirst;
    for (unsigned Key = 0; Key != NumKeys; ++Key) {
      if (has(Set, Key))
        InSet.insert(at(D, Key));
      if (at(D, Key) >= FirstLeaf)
        FromFirst.insert(at(D, Key));
    }
    SmallVector<Diagram> Leaves = Pool.getLeaves(D, Set);
    sort(Leaves);
    ASSERT_TRUE(equal(Leaves, InSet));

    Diagrams::Regions Expected;
    for (Diagram Leaf : FromFirst)
      Expected.emplace_back(
          Leaf, buildSet([&](unsigned Key) { return at(D, Key) == Leaf; }));
    ASSERT_TRUE(Pool.getRegions(D, FirstLeaf) == Expected);
  }
}

TEST_F(DiagramTest, CoversASetWithCubesThatAreAllNeeded) {
  for (unsigned Round = 0; Round != NumRounds; ++Round) {
    KeySet Set = drawSet();
    std::vector<Cube> Cubes =
        Pool.getCubes(Set, NumKeys).value_or(std::vector<Cube>());
    auto Cover = [&](const Cube *Without) {
      return buildSet([&](unsigned Key) {
        return any_of(Cubes, [&](const Cube &C) {
          return &C != Without && all_of(C.Bits, [&](auto Bit) {
            return hasBit(Key, Bit.first) == Bit.second;
          });
        });
      });
    };
    ASSERT_EQ(Cover(nullptr), Set);
    for (const Cube &C : Cubes)
      ASSERT_NE(Cover(&C), Set);
    ASSERT_TRUE(Cubes.empty() || !Pool.getCubes(Set, Cubes.size() - 1));
  }
}

TEST_F(DiagramTest, EvaluatesEverySetOnSamples) {
  std::vector<KeySet> Sets(NumRounds);
  for (KeySet &Set : Sets)
    Set = drawSet();
  std::vector<KeySample> Samples(NumKeys);
  for (auto [Key, Sample] : enumerate(Samples))
    for (Variable V = 0; V != NumVariables; ++V)
      if (hasBit(Key, V))
        Sample.push_back(V);
  std::vector<uint64_t> Members = Pool.evaluate(Samples);
  for (KeySet Set : Sets)
    for (unsigned Key = 0; Key != NumKeys && !isLeaf(Set); ++Key)
      ASSERT_EQ(bool(Members[Set] >> Key & 1), has(Set, Key));
}

TEST_F(DiagramTest, StaysFailedOnceOverItsLimit) {
  KeySet A = buildSet([](unsigned Key) { return Key % 3 == 0; });
  KeySet B = buildSet([](unsigned Key) { return Key % 5 == 0; });
  Pool.setLimit(Pool.getSteps() + 2);
  EXPECT_FALSE(Pool.hasFailed());
  EXPECT_EQ(Pool.apply({A, B}, AllKeys,
                       [](ArrayRef<Diagram> Leaves) { return Leaves[0]; }),
            Stuck);
  EXPECT_TRUE(Pool.hasFailed());
  Pool.setLimit(UINT64_MAX);
  EXPECT_TRUE(Pool.hasFailed());
}
