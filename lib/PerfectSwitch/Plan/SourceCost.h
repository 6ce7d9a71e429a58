//===- SourceCost.h - What lies around a lookup's program -------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_SOURCECOST_H
#define PERFECTSWITCH_PLAN_SOURCECOST_H

#include "Describe/Partition.h"
#include "Plan/Price.h"

namespace perfectswitch {

/// Adds old code that the explorer followed.
void addEfforts(Price &Cost, llvm::ArrayRef<Effort> Efforts,
                const TargetInfo &Target);

/// Adds what Rewrite/KeyEmitter makes for \p Through: the tests of assumptions,
/// the packing of fields, and the search for a string's end.
void addKey(Price &Cost, const Partition &P, Traffic Through,
            const TargetInfo &Target);

/// Adds a call of memchr or memcmp on a short string.
void addLibraryCall(Price &Cost, Traffic Through);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_SOURCECOST_H
