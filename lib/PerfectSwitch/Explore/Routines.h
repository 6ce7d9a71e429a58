//===- Routines.h - What is known of the library ----------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_ROUTINES_H
#define PERFECTSWITCH_EXPLORE_ROUTINES_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class CallBase;
} // namespace llvm

namespace perfectswitch {

struct Routine {
  enum KindType : uint8_t {
    /// Orders two strings.
    Compare,
    /// std::string::compare with a C string.
    CompareObject,
    /// Gives the address of a character in a string.
    Find,
    Measure,
    /// tolower and toupper.
    MapCase,
    /// Gives the address of a pointer to the table that one of those uses.
    LocateCaseTable,
    /// Gives the address of other data of the locale.
    Locate,
  };
  enum Trait : uint8_t {
    StopsAtNul = 1,
    /// The last argument limits how many characters are read.
    HasSize = 2,
    /// It lowers letters as the locale says.
    Lowers = 4,
    /// Only whether the result is zero means anything.
    HasNoOrder = 8,
    IsWide = 16,
  };

  bool has(Trait T) const { return Traits & T; }

  llvm::StringLiteral Name;
  KindType Kind;
  /// A letter for the result and each parameter: i for integer, p for pointer.
  llvm::StringLiteral Prototype;
  uint8_t Traits;
};

/// The routine that has the name and the prototype of the callee, or null.
const Routine *findRoutineByName(const llvm::CallBase &Call);
/// The same, but only if the call is sure to mean what the library says.
const Routine *findRoutine(const llvm::CallBase &Call,
                           llvm::FunctionAnalysisManager &FAM);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_ROUTINES_H
