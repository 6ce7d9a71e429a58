//===- StringReaderTest.cpp - Reads that formulas share -------------------===//

#include "PerfectHash/StringReader.h"
#include "PerfectHash/CSource.h"
#include "PerfectHash/StringDigest.h"
#include "StrictString.h"
#include <algorithm>
#include <cctype>

using namespace perfecthash;
using namespace perfecthash::test;

namespace {

size_t countReads(const Program &P) {
  return std::count_if(P.steps().begin(), P.steps().end(),
                       [](const auto &S) { return S.Op == Opcode::Read; });
}

TEST(StringReader, FindsAByteOver127AtEveryPlace) {
  for (size_t MaxLength = 0; MaxLength <= MaxShortString + 1; ++MaxLength)
    for (size_t Length = 0; Length <= MaxLength; ++Length)
      for (size_t Place = 0; Place <= Length; ++Place) {
        std::string Text(Length + 1, '\x7f');
        Text[Place] = '\x80';
        StrictString S({Text.data(), Length});
        ASSERT_EQ(hasNonAscii(S, {Length, 64}, MaxLength).Bits, Place < Length)
            << Place << " of " << Length << " up to " << MaxLength;
      }
}

TEST(StringReader, FoldsOnlyTheOtherCaseOntoAKey) {
  for (unsigned Stored = 0; Stored != 256; ++Stored) {
    char Key = toAsciiLower(static_cast<char>(Stored));
    Folding How = chooseFolding({{&Key, 1}}, /*IgnoreCase=*/true);
    EXPECT_TRUE(!std::isalnum(Stored) || How == Folding::Coarse);
    Evaluator E;
    for (uint64_t Byte = 0; Byte != 256; ++Byte)
      ASSERT_EQ(foldCase(E, {Byte << 8, 64}, How).Bits == uint64_t(uint8_t(Key))
                                                              << 8,
                toAsciiLower(static_cast<char>(Byte)) == Key)
          << Byte << " against " << Stored;
  }
}

TEST(StringReader, SharesItsReadsWithOtherFormulas) {
  std::string Long(MaxShortString, 'x');
  std::vector<std::string_view> Keys = {"a", "abc", "abcde", Long};
  Program P;
  Program::Value Length = P.input(64);
  StringReader(Keys, false).readWords(P, Length);
  size_t NumReads = countReads(P);
  StringReader(Keys, true).readWords(P, Length);
  hasNonAscii(P, Length, MaxShortString);
  EXPECT_EQ(countReads(P), NumReads);
  EXPECT_EQ(P.tables().size(), 1u);
}

TEST(StringReader, ReadsAStringOfFixedLength) {
  Program P;
  Program::Value Found = hasNonAscii(P, P.constant(3, 64), MaxShortString);
  EXPECT_FALSE(P.getConstant(Found.Id));
  EXPECT_EQ(countReads(P), 3u);
  EXPECT_NE(toCStatements(P, {Found}, {}).find("(uintptr_t)UINT32_C(1)"),
            std::string::npos);
  EXPECT_EQ(P.getConstant(hasNonAscii(P, P.constant(0, 64), 8).Id), 0u);
}

} // namespace
