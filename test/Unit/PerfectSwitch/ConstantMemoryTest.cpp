//===- ConstantMemoryTest.cpp ---------------------------------------------===//

#include "Explore/ConstantMemory.h"
#include "Explore/OffsetSet.h"
#include "ParsedModule.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace perfectswitch;
using Doubt = ConstantMemory::Doubt;

static Doubt getDoubt(const std::string &Text) {
  ParsedModule M(Text);
  return ConstantMemory().getDoubt(*M->getNamedGlobal("t"));
}

/// The doubt about a static table @t, given a function's body and other code.
static Doubt getDoubtAfter(const std::string &Body,
                           const std::string &Others = "") {
  return getDoubt(
      "@t = internal global [4 x i32] [i32 1, i32 2, i32 3, i32 4]\n"
      "declare void @unknown(...)\n" +
      Others + "\ndefine void @f(i1 %c, i64 %i, ptr %out) {\n" + "entry:\n" +
      Body + "\nret void\n}");
}

namespace {
/// Code that leaves an address within @t in %p.
struct Route {
  const char *Name;
  const char *Body;
  const char *Others = "";
};
} // namespace

static const Route Routes[] = {
    {"index", "%p = getelementptr i32, ptr @t, i64 %i"},
    {"constant", "%p = freeze ptr getelementptr (i8, ptr @t, i64 4)"},
    {"select", "%p = select i1 %c, ptr @t, ptr %out"},
    {"loop", R"(br label %loop
      loop:
      %p = phi ptr [ @t, %entry ], [ %next, %loop ]
      %next = getelementptr inbounds i32, ptr %p, i64 1
      %more = icmp ne ptr %next, getelementptr (i8, ptr @t, i64 16)
      br i1 %more, label %loop, label %done
      done:)"},
    {"integer", R"(%n = ptrtoint ptr @t to i64
      %m = add i64 %n, %i
      %p = inttoptr i64 %m to ptr)"},
    {"distance from another object", R"(%a = ptrtoint ptr @t to i64
      %b = ptrtoint ptr %out to i64
      %d = sub i64 %a, %b
      %n = add i64 %b, %d
      %p = inttoptr i64 %n to ptr)"},
    {"aggregate", "%p = extractvalue { i8, ptr } { i8 0, ptr @t }, 1"},
    {"vector", "%p = extractelement <2 x ptr> <ptr null, ptr @t>, i64 %i"},
    {"local getter", "%p = call ptr @get()",
     "define internal ptr @get() { ret ptr @t }"},
    {"exported helper", "%p = call ptr @find(ptr @t)", R"(
      define ptr @find(ptr %a) {
        %r = call ptr @inner(ptr %a)
        ret ptr %r
      }
      define ptr @inner(ptr %a) { ret ptr %a })"},
    {"second call of a helper",
     "%q = call ptr @same(ptr @t)\n%p = call ptr @same(ptr %q)",
     "define ptr @same(ptr %a) { ret ptr %a }"},
    {"pure routine", "%p = call ptr @strchr(ptr @t, i32 1)",
     "declare ptr @strchr(ptr, i32) nounwind memory(argmem: read)"},
    {"static pointer", "%p = load ptr, ptr @v", R"(
      @v = internal global ptr null
      define void @set() {
        store ptr @t, ptr @v
        ret void
      })"},
    {"stack slot", R"(%s = alloca [4 x ptr]
      %at = getelementptr inbounds ptr, ptr %s, i64 %i
      store ptr @t, ptr %at
      %third = getelementptr inbounds i8, ptr %s, i64 16
      %p = load ptr, ptr %third)"},
    {"either slot", R"(%a = alloca ptr
      %b = alloca [2 x ptr]
      %second = getelementptr inbounds i8, ptr %b, i64 8
      %s = select i1 %c, ptr %a, ptr %second
      store ptr @t, ptr %s
      %p = load ptr, ptr %second)"},
    {"table of tables", R"(
      %at = getelementptr inbounds { i64, ptr }, ptr @all, i64 %i, i32 1
      %p = load ptr, ptr %at)",
     "@all = internal constant [2 x { i64, ptr }] [{ i64, ptr } "
     "zeroinitializer, { i64, ptr } { i64 4, ptr @t }]"},
    {"two levels", R"(%q = load ptr, ptr @outer
      %at = getelementptr inbounds i8, ptr %q, i64 -8
      %p = load ptr, ptr %at)",
     R"(@inner = internal global [2 x ptr] [ptr @t, ptr @inner]
      @outer = internal global ptr getelementptr inbounds (i8, ptr @inner, i64 8))"},
    {"holder handed to a helper", "%p = call ptr @first(ptr @v)", R"(
      @v = internal global ptr @t
      define ptr @first(ptr %a) {
        %r = load ptr, ptr %a
        ret ptr %r
      })"},
    {"holder handed to a pure routine", "%p = call ptr @first(ptr @v)",
     R"(@v = internal global ptr @t
      declare ptr @first(ptr nocapture) nounwind memory(read))"},
    {"holder passed by value", "%p = call ptr @first(ptr byval(ptr) @v)",
     R"(@v = internal global ptr @t
      declare ptr @first(ptr byval(ptr)) nounwind memory(read))"},
    {"copied struct", R"(%s = alloca { i64, ptr }
      call void @llvm.memcpy.p0.p0.i64(ptr %s, ptr @v, i64 16, i1 false)
      %at = getelementptr inbounds i8, ptr %s, i64 8
      %p = load ptr, ptr %at)",
     "@v = internal constant { i64, ptr } { i64 4, ptr @t }"},
    {"copied by halves", R"(%s = alloca ptr
      %low = load i32, ptr @v
      store i32 %low, ptr %s
      %high = load i32, ptr getelementptr inbounds (i8, ptr @v, i64 4)
      %at = getelementptr inbounds i8, ptr %s, i64 4
      store i32 %high, ptr %at
      %p = load ptr, ptr %s)",
     "@v = internal global ptr @t"},
    {"index that wraps", R"(%at = getelementptr [3 x i64], ptr @v, i64 %i
      %p = load ptr, ptr %at)",
     "@v = internal global [3 x ptr] [ptr null, ptr @t, ptr null]"}};

TEST(ConstantMemory, FollowsEachRouteToItsEnd) {
  for (const Route &R : Routes) {
    auto After = [&](const char *End) {
      return getDoubtAfter(std::string(R.Body) + "\n" + End, R.Others);
    };
    EXPECT_EQ(After("%x = load i32, ptr %p\nstore i32 %x, ptr %out"),
              Doubt::None)
        << R.Name;
    EXPECT_EQ(After("store i32 0, ptr %p"), Doubt::Written) << R.Name;
    EXPECT_EQ(After("store ptr %p, ptr %out"), Doubt::Escapes) << R.Name;
    EXPECT_EQ(After("call void (...) @unknown(ptr %p)"), Doubt::Escapes)
        << R.Name;
  }
}

TEST(ConstantMemory, JudgesTheDefinition) {
  const std::pair<const char *, Doubt> Cases[] = {
      {"@t = constant i32 1", Doubt::None},
      {"@t = linkonce_odr constant i32 1", Doubt::None},
      {"@t = internal thread_local global i32 1", Doubt::None},
      {"@t = external constant i32", Doubt::DefinedElsewhere},
      {"@t = weak constant i32 1", Doubt::DefinedElsewhere},
      {"@t = internal externally_initialized global i32 1",
       Doubt::DefinedElsewhere},
      {"@t = global i32 1", Doubt::Exported},
      {"@t = hidden global i32 1", Doubt::Exported},
      {R"(@t = internal global i32 1, section "set")", Doubt::Exported},
      {R"(@t = internal global i32 1 "data-section"="set")", Doubt::Exported},
      {"module asm \"incl t\"\n@t = internal global i32 1", Doubt::Exported}};
  for (auto [Text, Expected] : Cases)
    EXPECT_EQ(getDoubt(Text), Expected) << Text;
}

TEST(ConstantMemory, SeesEscapesThroughGlobals) {
  for (const char *Others : {
           "@a = alias i32, ptr @t",
           "@v = constant ptr @t",
           "@v = internal global ptr @t\n@w = global ptr @v",
           R"(@v = internal global ptr @t, section "set")",
           "@v = global i64 ptrtoint (ptr @t to i64)",
           "@llvm.used = appending global [1 x ptr] [ptr @t]",
           "@llvm.compiler.used = appending global [1 x ptr] [ptr @t]",
           "define void @g() prefix ptr @t { ret void }",
           "define ptr @get() { ret ptr @t }",
           "define internal ptr @get() { ret ptr @t }\n@v = global ptr @get",
       })
    EXPECT_EQ(getDoubtAfter("", Others), Doubt::Escapes) << Others;
}

TEST(ConstantMemory, SeesEscapesAndWritesInCode) {
  const Route Cases[] = {
      {"compressed", R"(%a = ptrtoint ptr @t to i64
        %b = ptrtoint ptr %out to i64
        %d = sub i64 %a, %b
        %h = ashr exact i64 %d, 3
        store i64 %h, ptr %out)"},
      {"distance from null", R"(%p = select i1 %c, ptr @t, ptr null
        %a = ptrtoint ptr %p to i64
        %d = sub i64 ptrtoint (ptr @t to i64), %a
        store i64 %d, ptr %out)"},
      {"offset from null", R"(%n = ptrtoint ptr @t to i64
      %p = getelementptr i8, ptr null, i64 %n)"},
      {"index out of another object", R"(%a = ptrtoint ptr @t to i64
        %q = getelementptr i8, ptr %out, i64 %a
        %b = ptrtoint ptr %q to i64
        %e = ptrtoint ptr %out to i64
        %d = sub i64 %b, %e
        store i64 %d, ptr %out)"},
      {"printed", R"(%a = ptrtoint ptr @t to i64
        %digit = and i64 %a, 15
        %p = getelementptr i8, ptr %out, i64 %digit
        %letter = load i8, ptr %p
        store i8 %letter, ptr %out)"},
      {"switched on", R"(%a = ptrtoint ptr @t to i8
        switch i8 %a, label %done [ i8 0, label %done ]
        done:)"},
      {"volatile", "%x = load volatile i32, ptr @t"},
      {"atomic", "%x = atomicrmw add ptr @t, i32 1 monotonic"},
      {"exchange", "%x = cmpxchg ptr %out, ptr null, ptr @t seq_cst seq_cst"},
      {"assembly", R"(call void asm "", "r"(ptr @t) nounwind memory(none))"},
      {"bundle", R"(call void (...) @unknown() [ "any"(ptr @t) ])"},
      {"indirect call", "call void %out(ptr @t)"},
      {"fill", "call void @llvm.memset.p0.i64(ptr @t, i8 0, i64 4, i1 false)"},
      {"may write", "call void (...) @unknown(ptr nocapture @t)"},
      {"may keep", "call void (...) @unknown(ptr readonly @t)"},
      {"may throw it", "call void (...) @unknown(ptr @t) memory(read)"},
      {"variadic", "call void (...) @g(ptr @t)",
       "define internal void @g(...) { ret void }"},
      {"replaceable", "call void @g(ptr @t)",
       "define weak void @g(ptr %a) { ret void }"},
      {"naked", "call void @g(ptr @t)",
       "define void @g(ptr %a) naked { unreachable }"},
      {"other type", "call void @g(i32 0, ptr @t)",
       "define void @g(ptr %a, ptr %b) { ret void }"},
      {"callback", "call void @each(ptr @g)", R"(
        define internal void @each(ptr %visit) {
          call void %visit(ptr @t)
          ret void
        }
        define internal void @g(ptr %a) {
          store i32 0, ptr %a
          ret void
        })"},
      {"kept, then returned to anyone", "%p = call ptr @swap(ptr @t)", R"(
        @v = internal global ptr null
        define ptr @swap(ptr %new) {
          %old = load ptr, ptr @v
          store ptr %new, ptr @v
          ret ptr %old
        })"},
      {"holder is read elsewhere",
       "call void (...) @unknown(ptr nocapture readonly @v)",
       "@v = internal constant ptr @t"},
      {"holder is passed by value",
       "call void (...) @unknown(ptr byval(ptr) @v)",
       "@v = internal constant ptr @t"},
      {"holder is copied out",
       "call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr @v, i64 8, i1 false)",
       "@v = internal constant ptr @t"},
      {"a byte of it is copied out",
       R"(%x = load i8, ptr getelementptr inbounds (i8, ptr @v, i64 7)
        store i8 %x, ptr %out)",
       "@v = internal constant ptr @t"}};
  for (const Route &R : Cases)
    EXPECT_NE(getDoubtAfter(R.Body, R.Others), Doubt::None) << R.Name;
}

TEST(ConstantMemory, AllowsWhatOnlyReads) {
  const Route Cases[] = {
      {"compare",
       "%x = call i32 @strcmp(ptr @t, ptr %out)\n"
       "store i32 %x, ptr %out",
       "declare i32 @strcmp(ptr nocapture, ptr nocapture) memory(argmem: "
       "read)"},
      {"print", "call void (...) @unknown(ptr nocapture readonly @t)"},
      {"by value", "call void (...) @unknown(ptr byval(i32) @t)"},
      {"copy",
       "call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr @t, i64 8, i1 false)"},
      {"row number", R"(%p = getelementptr i32, ptr @t, i64 %i
        %a = ptrtoint ptr %p to i64
        %d = sub i64 %a, ptrtoint (ptr @t to i64)
        store i64 %d, ptr %out)"},
      {"the holder changes", "store ptr %out, ptr @v",
       "@v = internal global ptr @t"},
      {"a helper returns another caller's table",
       R"(%p = call ptr @same(ptr @t)
        %q = call ptr @same(ptr %out)
        store i32 0, ptr %q)",
       "define ptr @same(ptr %a) { ret ptr %a }"},
      {"the field beside it escapes", R"(br label %loop
        loop:
        %row = phi ptr [ @all, %entry ], [ %next, %loop ]
        %name = load ptr, ptr %row
        call void (...) @unknown(ptr %name)
        %next = getelementptr inbounds i8, ptr %row, i64 16
        br i1 %c, label %loop, label %done
        done:)",
       "@all = internal global [4 x ptr] [ptr @f, ptr @t, ptr @f, ptr @t]"}};
  for (const Route &R : Cases)
    EXPECT_EQ(getDoubtAfter(R.Body, R.Others), Doubt::None) << R.Name;
}

TEST(ConstantMemory, FollowsALongChainOfCopies) {
  std::string Body, Others = "@v0 = internal global ptr @t\n";
  for (unsigned I = 1; I <= 2000; ++I) {
    std::string To = "@v" + std::to_string(I);
    Others += To + " = internal global ptr null\n";
    Body += "call void @llvm.memcpy.p0.p0.i64(ptr " + To + ", ptr @v" +
            std::to_string(I - 1) + ", i64 8, i1 false)\n";
  }
  EXPECT_EQ(getDoubtAfter(Body, Others), Doubt::None);
  EXPECT_EQ(getDoubtAfter(Body + "%p = load ptr, ptr @v2000\n"
                                 "store i8 0, ptr %p",
                          Others),
            Doubt::Written);
}

TEST(OffsetSet, OverlapsExactlyWhereSomeMembersDo) {
  for (int64_t Stride : {0, 1, 6, 12})
    for (int64_t OtherStride : {0, 8, 12})
      for (int64_t First = -13; First != 14; ++First) {
        bool Meets = false;
        for (int64_t I = -20; I != 20; ++I)
          for (int64_t J = -20; J != 20; ++J) {
            int64_t Gap = (5 + J * OtherStride) - (First + I * Stride);
            Meets |= Gap < 2 && -Gap < 3;
          }
        EXPECT_EQ((OffsetSet{First, Stride}.overlaps(2, {5, OtherStride}, 3)),
                  Meets)
            << First << " " << Stride << " " << OtherStride;
      }
}
