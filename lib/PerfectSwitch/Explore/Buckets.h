//===- Buckets.h - The bits that best divide some rows ----------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_BUCKETS_H
#define PERFECTSWITCH_EXPLORE_BUCKETS_H

#include "Explore/Diagram.h"

namespace perfectswitch {

struct Buckets {
  /// The bits that number a bucket, the highest first.
  std::vector<Variable> Variables;
  /// For each bucket, the rows that have a key in it, ascending.
  std::vector<llvm::SmallVector<uint32_t, 2>> Rows;
};

/// \p Candidates are the keys of each row.
Buckets divideRows(Diagrams &Sets, llvm::ArrayRef<KeySet> Candidates);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_BUCKETS_H
