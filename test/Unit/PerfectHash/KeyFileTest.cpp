//===- KeyFileTest.cpp - The command's reader -----------------------------===//

#include "Generator.h"
#include <gtest/gtest.h>

using namespace perfecthash;
using namespace std::string_view_literals;

namespace {

using Integers = std::vector<uint64_t>;
using Strings = std::vector<std::string_view>;

/// A byte at a time, so that every line end straddles two pieces.
Result<KeyFile> read(std::string_view Text, const ReadOptions &Options = {}) {
  KeyFileReader Reader("f", Options);
  for (char Byte : Text)
    if (std::optional<Error> Failure = Reader.feed({&Byte, 1}))
      return *Failure;
  return Reader.finish();
}

std::string errorOf(std::string_view Text, const ReadOptions &Options = {}) {
  Result<KeyFile> File = read(Text, Options);
  return File ? "no error" : File.error().Message;
}

const ReadOptions AsStrings = {/*Strings=*/true, false, std::nullopt};

TEST(KeyFile, ReadsEachSpellingOfAnInteger) {
  std::pair<const char *, uint64_t> Cases[] = {
      {"0", 0},
      {"-0", 0},
      {"+7", 7},
      {"010", 10},
      {"0x1F", 31},
      {"0X1f", 31},
      {"0b101", 5},
      {"-1", -1},
      {"\xe2\x88\x92"
       "2",
       -2},
      {"-0x10", -16},
      {"5ULL", 5},
      {"200.0", 200},
      {"\"12\"", 12},
      {"'RIFF'", 0x52494646},
      {"'fmt '", 0x666d7420},
      {"'a,#;'", 0x612c233b},
      {"'\\''", '\''},
      {"18446744073709551615", UINT64_MAX},
      {"-9223372036854775808", uint64_t(1) << 63}};
  for (auto [Text, Key] : Cases) {
    Result<KeyFile> File = read(Text);
    ASSERT_TRUE(File) << File.error().Message;
    EXPECT_EQ(File->Integers, Integers{Key}) << Text;
  }
}

TEST(KeyFile, ReadsFilesAsPeopleSaveThem) {
  for (const char *Text :
       {"1\t100\n20\t-3\n", "1,100\r\n20,-3\r\n", "1;100\r20;-3",
        "1   100\n  20 -3  \n\n\n",
        "\xef\xbb\xbf"
        "1,100\n20,-3\n",
        "key,value\n1,100\n20,-3\n",
        "\xef\xbb\xbf\"key\";\"value\"\n\"1\";\"100\"\n;\n\"20\";\"-3\"\n",
        "sep=;\nkey;value\n1;100\n20;-3\n", "1 , 100,,\n20,\t-3,\n",
        "1\xc2\xa0"
        "100\n20\t\t-3\n",
        "# title\n\n1 100 # first\n// next\n20 -3\t// last\n"}) {
    Result<KeyFile> File = read(Text);
    ASSERT_TRUE(File) << File.error().Message;
    EXPECT_EQ(File->Integers, (Integers{1, 20})) << Text;
    EXPECT_EQ(File->IntegerValues, (Integers{100, uint64_t(-3)})) << Text;
  }
}

TEST(KeyFile, ReadsTextValues) {
  Result<KeyFile> File =
      read("1,Not Found # why\n2,\"a, \"\"b\"\"\"\n3,#ff0000\n4,\n");
  ASSERT_TRUE(File) << File.error().Message;
  EXPECT_EQ(File->TextValues.views(),
            (Strings{"Not Found", "a, \"b\"", "#ff0000", ""}));
}

TEST(KeyFile, TakesEachLineAsAString) {
  Result<KeyFile> File =
      read("\xef\xbb\xbf# a\r\n\n b,\"\t\nx\0y\xff"sv, AsStrings);
  ASSERT_TRUE(File);
  EXPECT_EQ(File->Strings.views(),
            (Strings{"# a", "", " b,\"\t", "x\0y\xff"sv}));
}

TEST(KeyFile, WarnsOfBlanksThatBecomeKeys) {
  using Messages = std::vector<std::string>;
  EXPECT_EQ(read("\na b\n", AsStrings)->Warnings, Messages{});
  EXPECT_EQ(
      read("a\nb \nc \n\n", AsStrings)->Warnings,
      (Messages{
          "f:2: warning: the blank at the end of \"b \" is part of the key",
          "f:4: warning: the last line is blank, so the empty string is a "
          "key"}));
  EXPECT_EQ(errorOf("a\n\n\n", AsStrings),
            "f:3: error: duplicate key \"\": a blank line stands for the empty "
            "string\nf:2: note: it first appears here");
}

TEST(KeyFile, MayBeEmpty) {
  for (const char *Text : {"", "\xef\xbb\xbf", "# none\n", "key\n"})
    EXPECT_EQ(read(Text)->NumKeys, 0u) << Text;
  EXPECT_EQ(read("\xef\xbb\xbf", AsStrings)->NumKeys, 0u);
}

TEST(KeyFile, NamesThePlaceAndTheCauseOfAFault) {
  std::pair<std::string_view, std::string> Cases[] = {
      {"1\r\n\r\n12x\r\n", "f:3: error: \"12x\" is not an integer"},
      {"1\nten\n", "f:2: error: \"ten\" is not an integer"},
      {"ff\n1\n", "f:1: error: \"ff\" is not an integer"},
      {"one 1\n2 2\n", "f:1: error: \"one\" is not an integer"},
      {"if\nelse\n", "f:2: error: \"else\" is not an integer, and only one"},
      {"1.000\n", "f:1: error: \"1.000\" is not an integer"},
      {"0x\n", "f:1: error: \"0x\" is not an integer"},
      {"1/2\n", "f:1: error: \"1/2\" is not an integer"},
      {"\"1\"2\n", "f:1: error: unexpected \"2\" after \"1\""},
      {"1,5\n#REF!,6\n", "f:2: error: \"#REF!\" is a spreadsheet's error"},
      {"18446744073709551616",
       "f:1: error: \"18446744073709551616\" overflows"},
      {"-9223372036854775809",
       "f:1: error: \"-9223372036854775809\" overflows"},
      {"'123456789'", "f:1: error: \"'123456789'\" is not a code"},
      {"'ab", "f:1: error: \"'ab\" is not a code"},
      {"\"1\n", "f:1: error: a double quote is not closed"},
      {"1,2,3\n", "f:1: error: expected a key and at most one value"},
      {"1 2 3\n", "f:1: error: the value \"2 3\" is not an integer"},
      {"1 2\n3\n", "f:2: error: expected a value"},
      {"80\n1,234\n", "f:2: error: unexpected value \"234\""},
      {"1,024\n2,500\n", "f:1: error: each line could be a key and a value"},
      {"size\n1 234\n", "f:2: error: each line could be a key and a value"},
      {"1 NaN\n2 5\n", "f:2: error: the value \"5\" is an integer, but"},
      {"1 a\0b\n"sv, "f:1: error: the value \"a\\000b\" has a NUL"},
      {"1 -1\n2 0x8000000000000000\n", "f:2: error: no 64-bit type holds"},
      {"\xff\xfe"
       "1\0\n\0"sv,
       "f:1: error: the file is in UTF-16"},
      {"16\n\n0x10\n",
       "f:3: error: duplicate key 16\nf:1: note: it first appears"}};
  for (const auto &[Text, Start] : Cases)
    EXPECT_EQ(errorOf(Text).substr(0, Start.size()), Start);
}

TEST(KeyFile, FindsDuplicatesThatDifferInCase) {
  EXPECT_EQ(errorOf("Host\nHOST\n", AsStrings), "no error");
  EXPECT_EQ(
      errorOf("Host\nHOST\n", {true, /*IgnoreCase=*/true, std::nullopt}),
      "f:2: error: duplicate key \"HOST\"\nf:1: note: it first appears here");
}

TEST(KeyFile, LimitsTheLengthOfALine) {
  std::string Line(MaxLineLength, 'x');
  EXPECT_EQ(errorOf(Line, AsStrings), "no error");
  EXPECT_EQ(errorOf(Line + "x", AsStrings),
            "f:1: error: the line is longer than the limit of 65536 bytes");
}

TEST(Name, MustBeAFreeIdentifier) {
  for (const char *Name : {"lookup", "_f", "f2", "t"})
    EXPECT_EQ(checkName(Name), "") << Name;
  for (const char *Name : {"", "2f", "a b", "f(", "\xc3\xa9", "int", "class",
                           "__x", "_X", "size_t"})
    EXPECT_NE(checkName(Name), "") << Name;
}

} // namespace
