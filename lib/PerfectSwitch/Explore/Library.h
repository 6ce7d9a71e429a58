//===- Library.h - Running the library's routines ---------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_LIBRARY_H
#define PERFECTSWITCH_EXPLORE_LIBRARY_H

#include "Explore/Workspace.h"

namespace perfectswitch {

/// What \p Call, of routine \p R, gives for the terms \p Arguments.
Diagram runRoutine(Workspace &W, const Routine &R, llvm::CallBase &Call,
                   llvm::ArrayRef<TermId> Arguments);

/// What a load from one of the locale's tables of case gives; nothing for any
/// other address.
std::optional<Diagram> loadCaseTable(Workspace &W, llvm::Type *Ty,
                                     TermId Address);

/// The pointer and the length with which libstdc++ begins a std::string.
std::pair<TermId, TermId> getStringParts(Terms &Pool, TermId Object);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_LIBRARY_H
