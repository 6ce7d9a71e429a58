//===- Lengths.h - Tables in place of strlen --------------------*- C++ -*-===//
//
// Where each case builds a std::string from a literal and LLVM has not inlined
// the constructor, a third of the time goes on measuring the literal. Once the
// cases are one call, it can go to a copy that is told the length by a table.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_RECOGNIZE_LENGTHS_H
#define PERFECTSWITCH_RECOGNIZE_LENGTHS_H

#include "Recognize/SwitchModel.h"
#include "llvm/IR/PassManager.h"

namespace perfectswitch {

/// Marks a callee's copy. It calls no further copies, or two functions that
/// call each other would be copied for ever.
inline constexpr llvm::StringLiteral MeasuredAttribute =
    "perfect-switch-measured";

/// Adds a column of lengths for each column of strings that an action passes to
/// a small function which calls strlen on it.
void addLengthColumns(SwitchModel &Model, llvm::FunctionAnalysisManager &FAM);

} // namespace perfectswitch

#endif // PERFECTSWITCH_RECOGNIZE_LENGTHS_H
