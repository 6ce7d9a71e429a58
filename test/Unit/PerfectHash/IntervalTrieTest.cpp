//===- IntervalTrieTest.cpp - Intervals against a plain search ------------===//

#include "PerfectHash/IntervalTrie.h"
#include "KeySets.h"
#include "PerfectHash/Evaluator.h"
#include "PerfectHash/Program.h"
#include <gtest/gtest.h>

using namespace perfecthash;
using namespace perfecthash::test;

namespace {

using Intervals = std::vector<Interval>;

uint32_t valueOf(const Intervals &All, uint64_t Key) {
  auto It = std::partition_point(All.begin(), All.end(),
                                 [&](Interval I) { return I.High < Key; });
  return It != All.end() && It->Low <= Key ? It->Value : 0;
}

size_t countSteps(const IntervalTrie &T, unsigned Width, Opcode Op) {
  Program P;
  std::vector<unsigned> Live = P.liveSteps({T.probe(P, P.input(Width))});
  return std::count_if(Live.begin(), Live.end(),
                       [&](unsigned Id) { return P.steps()[Id].Op == Op; });
}

/// Checks every shape, evaluated and recorded, at and around every edge.
std::vector<IntervalTrie> check(const Intervals &All, unsigned Width) {
  std::vector<IntervalTrie> Tries = IntervalTrie::search(All, Width);
  EXPECT_GE(Tries.size(), 1u);
  EXPECT_LE(Tries.size(), 3u);
  Keys Edges;
  for (Interval I : All)
    Edges.insert(Edges.end(), {I.Low, I.High});
  Keys Queries = queriesFor(Edges, Width);
  for (const IntervalTrie &T : Tries) {
    EXPECT_LE(T.tableBytes(), 512 + 64 * All.size());
    Program P;
    Program::Value Input = P.input(Width);
    Program::Value Result = T.probe(P, Input);
    EXPECT_EQ(Result.Width, 32u);
    std::vector<unsigned> Live = P.liveSteps({Result});
    std::vector<uint64_t> Bits(P.steps().size());
    for (uint64_t Key : Queries) {
      Evaluator E;
      Bits[Input.Id] = Key;
      P.run(Live, Bits);
      uint32_t Expected = valueOf(All, Key);
      if (T.probe(E, {Key, Width}).Bits != Expected ||
          Bits[Result.Id] != Expected) {
        ADD_FAILURE() << "key " << Key << " in shape " << &T - Tries.data();
        break;
      }
    }
  }
  return Tries;
}

/// Cuts the keys at \p Edges. With \p NumValues of 0, each interval has its own
/// value.
Intervals cutAt(Keys Edges, unsigned Width, uint32_t NumValues, uint64_t Seed) {
  std::mt19937_64 Rng(Seed);
  std::sort(Edges.begin(), Edges.end());
  uint64_t GapStyle = Rng() % 3;
  Intervals All;
  for (size_t I = 0; I != Edges.size(); ++I) {
    bool IsLast = I + 1 == Edges.size();
    if (IsLast || GapStyle == 0 ? Rng() % 2 : GapStyle == 1 && I % 2)
      continue;
    uint32_t Value = 1 + (NumValues ? Rng() % NumValues : All.size());
    All.push_back(
        {Edges[I], IsLast ? lowMask(Width) : Edges[I + 1] - 1, Value});
  }
  return All;
}

/// Short intervals in a few crowded blocks, as in a class of characters.
Intervals likeUnicode(uint64_t Base = 0) {
  std::mt19937_64 Rng(1);
  Intervals All;
  for (uint64_t Key = Base + 65; All.size() != 600;) {
    uint64_t High = Key + Rng() % 20;
    All.push_back({Key, High, 1});
    Key = High + 2 + Rng() % (All.size() % 50 ? 8 : 30000);
  }
  return All;
}

TEST(IntervalTrie, AgreesWithAPlainSearch) {
  for (uint64_t Seed = 0; Seed != 1500; ++Seed) {
    SCOPED_TRACE(Seed);
    std::mt19937_64 Rng(Seed);
    unsigned Width = Seed % 3 ? 1 + Rng() % 64 : 8 << Rng() % 4;
    Keys Edges = anyShape(1 + Rng() % (Seed % 20 ? 40 : 700), Width, Seed);
    if (Seed % 5 == 0)
      for (uint64_t Edge : {uint64_t(0), (lowMask(Width) >> 1) + 1})
        if (!std::count(Edges.begin(), Edges.end(), Edge))
          Edges.push_back(Edge);
    constexpr uint32_t NumValues[] = {0, 1, 1, 3, 300};
    check(cutAt(Edges, Width, NumValues[Rng() % 5], Seed), Width);
  }
}

TEST(IntervalTrie, TakesTheExtremes) {
  for (unsigned Width : {1, 8, 32, 33, 64}) {
    uint64_t Max = lowMask(Width);
    for (const Intervals &All : std::vector<Intervals>{{},
                                                       {{0, Max, 7}},
                                                       {{0, 0, 1}},
                                                       {{Max, Max, 1}},
                                                       {{0, 0, 1}, {1, Max, 2}},
                                                       {{0, Max / 2, ~0u}}})
      check(All, Width);
  }
}

TEST(IntervalTrie, HasNoShapeForBadIntervals) {
  EXPECT_TRUE(IntervalTrie::search({{5, 4, 1}}, 8).empty());
  EXPECT_TRUE(IntervalTrie::search({{5, 256, 1}}, 8).empty());
  EXPECT_TRUE(IntervalTrie::search({{1, 5, 1}, {5, 9, 2}}, 8).empty());
  EXPECT_TRUE(IntervalTrie::search({}, 0).empty());
  EXPECT_TRUE(IntervalTrie::search({}, 65).empty());
}

TEST(IntervalTrie, IsSmallerThanBisectionWithThreeLoads) {
  Intervals All = likeUnicode();
  std::vector<IntervalTrie> Tries = check(All, 32);
  EXPECT_TRUE(std::any_of(Tries.begin(), Tries.end(), [&](const auto &T) {
    return countSteps(T, 32, Opcode::Load) <= 3 &&
           T.tableBytes() < 8 * All.size();
  }));
  for (size_t I = 1; I < Tries.size(); ++I)
    EXPECT_LT(Tries[I].tableBytes(), Tries[I - 1].tableBytes());
}

TEST(IntervalTrie, SubtractsABaseOnlyIfItPays) {
  EXPECT_EQ(countSteps(check(likeUnicode(), 64)[0], 64, Opcode::Sub), 0u);
  IntervalTrie Far = check(likeUnicode(uint64_t(1) << 50), 64)[0];
  EXPECT_EQ(countSteps(Far, 64, Opcode::Sub), 1u);
  EXPECT_LE(countSteps(Far, 64, Opcode::Load), 3u);
}

TEST(IntervalTrie, PaysNothingForAnIntervalThatReachesTheTop) {
  Intervals All = likeUnicode();
  size_t Bytes = check(All, 64)[0].tableBytes();
  All.back().High = lowMask(64);
  IntervalTrie Open = check(All, 64)[0];
  EXPECT_LE(Open.tableBytes(), Bytes + 64);
  EXPECT_EQ(countSteps(Open, 64, Opcode::Select), 1u);
}

TEST(IntervalTrie, BisectsAWideSparseSpanInAFewSteps) {
  Intervals All = cutAt(scattered(10000), 64, 0, 1);
  IntervalTrie T = check(All, 64)[0];
  EXPECT_LE(countSteps(T, 64, Opcode::Load), 7u);
}

} // namespace
