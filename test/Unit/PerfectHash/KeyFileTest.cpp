//===- KeyFileTest.cpp - The command's reader -----------------------------===//

#include "Generator.h"
#include <gtest/gtest.h>
#include <random>

using namespace perfecthash;
using namespace std::string_view_literals;

namespace {

using Integers = std::vector<uint64_t>;
using Strings = std::vector<std::string_view>;

using Messages = std::vector<std::string>;

/// By default a byte at a time, so that every line end straddles two pieces.
Result<KeyFile> read(std::string_view Text, const ReadOptions &Options = {},
                     size_t PieceSize = 1) {
  KeyFileReader Reader("f", Options);
  for (size_t Start = 0; Start < Text.size(); Start += PieceSize)
    if (std::optional<Error> Failure =
            Reader.feed(Text.substr(Start, PieceSize)))
      return *Failure;
  Result<KeyFile> File = Reader.finish();
  if (std::optional<Error> Twice =
          File ? Reader.checkDistinct(*File) : std::nullopt)
    return *Twice;
  return File;
}

std::string errorOf(std::string_view Text, const ReadOptions &Options = {},
                    size_t PieceSize = 1) {
  Result<KeyFile> File = read(Text, Options, PieceSize);
  return File ? "no error" : File.error().Message;
}

void expectError(std::string_view Text, const ReadOptions &Options,
                 const std::string &Start) {
  EXPECT_EQ(errorOf(Text, Options).substr(0, Start.size()), Start) << Text;
}

ReadOptions withColumns(const char *Key, const char *Value = "",
                        bool Strings = false) {
  ReadOptions Options;
  Options.Strings = Strings;
  Options.KeyColumn = Key;
  Options.ValueColumn = Value;
  return Options;
}

const ReadOptions AsStrings = withColumns("", "", /*Strings=*/true);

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
        "# title\n\n1 100 # first\n// next\n20 -3\t// last\n",
        "Limits, by code\n\nkey,value\n1,100 # a, b\n20,-3\n",
        "Table 1\n1,100\n20,-3\n", "A list,,\nkey,value\n,\n1,100\n20,-3\n",
        "Q1 2024\nkey\tvalue\n---\t---\n1\t100\n20\t-3\n",
        "col1,col2\nid,bytes\n1,100\n20,-3\n",
        "Here you are:\n\n```csv\nkey,value\n1,100\n20,-3\n```\n\n"}) {
    Result<KeyFile> File = read(Text);
    ASSERT_TRUE(File) << File.error().Message;
    EXPECT_EQ(File->Integers, (Integers{1, 20})) << Text;
    EXPECT_EQ(File->IntegerValues, (Integers{100, uint64_t(-3)})) << Text;
  }
}

TEST(KeyFile, ReadsLongListsAsItReadsLines) {
  std::mt19937_64 Rng(1);
  Integers Keys = {UINT64_MAX, 0};
  std::string Text = "18446744073709551615\n0000000000000000000000000\n";
  for (unsigned Width = 64; Width > 1; --Width)
    for (const char *End : {"\n", "\r\n"}) {
      Keys.push_back((Rng() >> 2 | uint64_t(2 + !End[1]) << 62) >>
                     (64 - Width));
      Text += std::to_string(Keys.back()) + End + (Rng() % 9 ? "" : " #\r");
    }
  Text += "\n";
  std::string Padding(30, '\n');
  for (size_t PieceSize : {1, 61, 100'000}) {
    EXPECT_EQ(read(Text + Padding, {}, PieceSize)->Integers, Keys);
    for (const char *Line : {"18446744073709551616", "99999999999999999999999",
                             "12:", "12/", "1234567\xfa", "1\n2\n7"})
      EXPECT_EQ(errorOf("7\n\n" + (Line + Padding), {}, PieceSize),
                errorOf("7\n\n" + std::string(Line)));
  }
}

TEST(KeyFile, KeepsTextValuesWhole) {
  for (std::string_view Value :
       {"Issue #12 open", "a // b", "#ff0000", "//x", "C# #", "it's 5\""})
    for (std::string Separator : {",", ";", "\t", " "}) {
      if (Value == "//x" && Separator == " ")
        continue;
      std::string Text = "1" + Separator + "x\n2" + Separator;
      Result<KeyFile> File = read(Text.append(Value));
      ASSERT_TRUE(File) << File.error().Message;
      EXPECT_EQ(File->TextValues.views(), (Strings{"x", Value}));
    }
  EXPECT_EQ(read("1,a # b\n2,\"a, \"\"b\"\"\" # why\n3,a\tb;\n4,\n")
                ->TextValues.views(),
            (Strings{"a # b", "a, \"b\"", "a\tb;", ""}));
  for (const char *Text :
       {"1,#f00\n", "id\tcolour\n1\t#f00\n", "id, colour\n1, #f00\n"})
    EXPECT_EQ(read(Text)->TextValues.views(), Strings{"#f00"});
  EXPECT_FALSE(read("1, // one\n2 #two\n")->Values);
}

TEST(KeyFile, DoesNotSkipAMistypedFirstKey) {
  for (std::string Key : {"O200", "l0", "Ox1F", "ff", "O", "RIFF'", "$1f",
                          "\xe2\x80\x93"
                          "5"}) {
    std::string Cause = "error: " + quote(Key) + " is not an integer, and";
    expectError(Key + "\n404\n", {}, "f:1: " + Cause);
    expectError("code,text\n" + Key + ",OK\n404,x\n", {}, "f:2: " + Cause);
    expectError("OK," + Key + "\nx,404\n", withColumns("2"), "f:1: " + Cause);
  }
  ReadOptions Skipping;
  Skipping.SkippedLines = 1;
  EXPECT_EQ(read("u32\n404\n", Skipping)->Integers, Integers{404});
  EXPECT_EQ(read("code,text\nnone,x\n1,y\n")->Warnings,
            Messages{"f:2: warning: \"none,x\" is skipped as a second header "
                     "row; --skip-lines 2 confirms that"});
}

TEST(KeyFile, PicksColumnsByNameOrNumber) {
  for (const char *Text :
       {"Text,Note,Code\n\"a, b\",,200\nc #1,x,404\n",
        "Codes\n\ntext;note;code\nfor users;;decimal\na, b;;200\n;;\nc "
        "#1;x;404",
        "```\ntext\tnote\tcode\n# old\na, b\t\t200\nc #1\tx\t\"404\"\t\n```",
        "text note code\n\"a, b\"  -  200\n \"c #1\" x 404\n"})
    for (const ReadOptions &Options :
         {withColumns("code", "text"), withColumns("3", "1"),
          withColumns("code", "1")}) {
      Result<KeyFile> File = read(Text, Options);
      ASSERT_TRUE(File) << File.error().Message;
      EXPECT_EQ(File->Integers, (Integers{200, 404})) << Text;
      EXPECT_EQ(File->TextValues.views(), (Strings{"a, b", "c #1"})) << Text;
    }
  EXPECT_FALSE(read("1,a\n2,b,c\n", withColumns("1"))->Values);
  Result<KeyFile> Words =
      read("id,word\n7,#if\n8,\"\"\n\n", withColumns("word", "id", true));
  EXPECT_EQ(read("a,1\n,\n;\n", withColumns("1", "", true))->Strings.views(),
            (Strings{"a", ";"}));
  EXPECT_EQ(Words->Strings.views(), (Strings{"#if", ""}));
  EXPECT_EQ(Words->IntegerValues, (Integers{7, 8}));
}

TEST(KeyFile, RefusesRowsThatDoNotFitTheColumns) {
  expectError("a,b\n1,2\n", withColumns("c"),
              "f:2: error: no header row has the column \"c\"");
  expectError("a,A\n", withColumns("a"), "f:1: error: several columns");
  expectError("1,2\n", withColumns("1", "3"), "f:1: error: there is no column");
  expectError("a,1\nb\n", withColumns("2"), "f:2: error: there is no column 2");
  expectError("id,text\n1,a, b\n", withColumns("1", "2"),
              "f:2: error: the row has 3 columns, but the table has 2");
  expectError("red,1\n#f00,2\n", withColumns("2"),
              "f:2: error: \"#f00,2\" could be a comment or a row");
}

TEST(KeyFile, TakesEachLineAsAString) {
  Result<KeyFile> File =
      read("\xef\xbb\xbf# a\r\n\n b,\"\t\nx\0y\xff"sv, AsStrings);
  ASSERT_TRUE(File);
  EXPECT_EQ(File->Strings.views(),
            (Strings{"# a", "", " b,\"\t", "x\0y\xff"sv}));
}

TEST(KeyFile, WarnsOfBlanksThatBecomeKeys) {
  EXPECT_EQ(
      read("a\nb \n\nc \n", AsStrings)->Warnings,
      (Messages{
          "f:2: warning: the blank at the end of \"b \" is part of the key",
          "f:3: warning: the line is blank, so the empty string is a key"}));
  EXPECT_EQ(errorOf("a\n\n\nb", AsStrings),
            "f:3: error: duplicate key \"\": a blank line stands for the empty "
            "string\nf:2: note: it first appears here");
}

TEST(KeyFile, DropsBlankLinesAndAFenceAroundStrings) {
  for (const char *Text :
       {"a\nb\n\n", "a\r\nb\r\n\r\n\r\n", "\n```text\na\nb\n\n```\n\n"}) {
    Result<KeyFile> File = read(Text, AsStrings);
    EXPECT_EQ(File->Strings.views(), (Strings{"a", "b"})) << Text;
    EXPECT_EQ(File->Warnings, Messages{});
  }
  Result<KeyFile> Spaced = read(" \na\n  \n", AsStrings);
  EXPECT_EQ(Spaced->Strings.views(), (Strings{" ", "a"}));
  EXPECT_EQ(Spaced->Warnings.back(),
            "f:3: warning: lines of spaces at the end are not keys");
  ReadOptions WithValues = AsStrings;
  WithValues.Values = ValueType::Integer;
  EXPECT_EQ(read("a\t1\n\t2\n\n\n", WithValues)->Strings.views(),
            (Strings{"a", ""}));
}

TEST(KeyFile, TellsGperfFilesFromListsOfOperators) {
  std::pair<const char *, const char *> Cases[] = {
      {"%{\n#include <a.h>\n%}\n\n\n%%\nif\n", "f:6"},
      {"%ignore-case\r\n%%\r\nif\r\n", "f:2"},
      {"struct month { char *name; };\n%%\nmay\n", "f:2"},
      {"%%\nif\n", "f:1"}};
  for (auto [Text, Place] : Cases)
    for (const ReadOptions &Options : {AsStrings, ReadOptions()})
      EXPECT_EQ(errorOf(Text, Options, 1000)
                    .find(Place + std::string(": error: this is an input file "
                                              "of gperf")),
                0u);
  EXPECT_EQ(errorOf("%\n/*\n%d\n%%\n%=\n", AsStrings, 1000), "no error");
}

TEST(KeyFile, WarnsIfEmpty) {
  const Messages Warning = {
      "f: warning: there are no keys, so every lookup gives -1"};
  for (const char *Text : {"", "\xef\xbb\xbf", "# none\n", "key,value\n"})
    EXPECT_EQ(read(Text)->Warnings, Warning) << Text;
  for (const char *Text : {"", "\xef\xbb\xbf", "\n"})
    EXPECT_EQ(read(Text, AsStrings)->Warnings, Warning) << Text;
}

TEST(KeyFile, NamesThePlaceAndTheCauseOfAFault) {
  std::pair<std::string_view, std::string> Cases[] = {
      {"1\r\n\r\n12x\r\n", "f:3: error: \"12x\" is not an integer"},
      {"1\nten\n", "f:2: error: \"ten\" is not an integer"},
      {"ff\n1\n", "f:1: error: \"ff\" is not an integer"},
      {"one 1\n2 2\n", "f:1: error: \"one\" is not an integer"},
      {"if\nelse\n", "f:2: error: \"else\" is not an integer; for words"},
      {"text,code\nOK,200\n",
       "f:2: error: \"OK\" is not an integer; if the keys are not first, "
       "choose "
       "their column by name or number, as in --key-column 2"},
      {"2024 codes\n200,OK\n", "f:1: error: the row could be a title"},
      {"1,Issue,#12\n", "f:1: error: expected a key and at most one value"},
      {"```\n1\n", "f:1: error: this Markdown fence is not closed"},
      {"```\n1\n```\n2\n", "f:4: error: unexpected \"2\" after the Markdown"},
      {"Allowed sizes\n1,234\n", "f:2: error: each line could be a key"},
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
    expectError(Text, {}, Start);
}

TEST(KeyFile, FindsDuplicatesThatDifferInCase) {
  ReadOptions IgnoringCase = AsStrings;
  IgnoringCase.IgnoreCase = true;
  EXPECT_EQ(errorOf("Host\nHOST\n", AsStrings), "no error");
  EXPECT_EQ(
      errorOf("Host\nHOST\n", IgnoringCase),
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
