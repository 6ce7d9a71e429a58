//===- PropertyTest.cpp - What every function promises --------------------===//

#include "KeySets.h"
#include "PerfectHash/Evaluator.h"
#include "PerfectHash/Program.h"
#include "PerfectHash/Search.h"
#include <gtest/gtest.h>

using namespace perfecthash;
using namespace perfecthash::test;

namespace {

/// Checks the bounds that Evaluator only asserts, so release builds do too.
struct StrictEvaluator : Evaluator {
  Value load(const Table &T, Value Index, unsigned Width) {
    return check(Index.Bits < T.size()) ? Evaluator::load(T, Index, Width)
                                        : constant(0, Width);
  }
  Value compareAll(const Table &T, Value First, unsigned Lanes, Value Key) {
    return check(First.Bits + Lanes <= T.size())
               ? Evaluator::compareAll(T, First, Lanes, Key)
               : constant(0, 32);
  }
  Value lshr(Value A, Value By) {
    return check(By.Bits < A.Width) ? Evaluator::lshr(A, By) : A;
  }
  Value countTrailingZeros(Value A) {
    return check(A.Bits) ? Evaluator::countTrailingZeros(A) : A;
  }
  bool check(bool Holds) { return IsDefined &= Holds; }

  bool IsDefined = true;
};

void checkContract(const Function &F, const Keys &Set, bool NeedsSlots) {
  std::unordered_set<uint64_t> Members(Set.begin(), Set.end()), Slots;
  for (uint64_t Key : Set)
    Slots.insert(F.slotOf(Key));
  ASSERT_TRUE(!NeedsSlots || Slots.size() == Set.size());

  Program P;
  Program::Value Input = P.input(F.keyWidth());
  Probe<Program::Value> Recorded = F.probe(P, Input);
  std::vector<unsigned> Live = P.liveSteps({Recorded.Hit, Recorded.Index});
  std::vector<uint64_t> Bits(P.steps().size());

  for (uint64_t Query : queriesFor(Set, F.keyWidth())) {
    StrictEvaluator E;
    auto [Slot, Hit, Index] = F.probe(E, {Query, F.keyWidth()});
    ASSERT_TRUE(E.IsDefined) << Query;
    ASSERT_EQ(Index.Bits, Hit.Bits ? Slot.Bits : F.numSlots()) << Query;
    ASSERT_TRUE(!Hit.Bits || Slot.Bits < F.numSlots()) << Query;
    bool OnHole = F.hitsEmptySlots() && !Slots.count(Slot.Bits);
    ASSERT_EQ(Hit.Bits && !OnHole, Members.count(Query) != 0) << Query;

    Bits[Input.Id] = Query;
    P.run(Live, Bits);
    ASSERT_EQ(Bits[Recorded.Hit.Id], Hit.Bits) << Query;
    ASSERT_EQ(Bits[Recorded.Index.Id], Index.Bits) << Query;
  }
}

class EachMethod : public testing::TestWithParam<Method> {};

TEST_P(EachMethod, KeepsTheContractOnAnySet) {
  size_t NumChecked = 0;
  for (unsigned Seed = 0; Seed != 640; ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    std::mt19937_64 Rng(Seed);
    unsigned Width = Seed % 64 + 1;
    Keys Set = anyShape(Rng() % (2 << Rng() % 9) + 1, Width, Seed);
    SearchOptions Options;
    Options.Minimal = Rng() % 4 == 0;
    Options.NeedsSlots = Rng() % 4 != 0;
    Options.HasFastPext = Rng() % 2;
    Options.VectorBits = 128 << Rng() % 3;
    for (const Function &F : searchVariants(Set, Width, GetParam(), Options)) {
      ASSERT_EQ(F.method(), GetParam());
      ASSERT_TRUE(!Options.Minimal || F.numSlots() == Set.size());
      ASSERT_NO_FATAL_FAILURE(checkContract(F, Set, Options.NeedsSlots));
      ++NumChecked;
    }
  }
  EXPECT_GT(NumChecked, 200u);
}

TEST_P(EachMethod, PartitionsAnySet) {
  for (unsigned Seed = 0; Seed != 24; ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    Keys Set = anyShape(1 + Seed * Seed, 64, Seed);
    SearchOptions Options;
    Options.Only = GetParam();
    Options.Minimal = Seed % 2;
    Options.VectorBits = 128;
    Result<std::vector<Piece>> Pieces = partition(Set, 64, Options);
    ASSERT_TRUE(Pieces);

    std::sort(Set.begin(), Set.end());
    for (auto P = Pieces->rbegin(); P != Pieces->rend(); ++P) {
      auto First = std::lower_bound(Set.begin(), Set.end(), P->Start);
      ASSERT_NE(First, Set.end());
      ASSERT_EQ(P->Hash.method(), GetParam());
      ASSERT_NO_FATAL_FAILURE(checkContract(P->Hash, {First, Set.end()}, true));
      Set.erase(First, Set.end());
    }
    EXPECT_TRUE(Set.empty());
  }
}

INSTANTIATE_TEST_SUITE_P(, EachMethod, testing::ValuesIn(AllMethods),
                         [](const testing::TestParamInfo<Method> &Info) {
                           std::string Name = getName(Info.param);
                           std::replace(Name.begin(), Name.end(), '-', '_');
                           return Name;
                         });

} // namespace
