//===- RowEncoderTest.cpp - Encoded rows read back ------------------------===//

#include "Plan/RowEncoder.h"
#include "gtest/gtest.h"
#include <random>

using namespace perfecthash;
using namespace perfectswitch;

/// Encodes \p Entries, checks each, and returns the bytes of table used.
static size_t encodeAndCheck(size_t NumRows,
                             const std::vector<Mapping> &Entries,
                             unsigned Width, bool PacksBits = false) {
  Program Code;
  Program::Value Row = Code.input(32);
  Program::Value Result =
      RowEncoder(Code, 64, PacksBits).encode(Row, NumRows, Entries, Width);
  EXPECT_EQ(Result.Width, Width);
  std::vector<unsigned> Live = Code.liveSteps({Result});
  std::vector<uint64_t> Bits(Code.steps().size());
  for (Mapping M : Entries) {
    Bits[Row.Id] = M.From;
    Code.run(Live, Bits);
    EXPECT_EQ(Bits[Result.Id], M.To) << "row " << M.From;
  }
  size_t Bytes = 0;
  for (unsigned Id : Code.tablesReadBy(Live))
    Bytes += Code.tables()[Id].bytes();
  return Bytes;
}

TEST(RowEncoderTest, ALineNeedsNoTable) {
  EXPECT_EQ(encodeAndCheck(1000, {{3, 250}, {5, 244}, {999, 78}}, 8), 0U);
}

TEST(RowEncoderTest, SmallFieldsFitARegister) {
  EXPECT_EQ(encodeAndCheck(16, {{0, 1007}, {1, 1000}, {15, 1015}}, 32), 0U);
}

TEST(RowEncoderTest, EntriesAreNarrowed) {
  EXPECT_EQ(encodeAndCheck(100, {{0, 255}, {1, 0}, {2, 7}}, 64), 100U);
  EXPECT_EQ(encodeAndCheck(100, {{0, 256}, {1, 0}, {2, 7}}, 64), 200U);
  EXPECT_EQ(encodeAndCheck(100, {{0, UINT32_MAX}, {1, 5}, {2, 7}}, 32), 100U);
  EXPECT_EQ(encodeAndCheck(100, {{0, 70200}, {1, 70000}, {2, 70001}}, 32),
            100U);
  EXPECT_EQ(encodeAndCheck(256, {{0, 1}, {1, 0}, {2, 1}}, 32, true), 32U);
}

TEST(RowEncoderTest, RandomRowsReadBack) {
  std::mt19937_64 Random(1);
  for (unsigned Round = 0; Round != 3000 && !HasFailure(); ++Round) {
    SCOPED_TRACE(Round);
    unsigned Width = 1 + Random() % 64;
    uint64_t Spread = lowMask(1 + Random() % (Random() % 2 ? 5 : Width));
    uint64_t Base = Random() % 2 ? Random() : -Spread / 2;
    size_t NumRows = 1 + Random() % (Random() % 2 ? 12 : 200);
    std::vector<Mapping> Entries;
    for (size_t Row = 0; Row != NumRows; ++Row)
      if (Random() % 4 || Row + 1 == NumRows)
        Entries.push_back({Row, (Base + (Random() & Spread)) & lowMask(Width)});
    encodeAndCheck(NumRows, Entries, Width, Random() % 2);
  }
}
