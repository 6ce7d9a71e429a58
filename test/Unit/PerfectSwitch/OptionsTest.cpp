//===- OptionsTest.cpp - Parsing and printing options ---------------------===//

#include "PerfectSwitch/Options.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace perfectswitch;

/// The options as printed, or the error.
static std::string reprint(StringRef Text, Options Base = {}) {
  Expected<Options> Parsed = parseOptions(Text, Base);
  if (!Parsed)
    return toString(Parsed.takeError());
  std::string Printed;
  raw_string_ostream OS(Printed);
  printPassParameters(OS, *Parsed);
  return Printed;
}

TEST(OptionsTest, DefaultsPrintAsNothing) { EXPECT_EQ(reprint(""), ""); }

TEST(OptionsTest, EveryMethodRoundTrips) {
  for (perfecthash::Method M : perfecthash::AllMethods) {
    std::string Text = std::string("method=") + getName(M) + ";minimal;force";
    EXPECT_EQ(reprint(Text), "<" + Text + ">");
  }
}

TEST(OptionsTest, SpacesAndEmptyPartsAreIgnored) {
  EXPECT_EQ(reprint(" force ;; method=chm;\r\n"), "<method=chm;force>");
}

TEST(OptionsTest, LaterOptionsOverrideEarlierOnes) {
  Options Base = cantFail(parseOptions("method=chm;minimal;force"));
  EXPECT_EQ(reprint("method=trie;no-force", Base), "<method=trie;minimal>");
}

TEST(OptionsTest, ErrorsListTheChoices) {
  EXPECT_EQ(reprint("method="),
            "unknown method ''; the methods are " + perfecthash::listMethods());
  EXPECT_EQ(
      reprint("force,minimal"),
      "unknown option 'force,minimal'; the options, separated by ';', are "
      "method=NAME, [no-]minimal, [no-]force, [no-]pre-link, "
      "[no-]post-link, [no-]print");
}
