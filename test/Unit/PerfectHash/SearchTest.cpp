//===- SearchTest.cpp - The shapes that each search finds -----------------===//

#include "KeySets.h"
#include "PerfectHash/KeyIndex.h"
#include "PerfectHash/Program.h"
#include <gtest/gtest.h>

using namespace perfecthash;
using namespace perfecthash::test;

namespace {

/// The formula of the first variant, which must exist.
template <class Type>
Type first(const Keys &Set, unsigned Width, Method M,
           const SearchOptions &Options = {}) {
  return std::get<Type>(searchVariants(Set, Width, M, Options).at(0).formula());
}

TEST(Method, NamesGoBothWays) {
  for (Method M : AllMethods)
    EXPECT_EQ(parseMethod(getName(M)), M);
  EXPECT_EQ(parseMethod("Jenkins"), std::nullopt);
  EXPECT_EQ(
      listMethods(),
      "reversible, simple, jenkins, jenkins-stable, chm, packed, bins, trie");
}

TEST(Partition, NamesTheCauseOfMisuse) {
  EXPECT_EQ(partition({1}, 0, {}).error().Message,
            "keys have 1 to 64 bits, not 0");
  EXPECT_EQ(partition({1}, 65, {}).error().Message,
            "keys have 1 to 64 bits, not 65");
  EXPECT_EQ(partition({1, 256}, 8, {}).error().Message,
            "key 256 at position 1 does not fit in 8 bits");
  EXPECT_EQ(partition({1, 2}, 8, {Method::Packed}).error().Message,
            "the method needs vector compares, which the target lacks");
}

TEST(Partition, SplitsOnlyWhenAllMethodsGiveUp) {
  Keys Set = scattered(1000);
  EXPECT_EQ(partition(Set, 64, {})->size(), 1u);
  EXPECT_GT(partition(Set, 64, {Method::Simple})->size(), 1u);
}

TEST(Partition, IsRepeatable) {
  Keys Set = scattered(3000);
  EXPECT_EQ(KeyIndex::build(Set)->toC("f"), KeyIndex::build(Set)->toC("f"));
}

TEST(Reversible, FindsAnyStride) {
  for (uint64_t Stride : {1, 3, 64, 100, 4097}) {
    auto F = first<Reversible>(progression(9, 12345, Stride), 32,
                               Method::Reversible);
    EXPECT_EQ(F.NumSlots, 9u);
    EXPECT_FALSE(F.HitsEmptySlots);
  }
}

TEST(Reversible, ChoosesItsBaseOnTheCircle) {
  for (uint64_t Base : {0, 100, 200})
    EXPECT_EQ(
        first<Reversible>(progression(200, Base, 1, 8), 8, Method::Reversible)
            .Base,
        Base);
  EXPECT_EQ(
      first<Reversible>({0xffffff9c, 0, 100}, 32, Method::Reversible).NumSlots,
      3u);
}

TEST(Reversible, OffersADirectTableBesideAStridedOne) {
  std::vector<Function> Found =
      searchVariants({0, 10, 40}, 32, Method::Reversible, {});
  ASSERT_EQ(Found.size(), 2u);
  EXPECT_EQ(Found[0].numSlots(), 5u);
  EXPECT_EQ(Found[1].numSlots(), 41u);
  EXPECT_TRUE(Found[0].hitsEmptySlots());
}

TEST(Simple, PrefersCheapFamilies) {
  using Family = Simple::Family;
  EXPECT_EQ(first<Simple>({16, 33, 66, 1027}, 32, Method::Simple).Kind,
            Family::Mask);
  EXPECT_EQ(first<Simple>({0, 256, 512, 769}, 32, Method::Simple).Kind,
            Family::Shift);
  SearchOptions Options;
  Options.HasFastPext = true;
  EXPECT_EQ(first<Simple>({0, 1, 256, 257}, 32, Method::Simple, Options).Kind,
            Family::Extract);
  EXPECT_EQ(first<Simple>({0, 1, 256, 257}, 32, Method::Simple).Kind,
            Family::Multiply);
}

TEST(Simple, RotatesWhereMultipliersFail) {
  // Two fields at opposite ends of the word, in all their combinations.
  Keys Set;
  for (uint64_t I = 0; I != 4096; ++I)
    Set.push_back(I % 64 << 26 | I / 64);
  auto F = first<Simple>(Set, 32, Method::Simple);
  EXPECT_EQ(F.Kind, Simple::Family::Rotate);
  EXPECT_EQ(F.NumSlots, 4096u);
}

TEST(Simple, SucceedsUpTo32Keys) {
  for (unsigned Seed = 0; Seed != 300; ++Seed)
    EXPECT_FALSE(
        searchVariants(anyShape(32, 64, Seed), 64, Method::Simple, {}).empty())
        << Seed;
}

TEST(Jenkins, HashesInTheNarrowestWord) {
  EXPECT_EQ(first<Jenkins>(scattered(50), 64, Method::Jenkins).Input.Width,
            32u);
  Keys HighOnly = progression(50, 0, uint64_t(3) << 32);
  EXPECT_EQ(first<Jenkins>(HighOnly, 64, Method::Jenkins).Input.Width, 64u);
}

TEST(Jenkins, OffersATableCutToSize) {
  std::vector<Function> Found =
      searchVariants(scattered(70), 64, Method::Jenkins, {});
  ASSERT_GE(Found.size(), 2u);
  EXPECT_EQ(Found.front().numSlots(), 128u);
  EXPECT_LT(Found.back().numSlots(), 80u);
}

TEST(JenkinsStable, NeedsUnderFourBitsAKey) {
  Keys Set = scattered(100000);
  SearchOptions Options;
  Options.PreferSize = true;
  for (bool Minimal : {false, true}) {
    Options.Minimal = Minimal;
    Result<KeyIndex> Index = KeyIndex::build(Set, Options);
    EXPECT_LE(8 * Index->slotTableBytes(), 4 * Set.size());
    EXPECT_LE(Index->numSlots(), Set.size() * 103 / 100);
  }
}

TEST(Chm, KeepsTheOrderOfTheKeys) {
  Keys Set = scattered(500);
  Function F = searchVariants(Set, 64, Method::Chm, {}).at(0);
  for (size_t Position = 0; Position != Set.size(); ++Position)
    EXPECT_EQ(F.slotOf(Set[Position]), Position);
}

TEST(Packed, UsesTheNarrowestLanes) {
  SearchOptions Options;
  Options.VectorBits = 128;
  EXPECT_EQ(
      first<Packed>(progression(16, -8, 1), 64, Method::Packed, Options).Lanes,
      16u);
  EXPECT_TRUE(
      searchVariants(scattered(5, 32), 32, Method::Packed, Options).empty());
}

TEST(Trie, TestsMembershipWithNoKeysAndNoCount) {
  Keys Set = {3, 5, 70, 71, 200, 333, 1400, 3999};
  SearchOptions Options;
  Options.NeedsSlots = false;
  Function F = searchVariants(Set, 32, Method::Trie, Options).at(0);
  Program P;
  for (unsigned Id : P.liveSteps({F.probe(P, P.input(32)).Hit}))
    EXPECT_NE(P.steps()[Id].Op, Opcode::Popcount);
  EXPECT_EQ(std::get<Trie>(F.formula()).Keys.size(), 0u);
  EXPECT_LT(F.tableBytes(), 4000u / 8 / 3);
}

TEST(KeyIndex, OutlivesTheIndexItWasCopiedFrom) {
  Keys Set = scattered(1000);
  KeyIndex Copy = *KeyIndex::build(Set);
  EXPECT_EQ(Copy.find(Set[999]), 999);
}

TEST(Pieces, CountSlotsAndPositionsAcrossTheSet) {
  std::vector<uint64_t> Set;
  for (uint64_t Key = 1; Set.size() != 3000; Key = Key * 48271 % 2147483647)
    Set.push_back(Key);
  std::vector<Piece> Pieces = *partition(Set, 32, {Method::Simple});
  ASSERT_GT(Pieces.size(), 2u);
  for (size_t Position = 0; Position != Set.size(); ++Position) {
    const Piece &P = pieceOf(Pieces, Set[Position]);
    ASSERT_EQ(P.Positions[P.Hash.slotOf(Set[Position])], Position);
  }

  uint32_t Seen = 0;
  joinPieces(
      Pieces,
      [&](const Piece &P) {
        EXPECT_EQ(P.FirstSlot, Seen);
        Seen += P.Hash.numSlots();
      },
      [&](uint64_t Pivot, auto Below, auto Above) {
        Below();
        EXPECT_EQ(pieceOf(Pieces, Pivot).FirstSlot, Seen);
        Above();
      });
  EXPECT_EQ(Seen, countSlots(Pieces));
}

} // namespace
