//===- Tables.h - The tables that a pointer may be --------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_TABLES_H
#define PERFECTSWITCH_EXPLORE_TABLES_H

#include "Explore/Seeds.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

namespace perfectswitch {

/// Guesses which of the module's constant tables a loop may be given. Each
/// guess is tested at run time, so a wrong one costs only bytes.
class TableFinder {
public:
  TableFinder(llvm::Module &M, ModuleFacts &Facts) : M(M), Facts(Facts) {}

  /// One set of bindings for each table that the loop of \p S may search.
  std::vector<Bindings> findBindings(const Seed &S);

private:
  /// A table whose address is in the initializer of Holder.
  struct Stored {
    llvm::GlobalVariable *Holder;
    uint64_t Offset;
    llvm::GlobalVariable *Table;
  };

  /// A table whose address the code stores: in Variable, or else at Field of
  /// some record.
  struct Assigned {
    const llvm::GlobalVariable *Variable;
    uint64_t Field;
    llvm::Constant *Table;
  };

  llvm::SmallVector<llvm::Constant *, 2> findTables(llvm::Value *Pointer,
                                                    uint64_t Stride);
  bool isTable(const llvm::Value *V, uint64_t Stride);
  void bind(llvm::Value *Base, const llvm::Loop &L, uint64_t Stride,
            std::vector<Bindings> &Found);
  void bindArgument(llvm::Argument &Pointer, const llvm::Loop &L,
                    uint64_t Stride, std::vector<Bindings> &Found);
  void bindLoad(llvm::LoadInst &Pointer, uint64_t Stride,
                std::vector<Bindings> &Found);
  void bindResult(llvm::Value &Result, llvm::Value &Returned, uint64_t Stride,
                  std::vector<Bindings> &Found);
  const std::vector<Stored> &getStoredTables();
  const std::vector<Assigned> &getAssignedTables();

  llvm::Module &M;
  ModuleFacts &Facts;
  std::optional<std::vector<Stored>> StoredTables;
  std::optional<std::vector<Assigned>> AssignedTables;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_TABLES_H
