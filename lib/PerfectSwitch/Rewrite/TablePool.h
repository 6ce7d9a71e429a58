//===- TablePool.h - Lays tables out in globals -----------------*- C++ -*-===//

#ifndef PERFECTSWITCH_REWRITE_TABLEPOOL_H
#define PERFECTSWITCH_REWRITE_TABLEPOOL_H

#include "ConstantTable.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Alignment.h"
#include <optional>
#include <string>

namespace llvm {
class GlobalObject;
class GlobalVariable;
class Module;
} // namespace llvm

namespace perfectswitch {

struct TableRequest {
  ConstantTable Table;
  /// Set if several entries are read at once, so that they must be adjacent.
  llvm::MaybeAlign VectorAlign;
  /// Requests with the same nonzero group are read at the same index.
  unsigned Group = 0;
};

/// Entry i of a table is at byte Offset + i * Stride of Global.
struct TablePlace {
  llvm::GlobalVariable *Global = nullptr;
  uint64_t Offset = 0;
  uint64_t Stride = 0;
};

/// Puts the tables of one lookup in one global, so that one address serves them
/// all, and shares that global among equal lookups in a module.
class TablePool {
public:
  explicit TablePool(llvm::Module &M) : M(M) {}

  /// Returns the place of each request.
  std::vector<TablePlace> place(llvm::ArrayRef<TableRequest> Requests);

  /// Lets --gc-sections drop a table or a function that the pass has made, and
  /// what only it names, with the functions that use it.
  void giveOwnSection(llvm::GlobalObject &Made);

private:
  llvm::Module &M;
  /// Keeps the sections of different modules apart under LTO. Set on first use.
  std::optional<std::string> GroupSuffix;
  /// By contents, with relative entries measured from null.
  llvm::DenseMap<llvm::Constant *, llvm::GlobalVariable *> Globals;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_REWRITE_TABLEPOOL_H
