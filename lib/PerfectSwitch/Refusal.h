//===- Refusal.h - Why code is left alone -----------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_REFUSAL_H
#define PERFECTSWITCH_REFUSAL_H

#include "llvm/ADT/StringRef.h"

namespace perfectswitch {

struct Refusal {
  /// The remark's name in optimization records. Users filter on it.
  llvm::StringLiteral Name;
  llvm::StringLiteral Reason;

  enum KindType : uint8_t {
    /// Something that a user may be able to remove.
    Obstacle,
    /// A lookup was priced, and lost.
    Cost,
    /// There was never anything to gain.
    Needless
  };
  KindType Kind = Obstacle;
};

namespace refusal {

// Legality, which `force` does not override.
inline constexpr Refusal Forbidden{"Forbidden", "PERFECT_SWITCH_FORBID is set"};
inline constexpr Refusal OptNone{"OptNone",
                                 "the function is not to be optimized"};
inline constexpr Refusal NoJumpTables{
    "NoJumpTables", "tables are disabled, as by -fno-jump-tables"};
inline constexpr Refusal OwnSection{
    "OwnSection",
    "the function has its own section, and a table would lie outside it"};
inline constexpr Refusal MemorySanitizer{
    "MemorySanitizer", "a hash would blur what MemorySanitizer tracks"};
inline constexpr Refusal Fuzzing{"Fuzzing",
                                 "the fuzzer needs to see the comparisons"};
inline constexpr Refusal TracksValues{
    "TracksValues", "a table would hide the flow of values from the sanitizer"};
inline constexpr Refusal SuspendsCoroutine{
    "SuspendsCoroutine", "it suspends a coroutine that is yet to be split"};
inline constexpr Refusal LoadHardening{"LoadHardening",
                                       "speculative load hardening is on"};
inline constexpr Refusal UnsupportedTarget{
    "UnsupportedTarget",
    "the target is a GPU, has no lookup tables or has no multiplier"};
inline constexpr Refusal NoIndirectJumps{
    "NoIndirectJumps", "dispatch needs a jump table, which this build "
                       "(retpoline, LVI) or target rules out"};
inline constexpr Refusal NeedsRelocations{
    "NeedsRelocations", "the link step would turn a jump table to these "
                        "addresses into a table of dynamic relocations"};
inline constexpr Refusal TooWide{"TooWide",
                                 "the condition is wider than 64 bits"};
inline constexpr Refusal TooManyCases{"TooManyCases",
                                      "it is over the limit of 1048576 cases"};
inline constexpr Refusal Trivial{"Trivial", "there is nothing to look up",
                                 Refusal::Needless};
inline constexpr Refusal AlreadyDense{
    "AlreadyDense", "it is already one dense table", Refusal::Needless};
inline constexpr Refusal AlreadyRewritten{
    "AlreadyRewritten", "it is the result of an earlier rewrite",
    Refusal::Needless};
inline constexpr Refusal MethodUnavailable{
    "MethodUnavailable",
    "the method needs vector instructions that this function may not use"};
inline constexpr Refusal NoBuiltin{
    "NoBuiltin", "the comparing function is not the library's, as under "
                 "-fno-builtin or -ffreestanding"};
inline constexpr Refusal SanitizerChecksCalls{
    "SanitizerChecksCalls", "the sanitizer needs to see the comparisons"};
inline constexpr Refusal MayBeUnreadable{
    "MayBeUnreadable", "a lookup would read bytes of the string that the tests "
                       "do not always read"};
inline constexpr Refusal NoLibraryCall{
    "NoLibraryCall",
    "a word of over 32 bytes needs memcmp, which cannot be called from here"};
inline constexpr Refusal NoFunctionFound{
    "NoFunctionFound", "the method that was asked for cannot hash the words on "
                       "this target"};

// Searches that could not be followed.
inline constexpr Refusal ExportedTable{
    "ExportedTable", "another file could change the table; make it const, or "
                     "static"};
inline constexpr Refusal WritableTable{
    "WritableTable", "the table might be written through a pointer that leaves "
                     "this file; make it const"};
inline constexpr Refusal WrittenTable{
    "WrittenTable",
    "the table is written at run time; keep the keys in a const "
    "table of their own"};
inline constexpr Refusal TableElsewhere{
    "TableElsewhere",
    "the table is defined in another file, or can be replaced "
    "from there; use LTO (full, not thin), or make it static const here"};
inline constexpr Refusal HelperElsewhere{
    "HelperElsewhere",
    "the function that compares is in another file, or can be replaced from "
    "there; use LTO with the plugin in the linker, or make it static here"};
inline constexpr Refusal LibrarySearch{
    "LibrarySearch", "the C library does the searching, and its header has no "
                     "body to follow; write the loop out"};
inline constexpr Refusal SeveralStrings{
    "SeveralStrings",
    "its key is made of several strings; look each up in a table of its own, "
    "then search for the numbers that those give"};
inline constexpr Refusal SkipsRows{
    "SkipsRows", "the loop moves on by more rows in some turns than in others; "
                 "take one row a turn, and pass over a row with 'continue'"};
inline constexpr Refusal NotUnderstood{
    "NotUnderstood",
    "its tests are not all of one key against constants, or have side effects "
    "between them; test the key first, with strcmp, memcmp or =="};
inline constexpr Refusal TooMuchToExplore{
    "TooMuchToExplore",
    "following it would take too much compile time; put the "
    "search in one function that is not inlined"};

// Profitability.
inline constexpr Refusal TooFewLiterals{
    "TooFewLiterals", "so few comparisons are as cheap as a lookup",
    Refusal::Needless};
inline constexpr Refusal TooSmall{
    "TooSmall", "a few compares or one bit test are as cheap as a lookup",
    Refusal::Needless};
inline constexpr Refusal DenseEnough{
    "DenseEnough", "its keys are dense, and LLVM needs no hash for those",
    Refusal::Needless};
inline constexpr Refusal AwaitsVectorizer{
    "AwaitsVectorizer",
    "it is small, and is or may end up in a loop, so it is left "
    "to the link step, where the loop may be vectorized",
    Refusal::Needless};
inline constexpr Refusal NotFaster{
    "NotFaster", "a lookup would not be clearly faster", Refusal::Cost};
inline constexpr Refusal SlowerOnSomeInput{
    "SlowerOnSomeInput",
    "a lookup would gain on some inputs but lose on others", Refusal::Cost};
inline constexpr Refusal NotSmaller{"NotSmaller",
                                    "the code is optimized for size, and a "
                                    "lookup would not be clearly smaller",
                                    Refusal::Cost};

} // namespace refusal
} // namespace perfectswitch

#endif // PERFECTSWITCH_REFUSAL_H
