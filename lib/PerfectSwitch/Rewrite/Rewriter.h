//===- Rewriter.h - Carries out a plan --------------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_REWRITE_REWRITER_H
#define PERFECTSWITCH_REWRITE_REWRITER_H

#include "Plan/Plan.h"
#include "Rewrite/TablePool.h"

namespace perfectswitch {

/// Replaces the switch that \p P was made for. It cannot fail, and it leaves
/// the plan's model dangling.
void rewriteSwitch(const Plan &P, TablePool &Pool);

} // namespace perfectswitch

#endif // PERFECTSWITCH_REWRITE_REWRITER_H
