//===- Refusal.h - Why code is left alone -----------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_REFUSAL_H
#define PERFECTSWITCH_REFUSAL_H

#include "llvm/ADT/StringRef.h"

namespace perfectswitch {

struct Refusal {
  /// The remark's name in optimization records. Users filter on it.
  llvm::StringLiteral Name;
  llvm::StringLiteral Reason;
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
inline constexpr Refusal Trivial{"Trivial", "there is nothing to look up"};
inline constexpr Refusal AlreadyDense{"AlreadyDense",
                                      "it is already one dense table"};
inline constexpr Refusal AlreadyRewritten{
    "AlreadyRewritten", "it is the result of an earlier rewrite"};
inline constexpr Refusal MethodUnavailable{
    "MethodUnavailable",
    "the method needs vector instructions that this function may not use"};

// Profitability.
inline constexpr Refusal TooSmall{
    "TooSmall", "a few compares or one bit test are as cheap as a lookup"};
inline constexpr Refusal DenseEnough{
    "DenseEnough", "its keys are dense, and LLVM needs no hash for those"};
inline constexpr Refusal AwaitsVectorizer{
    "AwaitsVectorizer", "it is small and in an innermost loop, so it is left "
                        "to the link step, where the loop may be vectorized"};
inline constexpr Refusal NotFaster{"NotFaster",
                                   "a lookup would not be clearly faster"};
inline constexpr Refusal SlowerOnSomeInput{
    "SlowerOnSomeInput",
    "a lookup would gain on some inputs but lose on others"};
inline constexpr Refusal NotSmaller{"NotSmaller",
                                    "the code is optimized for size, and a "
                                    "lookup would not be clearly smaller"};

} // namespace refusal
} // namespace perfectswitch

#endif // PERFECTSWITCH_REFUSAL_H
