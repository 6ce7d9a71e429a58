//===- Refusals.h - Why a chain is left alone -------------------*- C++ -*-===//
//
// Those that also apply to a switch are in ../Refusal.h.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_STRINGS_REFUSALS_H
#define PERFECTSWITCH_STRINGS_REFUSALS_H

#include "Refusal.h"

namespace perfectswitch::refusal {

// Legality, which `force` does not override.
inline constexpr Refusal NoBuiltin{
    "NoBuiltin", "the comparing function is not the library's, as under "
                 "-fno-builtin or -ffreestanding"};
inline constexpr Refusal LocaleCompare{"LocaleCompare",
                                       "the comparison depends on the locale"};
inline constexpr Refusal PrefixCompare{
    "PrefixCompare", "the comparison may match a prefix of the string"};
inline constexpr Refusal NotWholeString{
    "NotWholeString", "the calls of memcmp are not seen to test all of one "
                      "string, with no side effect in between"};
inline constexpr Refusal SanitizerChecksCalls{
    "SanitizerChecksCalls", "the sanitizer needs to see the comparisons"};
inline constexpr Refusal MayBeUnreadable{
    "MayBeUnreadable", "a lookup would read bytes of the string that the tests "
                       "do not always read"};
inline constexpr Refusal NoLibraryCall{
    "NoLibraryCall",
    "the lookup needs strnlen or memcmp, which cannot be called from here"};
inline constexpr Refusal LiteralTooLong{
    "LiteralTooLong", "a literal is over the limit of 1048576 bytes"};
inline constexpr Refusal ComputesBetweenTests{
    "ComputesBetweenTests", "too much else is computed between the tests"};
inline constexpr Refusal TooMuchToExplore{
    "TooMuchToExplore",
    "the function has too many chains or table rows to follow them all"};
inline constexpr Refusal NoFunctionFound{
    "NoFunctionFound", "the method that was asked for cannot hash the literals "
                       "on this target"};

// Profitability.
inline constexpr Refusal TooFewLiterals{
    "TooFewLiterals", "so few comparisons are as cheap as a lookup"};

} // namespace perfectswitch::refusal

#endif // PERFECTSWITCH_STRINGS_REFUSALS_H
