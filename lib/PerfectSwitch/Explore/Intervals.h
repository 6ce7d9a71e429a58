//===- Intervals.h - Integer keys as points and intervals -------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_INTERVALS_H
#define PERFECTSWITCH_EXPLORE_INTERVALS_H

#include "Explore/Outcomes.h"

namespace perfectswitch {

/// Makes \p Variables the key of \p D. They are bits of the key's integers, or
/// of its first byte.
void setFields(Division &D, Machine &M, llvm::ArrayRef<Variable> Variables);

/// Null if the outcomes do not lie in few enough intervals of at most 64 bits.
std::unique_ptr<Division> divideIntegers(Machine &M, Outcomes &Found,
                                         size_t MaxIntervals);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_INTERVALS_H
