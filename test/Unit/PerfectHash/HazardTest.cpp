//===- HazardTest.cpp - Inputs that have broken other generators ----------===//

#include "KeySets.h"
#include "PerfectHash/KeyIndex.h"
#include <gtest/gtest.h>

using namespace perfecthash;
using namespace perfecthash::test;

namespace {

void expectExact(const Keys &Set, const SearchOptions &Options) {
  Result<KeyIndex> Index = KeyIndex::build(Set, Options);
  ASSERT_TRUE(Index) << Index.error().Message;
  std::vector<bool> Taken(Index->numSlots());
  for (size_t Position = 0; Position != Set.size(); ++Position) {
    ASSERT_EQ(Index->find(Set[Position]), int32_t(Position));
    ASSERT_FALSE(Taken.at(Index->slotOf(Set[Position])));
    Taken[Index->slotOf(Set[Position])] = true;
  }
  Keys Sample(Set.begin(), Set.begin() + std::min<size_t>(Set.size(), 300));
  for (uint64_t Query : queriesFor(Sample, 64)) {
    int32_t Position = Index->find(Query);
    ASSERT_TRUE(Position == -1 || Set.at(Position) == Query) << Query;
  }
  EXPECT_TRUE(!Options.Minimal || Index->numSlots() == Set.size());
}

/// Each way to ask for a function.
std::vector<SearchOptions> allOptions() {
  std::vector<SearchOptions> All(2);
  All[1].PreferSize = true;
  for (Method M : AllMethods)
    All.push_back({M});
  for (size_t I = 0, Count = All.size(); I != Count; ++I) {
    All[I].VectorBits = 256;
    All.push_back(All[I]);
    All.back().Minimal = true;
  }
  return All;
}

void expectExactEveryWay(const Keys &Set) {
  for (const SearchOptions &Options : allOptions()) {
    SCOPED_TRACE(testing::Message()
                 << Set.size() << " keys, "
                 << (Options.Only ? getName(*Options.Only) : "any method")
                 << (Options.Minimal ? ", minimal" : ""));
    expectExact(Set, Options);
  }
}

TEST(Hazard, EmptySet) { expectExactEveryWay({}); }

TEST(Hazard, SmallRegularSets) {
  for (size_t Count = 1; Count != 20; ++Count)
    for (uint64_t Stride : {1, 2, 10, 256})
      expectExactEveryWay(progression(Count, 0, Stride));
}

TEST(Hazard, MultiplesOfAHundred) {
  expectExactEveryWay(progression(1000, 0, 100));
}

TEST(Hazard, KeysThatDifferOnlyInTheirTopBits) {
  expectExactEveryWay(progression(256, 7, uint64_t(1) << 56));
  expectExactEveryWay(progression(1000, 0, uint64_t(1) << 54));
}

TEST(Hazard, SingleBits) {
  Keys Set;
  for (unsigned Bit = 0; Bit != 64; ++Bit)
    Set.push_back(uint64_t(1) << Bit);
  expectExactEveryWay(Set);
}

TEST(Hazard, RegularSetsNeedNoSplitting) {
  for (uint64_t Stride :
       {uint64_t(1), uint64_t(100), uint64_t(1) << 32, uint64_t(1) << 49})
    for (size_t Count : {100, 1024, 20000})
      for (Method M :
           {Method::Jenkins, Method::JenkinsStable, Method::Chm, Method::Trie})
        EXPECT_EQ(partition(progression(Count, 0, Stride), 64, {M})->size(), 1u)
            << getName(M) << ", " << Count << " keys, stride " << Stride;
}

TEST(Hazard, EntryWidthsAtEachBoundary) {
  for (size_t Count : {127, 128, 129, 255, 256, 257})
    expectExactEveryWay(scattered(Count));
  for (size_t Count : {32768, 32769, 65535, 65536, 65537}) {
    Keys Set = scattered(Count);
    for (Method M :
         {Method::Jenkins, Method::JenkinsStable, Method::Chm, Method::Trie})
      expectExact(Set, {M, /*Minimal=*/true});
    expectExact(Set, {});
    expectExact(progression(Count, 5, 3), {});
  }
}

TEST(Hazard, WideQueriesAreNotTruncated) {
  for (const SearchOptions &Options : allOptions())
    for (unsigned Width : {8, 16, 32}) {
      Keys Set = scattered(20, Width);
      Result<KeyIndex> Index = KeyIndex::build(Set, Options);
      for (uint64_t Key : Set) {
        EXPECT_EQ(Index->find(Key | uint64_t(1) << Width), -1);
        EXPECT_EQ(Index->find(Key | ~lowMask(Width)), -1);
      }
    }
}

TEST(Hazard, ADuplicateNamesBothPlaces) {
  for (Keys Set : {scattered(10), scattered(5000), progression(5000, 0, 8)}) {
    Set[7] = Set[2];
    for (const SearchOptions &Options : allOptions()) {
      Result<KeyIndex> Index = KeyIndex::build(Set, Options);
      ASSERT_FALSE(Index);
      EXPECT_EQ(Index.error().Message, "duplicate key " +
                                           std::to_string(Set[2]) +
                                           " at positions 2 and 7");
    }
  }
  EXPECT_FALSE(KeyIndex::build(Keys(100000, 42)));
}

} // namespace
