//===- LibraryCallsTest.cpp -----------------------------------------------===//

#include "LibraryCalls.h"
#include "ParsedModule.h"
#include "llvm/TargetParser/Triple.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace perfectswitch;

static bool canCallMemchr(const std::string &Others,
                          const std::string &Attributes = "",
                          bool PostLink = false) {
  ParsedModule M(Others + "\ndefine void @caller() " + Attributes +
                 " { ret void }");
  const Function &Caller = *M->getFunction("caller");
  TargetLibraryInfoImpl Linux(Triple("x86_64-unknown-linux-gnu"));
  Options Opts;
  Opts.PostLink = PostLink;
  return canCall(LibFunc_memchr, "memchr", Caller,
                 TargetLibraryInfo(Linux, &Caller), Opts);
}

static constexpr const char *Declared = "declare ptr @memchr(ptr, i32, i64)\n";

TEST(LibraryCalls, AllowsTheLibrarysRoutine) {
  EXPECT_TRUE(canCallMemchr(""));
  EXPECT_TRUE(canCallMemchr(Declared));
}

TEST(LibraryCalls, RefusesWhereBuiltinsAreOff) {
  EXPECT_FALSE(canCallMemchr("", R"("no-builtins")"));
  EXPECT_FALSE(canCallMemchr("", R"("no-builtin-memchr")"));
}

TEST(LibraryCalls, RefusesTheFilesOwnSymbol) {
  for (const char *Own :
       {"define ptr @memchr(ptr %s, i32 %c, i64 %n) { ret ptr %s }",
        "define internal ptr @memchr(ptr %s, i32 %c, i64 %n) { ret ptr %s }",
        "@memchr = alias void (), ptr @caller", "@memchr = external global i8",
        "declare i8 @memchr()",
        "declare extern_weak ptr @memchr(ptr, i32, i64)",
        R"(module asm "memchr: ret")"})
    EXPECT_FALSE(canCallMemchr(Own)) << Own;
}

TEST(LibraryCalls, RefusesUnderWindowsExceptions) {
  EXPECT_FALSE(canCallMemchr("declare i32 @__CxxFrameHandler3(...)",
                             "personality ptr @__CxxFrameHandler3"));
  EXPECT_TRUE(canCallMemchr("declare i32 @__gxx_personality_v0(...)",
                            "personality ptr @__gxx_personality_v0"));
}

TEST(LibraryCalls, InALinkAllowsOnlyWhatIsAlreadyUsed) {
  EXPECT_FALSE(canCallMemchr("", "", /*PostLink=*/true));
  EXPECT_FALSE(canCallMemchr(Declared, "", /*PostLink=*/true));
  EXPECT_TRUE(canCallMemchr(std::string(Declared) + "@p = global ptr @memchr",
                            "", /*PostLink=*/true));
}
