//===- StringFunctionTest.cpp - Functions of byte strings -----------------===//

#include "PerfectHash/StringFunction.h"
#include "PerfectHash/Evaluator.h"
#include "gtest/gtest.h"
#include <algorithm>
#include <map>
#include <random>
#include <set>

using namespace perfecthash;
using namespace std::string_literals;

namespace {

using Strings = std::vector<std::string>;

Result<StringFunction> build(const Strings &Keys,
                             const SearchOptions &Options = {},
                             bool IgnoreCase = false) {
  return StringFunction::build({Keys.begin(), Keys.end()}, Options, IgnoreCase);
}

/// The key itself and all that are one edit away, for a few bytes.
Strings getNeighbours(const std::string &Key) {
  Strings Queries = {Key, Key + '\0', Key + Key};
  for (size_t I = 0; I != Key.size(); ++I) {
    Queries.push_back(Key.substr(0, I));
    Queries.push_back(Key.substr(0, I) + Key.substr(I + 1));
    Queries.push_back(Key.substr(0, I + 1) + Key.substr(I));
    for (int Flip : {0x01, 0x20, 0x80})
      Queries.emplace_back(Key)[I] ^= static_cast<char>(Flip);
  }
  return Queries;
}

void expectSameAsMap(const Strings &Keys, const SearchOptions &Options = {},
                     bool IgnoreCase = false) {
  auto Normalize = [&](std::string Text) {
    for (char &C : Text)
      C = IgnoreCase && C >= 'a' && C <= 'z' ? static_cast<char>(C - 32) : C;
    return Text;
  };
  std::map<std::string, int32_t> Expected;
  for (const std::string &Key : Keys)
    Expected.emplace(Normalize(Key), Expected.size());

  using Storage = StringHash::Storage;
  for (Storage Stored : {Storage::Words, Storage::Rows, Storage::Text}) {
    SCOPED_TRACE(static_cast<int>(Stored));
    Result<StringFunction> F = StringFunction::build(
        {Keys.begin(), Keys.end()}, Options, IgnoreCase, Stored);
    ASSERT_TRUE(F) << F.error().Message;
    for (const std::string &Key : Keys)
      for (const std::string &Query : getNeighbours(Key)) {
        auto Found = Expected.find(Normalize(Query));
        // An allocation of just this size, so that a sanitizer sees a stray
        // read.
        std::vector<char> Bytes(Query.begin(), Query.end());
        ASSERT_EQ(F->lookup({Bytes.data(), Bytes.size()}),
                  Found == Expected.end() ? -1 : Found->second)
            << testing::PrintToString(Query);
      }
  }
}

Strings makeRandomKeys(std::mt19937 &Rng, size_t Count, size_t MaxLength,
                       std::string_view Alphabet) {
  std::set<std::string> Keys;
  size_t MinLength = Rng() % (MaxLength + 1);
  for (size_t I = 0; I != Count; ++I) {
    std::string Key(MinLength + Rng() % (MaxLength - MinLength + 1), ' ');
    for (char &C : Key)
      C = Alphabet[Rng() % Alphabet.size()];
    Keys.insert(Key);
  }
  return {Keys.begin(), Keys.end()};
}

TEST(StringFunction, AgreesWithAMapOnRandomSets) {
  std::mt19937 Rng(1);
  for (unsigned Round = 0; Round != 400; ++Round) {
    SCOPED_TRACE(Round);
    bool IgnoreCase = Round % 2;
    expectSameAsMap(
        makeRandomKeys(Rng, 1 + Rng() % 40, 1 + Round / 8,
                       "az@[`{\0\xc1\xe1"s.substr(0, 2 + Rng() % 8)),
        {}, IgnoreCase);
  }
}

TEST(StringFunction, WorksWithEveryMethod) {
  std::mt19937 Rng(2);
  for (Method M : AllMethods)
    for (bool Minimal : {false, true}) {
      SCOPED_TRACE(getName(M));
      SearchOptions Options;
      Options.Only = M;
      Options.Minimal = Minimal;
      Options.VectorBits = 128;
      Strings Keys = makeRandomKeys(Rng, 60, 20, "abcdefgh");
      expectSameAsMap(Keys, Options);
      Result<StringFunction> F = build(Keys, Options);
      EXPECT_EQ(F->method(), M);
      EXPECT_TRUE(!Minimal || F->numSlots() == Keys.size());
    }
}

TEST(StringFunction, StoresTextInAboutItsOwnSize) {
  std::mt19937 Rng(3);
  Strings Keys = {std::string(40, 'x')};
  size_t TextBytes = 0;
  for (unsigned Number = 0; Number != 500; ++Number)
    TextBytes += Keys.emplace_back(std::to_string(Rng())).size();
  Result<StringFunction> F = StringFunction::build(
      {Keys.begin(), Keys.end()}, {}, false, StringHash::Storage::Text);
  ASSERT_TRUE(F);
  EXPECT_LT(F->tableBytes(), TextBytes + 8 * Keys.size());
}

TEST(StringFunction, TellsRunsOfOneByteApart) {
  for (char Byte : {'\0', 'a', '\xff'}) {
    Strings Keys;
    for (size_t Length = 0; Length != 70; ++Length)
      Keys.emplace_back(Length, Byte);
    expectSameAsMap(Keys);
  }
}

TEST(StringFunction, TellsKeysApartByAnyOneByte) {
  for (size_t Length : {1, 2, 3, 7, 8, 9, 16, 17, 24, 25, 32, 33, 41, 150}) {
    Strings Keys(Length + 1, std::string(Length, 'x'));
    for (size_t I = 0; I != Length; ++I)
      Keys[I][I] = '\xf8';
    expectSameAsMap(Keys);
  }
}

TEST(StringFunction, TellsKeysApartByTheTopBytesOfTwoWords) {
  Strings Keys;
  for (unsigned Pair = 0; Pair != 65536; ++Pair)
    Keys.push_back("1234567"s + static_cast<char>(Pair) + "1234567" +
                   static_cast<char>(Pair >> 8));
  Result<StringFunction> F = build(Keys);
  ASSERT_TRUE(F);
  EXPECT_EQ(F->lookup(Keys[54321]), 54321);
}

TEST(StringFunction, TakesLongSharedPrefixesAndSuffixes) {
  Strings Keys = {"", "short"};
  for (const char *Middle : {"a", "b", "ab", "ba"})
    Keys.push_back(std::string(300, 'p') + Middle + std::string(300, 's'));
  expectSameAsMap(Keys);
  expectSameAsMap(Keys, {}, /*IgnoreCase=*/true);
}

TEST(StringFunction, IgnoresTheCaseOfAsciiLettersOnly) {
  Strings Keys;
  for (unsigned Byte = 0; Byte != 256; ++Byte)
    if (Byte < 'a' || Byte > 'z')
      Keys.emplace_back(9, static_cast<char>(Byte));
  expectSameAsMap(Keys, {}, /*IgnoreCase=*/true);
}

TEST(StringFunction, ReadsNothingAtALengthThatNoKeyHas) {
  StringEvaluator Unreadable(nullptr);
  for (size_t Longest : {10, 63, 64, 300}) {
    Result<StringFunction> F =
        build({"", "if", "else", "continue", std::string(Longest, 'x')});
    ASSERT_TRUE(F);
    auto Hits = [&](uint64_t Length) {
      return F->probe(Unreadable, {Length, 64}, /*MayBeUnreadable=*/true)
          .Hit.Bits;
    };
    EXPECT_TRUE(Hits(0));
    for (uint64_t Length :
         {1ULL, 3ULL, 5ULL, 9ULL, 11ULL, 66ULL, 258ULL, ~0ULL})
      EXPECT_FALSE(Hits(Length)) << Length;
  }
}

TEST(StringFunction, TakesAnEmptySet) {
  Result<StringFunction> F = build({});
  ASSERT_TRUE(F);
  EXPECT_EQ(F->lookup(""), -1);
  EXPECT_EQ(F->lookup("x"), -1);
}

TEST(StringFunction, NamesBothPlacesOfADuplicate) {
  std::string Long(100, 'x');
  EXPECT_EQ(build({"a", Long, "b", Long}).error().Message,
            "duplicate key at positions 1 and 3");
  EXPECT_EQ(build({"Get", "put", "GET"}, {}, true).error().Message,
            "duplicate key at positions 0 and 2");
  EXPECT_TRUE(build({"Get", "put", "GET"}));
}

TEST(StringFunction, RefusesAKeyPastTheLimit) {
  EXPECT_TRUE(build({"a", std::string(MaxStringLength, 'x')}));
  EXPECT_EQ(build({"a", std::string(MaxStringLength + 1, 'x')}).error().Message,
            "the key at position 1 is longer than the limit of 1048576 bytes");
}

} // namespace
