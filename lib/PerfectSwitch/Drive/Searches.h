//===- Searches.h - Rewrites a module's searches ----------------*- C++ -*-===//

#ifndef PERFECTSWITCH_DRIVE_SEARCHES_H
#define PERFECTSWITCH_DRIVE_SEARCHES_H

#include "Drive/Judge.h"

namespace perfectswitch {

/// Returns whether any was rewritten.
bool rewriteSearches(llvm::Module &M, Judge &J);

} // namespace perfectswitch

#endif // PERFECTSWITCH_DRIVE_SEARCHES_H
