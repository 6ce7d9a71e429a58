//===- Rewriter.h - Carries out a plan --------------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_REWRITE_REWRITER_H
#define PERFECTSWITCH_REWRITE_REWRITER_H

#include "Plan/Plan.h"
#include "Rewrite/TablePool.h"

namespace perfectswitch {

/// Replaces the switch that \p P was made for, or puts a lookup before its
/// search. It cannot fail, and it leaves the plan's model dangling.
void rewrite(const Plan &P, const TargetInfo &Target, TablePool &Pool);

/// The same, but before \p Root. Edges that have no block lead to \p Found.
void rewriteAt(const Plan &P, const TargetInfo &Target, TablePool &Pool,
               llvm::Instruction &Root, llvm::BasicBlock *Found);

} // namespace perfectswitch

#endif // PERFECTSWITCH_REWRITE_REWRITER_H
