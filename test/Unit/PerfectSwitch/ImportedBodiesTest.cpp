//===- ImportedBodiesTest.cpp ---------------------------------------------===//

#include "Explore/ImportedBodies.h"
#include "ParsedModule.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace perfectswitch;

/// Whether the imported \p Name can be looked into after LLVM has dropped it.
/// @helper has \p Body, and is called with \p Argument.
static bool isKept(const std::string &Body, const std::string &Argument = "@t",
                   StringRef Name = "helper") {
  ParsedModule M(R"(
    @t = internal constant [2 x ptr] zeroinitializer
    @count = internal global i8 0
    declare void @unknown()
    define available_externally void @reads(ptr %p) { ret void }
    define available_externally void @writes(ptr %p) {
      store i8 0, ptr %p
      ret void
    }
    define void @caller(ptr %other) {
      %row = load ptr, ptr @t
      call void @helper(ptr )" +
                 Argument + R"()
      ret void
    }
    define available_externally void @helper(ptr %p) optsize {
    )" + Body + "\nret void\n}");
  size_t NumFunctions = M->size();
  ModuleAnalysisManager MAM;
  KeepBodiesPass::run(*M, MAM);
  for (Function &F : *M)
    if (F.hasAvailableExternallyLinkage())
      F.deleteBody();
  HideBodiesPass::run(*M, MAM);
  EXPECT_FALSE(verifyModule(*M, &errs()));

  const Function *Copy = findImportedBody(*M->getFunction(Name));
  bool IsKept = Copy && !Copy->empty() && Copy->isDeclarationForLinker();
  bool HasCopies = M->size() != NumFunctions;
  EXPECT_EQ(dropImportedBodies(*M), HasCopies);
  EXPECT_EQ(M->size(), NumFunctions);
  return IsKept;
}

TEST(ImportedBodies, KeepsAReaderThatIsHandedATable) {
  EXPECT_TRUE(isKept("%x = load i8, ptr %p"));
  EXPECT_TRUE(isKept("%x = load i8, ptr %p", "%row"));
  EXPECT_TRUE(isKept("%slot = alloca ptr\nstore ptr %p, ptr %slot"));
  EXPECT_FALSE(isKept("%x = load i8, ptr %p", "%other"));
}

TEST(ImportedBodies, KeepsOnlyWhatTheHelperCalls) {
  EXPECT_TRUE(isKept("call void @reads(ptr %p)", "@t", "reads"));
  EXPECT_FALSE(isKept("", "@t", "reads"));
}

TEST(ImportedBodies, LeavesWriters) {
  EXPECT_FALSE(isKept("store i8 0, ptr %p"));
  EXPECT_FALSE(isKept("call void @unknown()"));
  EXPECT_FALSE(isKept("call void @writes(ptr %p)"));
}

TEST(ImportedBodies, LeavesLargeBodiesAndUsersOfStatics) {
  std::string Large;
  for (unsigned I = 0; I != 1000; ++I)
    Large += "load i8, ptr %p\n";
  EXPECT_FALSE(isKept(Large));
  EXPECT_FALSE(isKept("%x = load i8, ptr @count"));
}
