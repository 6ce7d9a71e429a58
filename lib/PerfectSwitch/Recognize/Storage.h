//===- Storage.h - How a table holds a constant -----------------*- C++ -*-===//

#ifndef PERFECTSWITCH_RECOGNIZE_STORAGE_H
#define PERFECTSWITCH_RECOGNIZE_STORAGE_H

#include "Target.h"
#include <optional>

namespace llvm {
class Constant;
class DataLayout;
} // namespace llvm

namespace perfectswitch {

/// Constants of one type can share a table if their storage is equal.
struct Storage {
  enum Kind : uint8_t {
    /// An integer or a float of at most 64 bits, as an integer.
    Bits,
    /// An address that no table may hold, as its distance from Base.
    Offset,
    /// An address or null; relative to the table in position-independent code.
    Address,
    /// Anything else that needs no relocation, as it is.
    Data
  };
  Kind How;
  llvm::Constant *Base = nullptr;

  bool operator==(const Storage &Other) const {
    return How == Other.How && Base == Other.Base;
  }
};

/// How a table can hold \p C, which is no aggregate, if it can.
std::optional<Storage> getStorage(llvm::Constant &C, const llvm::DataLayout &DL,
                                  const TargetInfo &Target);

/// The width of the integers that stand for a Bits or Offset constant.
unsigned getStoredWidth(const llvm::Constant &C, const llvm::DataLayout &DL);
/// The integer that stands for a Bits or Offset constant.
uint64_t getStoredBits(const llvm::Constant &C, const llvm::DataLayout &DL);

} // namespace perfectswitch

#endif // PERFECTSWITCH_RECOGNIZE_STORAGE_H
