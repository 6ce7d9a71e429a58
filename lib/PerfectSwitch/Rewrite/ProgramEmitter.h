//===- ProgramEmitter.h - A Program as LLVM IR ------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_REWRITE_PROGRAMEMITTER_H
#define PERFECTSWITCH_REWRITE_PROGRAMEMITTER_H

#include "PerfectHash/Program.h"
#include "Rewrite/TablePool.h"
#include "llvm/IR/IRBuilder.h"

namespace perfectswitch {

/// Emits each step when it is first needed, at the builder's place. An emitter
/// reuses what it has emitted, so it must move down the dominator tree; copy it
/// for a side branch.
class ProgramEmitter {
public:
  using Operand = perfecthash::Program::Value;

  /// A table of IR constants, and the row that is read from it.
  struct ConstantRead {
    const ConstantTable *Table;
    Operand Row;
  };

  /// Places the tables that \p Results and \p Reads need; nothing else may be
  /// emitted. If \p Code reads a string, its address is the last of \p Inputs.
  ProgramEmitter(llvm::IRBuilderBase &Builder, TablePool &Pool,
                 const perfecthash::Program &Code,
                 llvm::ArrayRef<llvm::Value *> Inputs,
                 const std::vector<Operand> &Results,
                 llvm::ArrayRef<ConstantRead> Reads = {});

  /// Gives an input that was null.
  void setInput(unsigned Number, llvm::Value *V) { Inputs[Number] = V; }
  /// The string's address is that of its end, and its first byte is the last.
  bool ReadsBackwards = false;

  llvm::Value *emit(Operand Result) { return emit(Result.Id); }
  llvm::Value *emit(ConstantRead Read);
  /// \p Row at the width of an address. Widening it again in a later block
  /// would cost an instruction.
  llvm::Value *emitIndex(Operand Row) { return widen(emit(Row)); }
  /// The address that \p Load, a step that loads from a table, would read.
  llvm::Value *emitAddressOf(Operand Load);

private:
  llvm::Value *emit(unsigned Id);
  llvm::Value *emitStep(const perfecthash::Program::Step &S,
                        llvm::ArrayRef<llvm::Value *> Operands);
  llvm::Value *emitRead(llvm::IntegerType *Ty, const TablePlace &Blank,
                        llvm::Value *Guard, llvm::Value *Offset);
  llvm::Value *emitAddress(const TablePlace &Place, llvm::Value *Row);
  llvm::Value *widen(llvm::Value *Row);

  llvm::IRBuilderBase &Builder;
  const perfecthash::Program &Code;
  llvm::SmallVector<llvm::Value *, 2> Inputs;
  /// By step; null until emitted.
  std::vector<llvm::Value *> Emitted;
  llvm::SmallDenseMap<llvm::Value *, llvm::Value *> Widened;
  /// By position in Code.tables().
  std::vector<TablePlace> Places;
  llvm::SmallDenseMap<const ConstantTable *, TablePlace> ConstantPlaces;
};

/// A select that the back end is asked not to turn into a branch.
llvm::Value *createBranchFreeSelect(llvm::IRBuilderBase &Builder,
                                    llvm::Value *If, llvm::Value *Then,
                                    llvm::Value *Else);

} // namespace perfectswitch

#endif // PERFECTSWITCH_REWRITE_PROGRAMEMITTER_H
