//===- ConstantTable.h - A table of IR constants ----------------*- C++ -*-===//

#ifndef PERFECTSWITCH_CONSTANTTABLE_H
#define PERFECTSWITCH_CONSTANTTABLE_H

#include <vector>

namespace llvm {
class Constant;
} // namespace llvm

namespace perfectswitch {

/// Holds what an integer table cannot: addresses, vectors and wide numbers.
struct ConstantTable {
  std::vector<llvm::Constant *> Entries;
  /// The entries are addresses or null, stored as 32-bit distances from the
  /// table so that they need no dynamic relocation.
  bool IsRelative = false;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_CONSTANTTABLE_H
