//===- ChainRewriter.h - Putting a lookup before a chain --------*- C++ -*-===//

#ifndef PERFECTSWITCH_STRINGS_CHAINREWRITER_H
#define PERFECTSWITCH_STRINGS_CHAINREWRITER_H

#include "Rewrite/TablePool.h"
#include "Strings/ChainPlan.h"

namespace perfectswitch::strings {

/// Sends each string from the root straight to its exit. Nothing is deleted:
/// the old tests become unreachable, unless other code still leads to them.
void rewriteChain(const Chain &C, const ChainPlan &Plan, TablePool &Pool,
                  const llvm::TargetLibraryInfo &Library);

} // namespace perfectswitch::strings

#endif // PERFECTSWITCH_STRINGS_CHAINREWRITER_H
