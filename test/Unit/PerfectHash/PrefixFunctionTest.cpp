//===- PrefixFunctionTest.cpp - Prefixes against a plain search -----------===//

#include "PerfectHash/PrefixFunction.h"
#include "PerfectHash/StringDigest.h"
#include "StrictString.h"
#include <algorithm>
#include <map>
#include <random>
#include <set>

using namespace perfecthash;
using namespace perfecthash::test;
using namespace std::string_literals;
using std::string;

namespace {

using Strings = std::vector<string>;
using Traits = PrefixFunction::Traits;

Result<PrefixFunction> build(const Strings &Keys, Traits Kind = {},
                             const SearchOptions &Options = {}) {
  return PrefixFunction::build({Keys.begin(), Keys.end()}, Options, Kind);
}

/// Each key cut short, changed in one byte, and continued.
Strings queriesNear(const Strings &Keys) {
  std::mt19937_64 Rng(1);
  Strings Queries = {"", string(40, '\0'), string(40, '\xff')};
  for (const string &Key : Keys) {
    string Longer = Key + Keys[Rng() % Keys.size()] + string(Rng() % 40, 'a');
    Queries.insert(Queries.end(), {Key, Key + '\0', Key + char(Rng()), Longer});
    for (size_t Place = 0; Place != Key.size(); ++Place) {
      Queries.push_back(Key.substr(0, Place));
      string &Changed = Queries.emplace_back(Rng() % 2 ? Key : Longer);
      Changed[Place] = char(Changed[Place] ^ (Rng() % 2 ? 32 : Rng()));
    }
  }
  return Queries;
}

void check(const PrefixFunction &F, const Strings &Keys, Traits Kind = {}) {
  std::map<string, uint32_t> SlotOf;
  std::set<uint32_t> Taken;
  size_t Shortest = MaxShortString, Longest = 0;
  for (size_t Position = 0; Position != Keys.size(); ++Position) {
    const string &Key = Keys[Position];
    SlotOf[Key] = F.slotOf(Position);
    ASSERT_LT(SlotOf[Key], F.numSlots());
    ASSERT_TRUE(Taken.insert(SlotOf[Key]).second);
    Shortest =
        std::min(Shortest, Key.size() - (Kind.IsTerminated && !Key.back()));
    Longest = std::max(Longest, Key.size());
  }

  for (const string &Query : queriesNear(Keys)) {
    string Text = (Kind.IsTerminated ? Query + '\0' : Query).substr(0, Longest);
    if (Kind.IgnoreCase)
      std::transform(Text.begin(), Text.end(), Text.begin(), toAsciiLower);
    while (!Text.empty() && !SlotOf.count(Text))
      Text.pop_back();
    uint32_t Expected = Text.empty() ? F.numSlots() : SlotOf[Text];

    uint64_t Length = Query.size();
    StrictString S(
        std::string_view(Query).substr(0, Length < Shortest ? 0 : Longest));
    // Past the longest key, the length makes no difference.
    if (Length > Longest && Length % 2)
      Length =
          Length % 4 == 1 ? ~uint64_t(0) : uint64_t(1) << (30 + Length % 34);
    auto [Slot, Hit, Index] = F.probe(S, {Length, 64});
    ASSERT_EQ(Index.Bits, Expected) << testing::PrintToString(Query);
    ASSERT_EQ(Hit.Bits, !Text.empty());
    ASSERT_TRUE(!Hit.Bits || Slot.Bits == Expected);
  }
}

/// Keys of a few letters, of which many share a start or extend another.
Strings randomKeys(size_t Count, Traits Kind, std::mt19937_64 &Rng) {
  string Letters = "ab`z{@\xe1\xc1-0cdefghijk"s.substr(0, 2 + Rng() % 18);
  if (!Kind.IsTerminated && Rng() % 3 == 0)
    Letters += '\0';
  size_t Least = 1 + Rng() % (Rng() % 2 ? 4 : MaxShortString);
  size_t Range = 1 + Rng() % (MaxShortString - Least + 1);
  size_t Step = Rng() % 4 ? 1 : 1 + Rng() % 8;
  bool MayNest = Rng() % 2;
  Strings Keys;
  for (size_t Left = Count; Left; --Left) {
    string Key = Keys.empty() || Rng() % 3 ? "" : Keys[Rng() % Keys.size()];
    Key = Key.substr(0, Key.find('\0')).substr(0, 1 + Rng() % 32);
    size_t Length = Least + Rng() % Range / Step * Step;
    while (Key.size() < Length)
      Key += Letters[Rng() % Letters.size()];
    Key.resize(Length);
    if (Kind.IsTerminated && Rng() % 2)
      Key.back() = '\0';
    if (std::none_of(Keys.begin(), Keys.end(), [&](const string &Old) {
          return MayNest ? Old == Key
                         : !Old.rfind(Key, 0) || !Key.rfind(Old, 0);
        }))
      Keys.push_back(Key);
  }
  return Keys;
}

TEST(PrefixFunction, AgreesWithAPlainSearch) {
  for (uint64_t Seed = 0; Seed != 500 && !HasFailure(); ++Seed) {
    SCOPED_TRACE(Seed);
    std::mt19937_64 Rng(Seed);
    Traits Kind{Rng() % 3 == 0, Rng() % 3 == 0};
    Strings Keys = randomKeys(1 + Rng() % (Seed % 20 ? 24 : 500), Kind, Rng);
    SearchOptions Options;
    Options.VectorBits = 128;
    Options.Minimal = Rng() % 4 == 0;
    if (Rng() % 2)
      Options.Only = AllMethods[Rng() % std::size(AllMethods)];
    Result<PrefixFunction> F = build(Keys, Kind, Options);
    ASSERT_TRUE(F) << F.error().Message;
    EXPECT_EQ(F->method(), Options.Only.value_or(F->method()));
    EXPECT_TRUE(!Options.Minimal || F->numSlots() == Keys.size());
    check(*F, Keys, Kind);
  }
}

TEST(PrefixFunction, TakesFewStagesForNaturalKeys) {
  Strings Keys = {
      "width=", "height=", "depth=", "color=", "colour=", "font=",
      "size=",  "style=",  "src=",   "alt=",   "align=",  "border="};
  Result<PrefixFunction> F = build(Keys);
  ASSERT_TRUE(F);
  EXPECT_EQ(F->numStages(), 2u);
  EXPECT_LT(F->tableBytes(), 512u);
  check(*F, Keys);
}

TEST(PrefixFunction, NeedsNoStageForEachLevelOfNesting) {
  Strings Keys;
  for (size_t Length = 1; Length <= MaxShortString; ++Length)
    Keys.insert(Keys.end(), {string(Length, 'a'), string(Length, '\0')});
  Result<PrefixFunction> F = build(Keys);
  ASSERT_TRUE(F);
  EXPECT_EQ(F->numStages(), 1u);
  check(*F, Keys);
}

TEST(PrefixFunction, TakesKeysThatPartAtEveryByte) {
  Strings Keys;
  for (size_t Length = 0; Length != MaxShortString; ++Length)
    for (char Last : {'b', 'c'})
      Keys.push_back(string(Length, 'a') + Last);
  Result<PrefixFunction> F = build(Keys);
  ASSERT_TRUE(F);
  check(*F, Keys);
}

TEST(PrefixFunction, TakesNoKeyOrOnlyTheEmptyWord) {
  for (const Strings &Keys : {Strings(), Strings{"\0"s}}) {
    Result<PrefixFunction> F = build(Keys, {false, true});
    ASSERT_TRUE(F);
    check(*F, Keys, {false, true});
  }
}

TEST(PrefixFunction, NamesABadKey) {
  auto Message = [](const Strings &Keys, Traits Kind = {}) {
    Result<PrefixFunction> F = build(Keys, Kind);
    return F ? "" : F.error().Message;
  };
  EXPECT_EQ(Message({"a", "b", "a"}), "duplicate key at positions 0 and 2");
  for (const string &Key : {""s, string(33, 'a')})
    EXPECT_EQ(Message({"a", Key}),
              "the key at position 1 does not have 1 to 32 bytes");
  EXPECT_EQ(Message({"a\0b"s}, {false, true}),
            "the key at position 0 has a NUL before its end");
  EXPECT_EQ(
      Message({"aB"}, {true, false}),
      "the key at position 0 has a capital letter, though case is ignored");
}

} // namespace
