//===- Program.h - Formulas as straight-line code ---------------*- C++ -*-===//
//
// A Program offers the operations of Evaluator, but records them. LLVM IR, C
// text and cost are all read off the recorded steps, so a formula is written
// once and what is priced is what is emitted.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_PROGRAM_H
#define PERFECTHASH_PROGRAM_H

#include "PerfectHash/Table.h"
#include <array>
#include <optional>

namespace perfecthash {

enum class Opcode : uint8_t {
  Input,
  Constant,
  Resize,
  Add,
  Sub,
  Mul,
  And,
  Or,
  Xor,
  Shl,
  LShr,
  RotR,
  Popcount,
  CountTrailingZeros,
  ExtractBits,
  Equal,
  Less,
  Select,
  Load,
  LoadText,
  CompareAll,
  Read,
};

/// Recording folds constants and identities and reuses equal steps, so that
/// formulas need no special cases for a stride of 1 or a base of 0.
class Program {
public:
  /// The result of the step numbered Id.
  struct Value {
    unsigned Id;
    unsigned Width;
  };

  struct Step {
    Opcode Op;
    unsigned Width;
    unsigned NumOperands;
    /// Earlier steps, in the order of the operation's parameters.
    std::array<unsigned, 3> Operands;
    /// An input's number, a constant's bits or the lanes of CompareAll.
    uint64_t Immediate;
    /// If it reads a table, a position in tables().
    unsigned TableId;

    bool readsTable() const {
      return Op == Opcode::Load || Op == Opcode::LoadText ||
             Op == Opcode::CompareAll || Op == Opcode::Read;
    }
  };

  /// Adds the next input; they are numbered from 0.
  Value input(unsigned Width);
  Value constant(uint64_t Bits, unsigned Width);
  Value resize(Value A, unsigned Width);
  Value add(Value A, Value B) { return binary(Opcode::Add, A, B); }
  Value sub(Value A, Value B) { return binary(Opcode::Sub, A, B); }
  Value mul(Value A, Value B) { return binary(Opcode::Mul, A, B); }
  Value bitAnd(Value A, Value B) { return binary(Opcode::And, A, B); }
  Value bitOr(Value A, Value B) { return binary(Opcode::Or, A, B); }
  Value bitXor(Value A, Value B) { return binary(Opcode::Xor, A, B); }
  Value shl(Value A, Value By) { return binary(Opcode::Shl, A, By); }
  Value lshr(Value A, Value By) { return binary(Opcode::LShr, A, By); }
  Value rotr(Value A, Value By) { return binary(Opcode::RotR, A, By); }
  Value popcount(Value A);
  Value countTrailingZeros(Value A);
  Value extractBits(Value A, Value Mask) {
    return binary(Opcode::ExtractBits, A, Mask);
  }
  Value equal(Value A, Value B) { return binary(Opcode::Equal, A, B); }
  Value less(Value A, Value B) { return binary(Opcode::Less, A, B); }
  Value select(Value If, Value Then, Value Else);
  Value load(const Table &T, Value Index, unsigned Width);
  Value loadText(const Table &T, Value Offset);
  Value compareAll(const Table &T, Value First, unsigned Lanes, Value Key);
  /// See StringEvaluator. A program that reads cannot be run(). A guard that is
  /// always true stays an operand; one that is always false gives 0.
  Value read(const Table &Blank, Value Guard, Value Offset, unsigned Width);

  /// Each step follows its operands.
  const std::vector<Step> &steps() const { return Steps; }
  const std::vector<Table> &tables() const { return Tables; }
  std::optional<uint64_t> getConstant(unsigned Id) const;

  /// The numbers of the steps that \p Results depend on, in order.
  std::vector<unsigned> liveSteps(const std::vector<Value> &Results) const;
  /// The positions in tables() that the steps numbered \p Ids read, in order.
  std::vector<unsigned> tablesReadBy(const std::vector<unsigned> &Ids) const;
  /// The size of the tables that \p Results depend on.
  size_t bytesReadFor(const std::vector<Value> &Results) const;

  /// Evaluates the steps numbered \p Ids into \p Bits, which is indexed by step
  /// and already holds the inputs.
  void run(const std::vector<unsigned> &Ids, std::vector<uint64_t> &Bits) const;

private:
  Value binary(Opcode Op, Value A, Value B);
  Value record(const Step &S);
  unsigned addTable(const Table &T);
  uint64_t evaluate(const Step &S, const std::array<uint64_t, 3> &Bits) const;

  std::vector<Step> Steps;
  std::vector<Table> Tables;
  unsigned NumInputs = 0;
};

} // namespace perfecthash

#endif // PERFECTHASH_PROGRAM_H
