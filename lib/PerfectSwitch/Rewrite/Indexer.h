//===- Indexer.h - Makes a loop skip turns ----------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_REWRITE_INDEXER_H
#define PERFECTSWITCH_REWRITE_INDEXER_H

#include "Plan/Plan.h"
#include "Rewrite/TablePool.h"

namespace perfectswitch {

/// \p Plans are for scans of one loop, each under assumptions of its own.
void indexLoop(llvm::ArrayRef<const Plan *> Plans, const TargetInfo &Target,
               TablePool &Pool);

} // namespace perfectswitch

#endif // PERFECTSWITCH_REWRITE_INDEXER_H
