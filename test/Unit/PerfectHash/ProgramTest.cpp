//===- ProgramTest.cpp - Tables and recorded formulas ---------------------===//

#include "PerfectHash/CSource.h"
#include <gtest/gtest.h>
#include <sstream>

using namespace perfecthash;

namespace {

TEST(Table, TakesTheNarrowestEntriesThatGiveTheValuesBack) {
  struct Case {
    std::vector<uint64_t> Values;
    unsigned Width, Bytes;
  } Cases[] = {{{0, 255}, 32, 1},
               {{0, 256}, 32, 2},
               {{65535}, 64, 2},
               {{65536}, 64, 4},
               {{0xffffff80, 127}, 32, 1},
               {{0xffffff7f}, 32, 2},
               {{0xffffffff, 128}, 32, 2},
               {{0xffffffff}, 64, 4},
               {{uint64_t(INT32_MIN), INT32_MAX}, 64, 4},
               {{uint64_t(1) << 32}, 64, 8},
               {{0x1ff, 0}, 9, 1}};
  for (const Case &C : Cases) {
    Table T = Table::narrowest("t", C.Values, C.Width);
    EXPECT_EQ(T.entryBytes(), C.Bytes) << C.Values[0];
    for (size_t I = 0; I != T.size(); ++I)
      EXPECT_EQ(T[I] & lowMask(C.Width), C.Values[I]);
  }
}

TEST(Table, IsFilledInAnyOrder) {
  Table::Builder Entries("t", 3, {2, /*IsSigned=*/true}, -2);
  Entries.set(1, 300);
  Table T = Entries.finish();
  EXPECT_EQ(T[0], uint64_t(-2));
  EXPECT_EQ(T[1], 300u);
  EXPECT_EQ(T[2], uint64_t(-2));
}

TEST(Program, FoldsConstantsAndIdentities) {
  Program P;
  Program::Value X = P.input(8);
  EXPECT_EQ(P.mul(P.constant(1, 8), X).Id, X.Id);
  EXPECT_EQ(P.resize(P.resize(X, 32), 8).Id, X.Id);
  EXPECT_EQ(P.getConstant(P.add(P.constant(200, 8), P.constant(57, 8)).Id), 1u);
  EXPECT_EQ(P.add(X, X).Id, P.add(X, X).Id);
}

TEST(CSource, WritesOnlyLiveSteps) {
  Program P;
  Program::Value X = P.input(3);
  P.load(Table::narrowest("unused", {1, 2}, 8), X, 8);
  Program::Value Sum = P.add(X, X);
  EXPECT_EQ(toCStatements(P, {Sum}, {"x"}),
            "  const uint32_t v0 = ((uint32_t)x) & 7;\n"
            "  const uint32_t v2 = (v0 + v0) & 7;\n");
}

TEST(CSource, SpellsEveryNumberAsPrintfDoes) {
  std::vector<uint64_t> Numbers = {UINT64_MAX, 0x0123456789abcdef};
  for (uint64_t Base : {2, 3, 10})
    for (uint64_t Power = 1; Power <= UINT64_MAX / Base; Power *= Base)
      Numbers.insert(Numbers.end(), {Power - 1, Power});
  for (uint64_t Number = 0; Number < 100'000'000; Number += 9'973)
    Numbers.push_back(Number);
  std::string Text = toCArray(Table::withEntryBytes("t", Numbers, 8), "t");
  std::istringstream Entries(Text.substr(Text.find('{') + 1));
  for (uint64_t Number : Numbers) {
    std::ostringstream Expected;
    if (Number >= 100'000'000)
      Expected << "0x" << std::hex;
    Expected << Number << ',';
    std::string Entry;
    Entries >> Entry;
    ASSERT_EQ(Entry, Expected.str());
  }
}

TEST(CSource, KeepsTextAsData) {
  using namespace std::string_view_literals;
  EXPECT_EQ(toCString("\"\\*/?\?/\0\n\3771"sv),
            R"("\"\\\052/\077\077/\000\012\3771")");
}

} // namespace
