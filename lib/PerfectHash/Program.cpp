//===- Program.cpp - Formulas as straight-line code -----------------------===//

#include "PerfectHash/Program.h"
#include "PerfectHash/Evaluator.h"
#include <algorithm>

using namespace perfecthash;

Program::Value Program::input(unsigned Width) {
  return record({Opcode::Input, Width, 0, {}, NumInputs++, 0});
}

Program::Value Program::constant(uint64_t Bits, unsigned Width) {
  return record({Opcode::Constant, Width, 0, {}, Bits & lowMask(Width), 0});
}

Program::Value Program::resize(Value A, unsigned Width) {
  if (A.Width == Width)
    return A;
  const Step &Source = Steps[A.Id];
  if (Source.Op == Opcode::Resize) {
    Value Inner{Source.Operands[0], Steps[Source.Operands[0]].Width};
    if (A.Width > std::min(Inner.Width, Width))
      return resize(Inner, Width);
  }
  return record({Opcode::Resize, Width, 1, {A.Id}, 0, 0});
}

Program::Value Program::popcount(Value A) {
  return record({Opcode::Popcount, A.Width, 1, {A.Id}, 0, 0});
}

Program::Value Program::countTrailingZeros(Value A) {
  return record({Opcode::CountTrailingZeros, A.Width, 1, {A.Id}, 0, 0});
}

Program::Value Program::select(Value If, Value Then, Value Else) {
  assert(If.Width == 1 && Then.Width == Else.Width && "mismatched widths");
  if (std::optional<uint64_t> Known = getConstant(If.Id))
    return *Known ? Then : Else;
  if (Then.Id == Else.Id)
    return Then;
  return record(
      {Opcode::Select, Then.Width, 3, {If.Id, Then.Id, Else.Id}, 0, 0});
}

Program::Value Program::load(const Table &T, Value Index, unsigned Width) {
  return record({Opcode::Load, Width, 1, {Index.Id}, 0, addTable(T)});
}

Program::Value Program::loadText(const Table &T, Value Offset) {
  return record({Opcode::LoadText, 64, 1, {Offset.Id}, 0, addTable(T)});
}

Program::Value Program::compareAll(const Table &T, Value First, unsigned Lanes,
                                   Value Key) {
  assert(Key.Width == 8 * T.entryBytes() && "key and lanes differ in width");
  return record(
      {Opcode::CompareAll, 32, 2, {First.Id, Key.Id}, Lanes, addTable(T)});
}

Program::Value Program::read(const Table &Blank, Value Guard, Value Offset,
                             unsigned Width) {
  if (getConstant(Guard.Id) == uint64_t(0))
    return constant(0, Width);
  return record(
      {Opcode::Read, Width, 2, {Guard.Id, Offset.Id}, 0, addTable(Blank)});
}

static bool isCommutative(Opcode Op) {
  return Op == Opcode::Add || Op == Opcode::Mul || Op == Opcode::And ||
         Op == Opcode::Or || Op == Opcode::Xor || Op == Opcode::Equal;
}

/// The right operand, if any, for which \p Op gives back its left one.
static std::optional<uint64_t> getIdentity(Opcode Op, unsigned Width) {
  switch (Op) {
  case Opcode::Mul:
    return 1;
  case Opcode::And:
  case Opcode::ExtractBits:
    return lowMask(Width);
  case Opcode::Equal:
  case Opcode::Less:
    return std::nullopt;
  default:
    return 0;
  }
}

Program::Value Program::binary(Opcode Op, Value A, Value B) {
  assert(A.Width == B.Width && "mismatched widths");
  if (isCommutative(Op) && getConstant(A.Id))
    std::swap(A, B);
  if (std::optional<uint64_t> Right = getConstant(B.Id)) {
    if (Right == getIdentity(Op, A.Width))
      return A;
    if (*Right == 0 && (Op == Opcode::Mul || Op == Opcode::And))
      return B;
  }
  bool IsCompare = Op == Opcode::Equal || Op == Opcode::Less;
  return record({Op, IsCompare ? 1 : A.Width, 2, {A.Id, B.Id}, 0, 0});
}

Program::Value Program::record(const Step &S) {
  std::array<uint64_t, 3> Known{};
  unsigned NumKnown = 0;
  for (; NumKnown != S.NumOperands; ++NumKnown) {
    std::optional<uint64_t> Bits = getConstant(S.Operands[NumKnown]);
    if (!Bits)
      break;
    Known[NumKnown] = *Bits;
  }
  if (S.NumOperands && NumKnown == S.NumOperands && S.Op != Opcode::Read)
    return constant(evaluate(S, Known), S.Width);

  auto Same = std::find_if(Steps.begin(), Steps.end(), [&](const Step &Old) {
    return Old.Op == S.Op && Old.Width == S.Width &&
           Old.Immediate == S.Immediate && Old.TableId == S.TableId &&
           Old.Operands == S.Operands;
  });
  auto Id = static_cast<unsigned>(Same - Steps.begin());
  if (Same == Steps.end())
    Steps.push_back(S);
  return {Id, S.Width};
}

unsigned Program::addTable(const Table &T) {
  for (unsigned Id = 0; Id != Tables.size(); ++Id)
    if (Tables[Id].isSameStorage(T))
      return Id;
  Tables.push_back(T);
  return Tables.size() - 1;
}

std::optional<uint64_t> Program::getConstant(unsigned Id) const {
  if (Steps[Id].Op != Opcode::Constant)
    return std::nullopt;
  return Steps[Id].Immediate;
}

static std::vector<unsigned> positionsOfSet(const std::vector<bool> &Flags) {
  std::vector<unsigned> Positions;
  for (unsigned Position = 0; Position != Flags.size(); ++Position)
    if (Flags[Position])
      Positions.push_back(Position);
  return Positions;
}

std::vector<unsigned>
Program::liveSteps(const std::vector<Value> &Results) const {
  std::vector<bool> Live(Steps.size());
  for (Value Result : Results)
    Live[Result.Id] = true;
  for (size_t Id = Steps.size(); Id-- != 0;)
    for (unsigned I = 0; Live[Id] && I != Steps[Id].NumOperands; ++I)
      Live[Steps[Id].Operands[I]] = true;
  return positionsOfSet(Live);
}

std::vector<unsigned>
Program::tablesReadBy(const std::vector<unsigned> &Ids) const {
  std::vector<bool> Read(Tables.size());
  for (unsigned Id : Ids)
    if (Steps[Id].readsTable())
      Read[Steps[Id].TableId] = true;
  return positionsOfSet(Read);
}

size_t Program::bytesReadFor(const std::vector<Value> &Results) const {
  size_t Bytes = 0;
  for (unsigned Id : tablesReadBy(liveSteps(Results)))
    Bytes += Tables[Id].bytes();
  return Bytes;
}

void Program::run(const std::vector<unsigned> &Ids,
                  std::vector<uint64_t> &Bits) const {
  for (unsigned Id : Ids) {
    const Step &S = Steps[Id];
    if (S.Op != Opcode::Input)
      Bits[Id] = evaluate(
          S, {Bits[S.Operands[0]], Bits[S.Operands[1]], Bits[S.Operands[2]]});
  }
}

uint64_t Program::evaluate(const Step &S,
                           const std::array<uint64_t, 3> &Bits) const {
  Evaluator::Value A{Bits[0], Steps[S.Operands[0]].Width};
  Evaluator::Value B{Bits[1], Steps[S.Operands[1]].Width};
  switch (S.Op) {
  case Opcode::Input:
  case Opcode::Constant:
    break;
  case Opcode::Resize:
    return Evaluator::resize(A, S.Width).Bits;
  case Opcode::Add:
    return Evaluator::add(A, B).Bits;
  case Opcode::Sub:
    return Evaluator::sub(A, B).Bits;
  case Opcode::Mul:
    return Evaluator::mul(A, B).Bits;
  case Opcode::And:
    return Evaluator::bitAnd(A, B).Bits;
  case Opcode::Or:
    return Evaluator::bitOr(A, B).Bits;
  case Opcode::Xor:
    return Evaluator::bitXor(A, B).Bits;
  case Opcode::Shl:
    return Evaluator::shl(A, B).Bits;
  case Opcode::LShr:
    return Evaluator::lshr(A, B).Bits;
  case Opcode::RotR:
    return Evaluator::rotr(A, B).Bits;
  case Opcode::Popcount:
    return Evaluator::popcount(A).Bits;
  case Opcode::CountTrailingZeros:
    return Evaluator::countTrailingZeros(A).Bits;
  case Opcode::ExtractBits:
    return Evaluator::extractBits(A, B).Bits;
  case Opcode::Equal:
    return Evaluator::equal(A, B).Bits;
  case Opcode::Less:
    return Evaluator::less(A, B).Bits;
  case Opcode::Select:
    return Evaluator::select(A, B, {Bits[2], S.Width}).Bits;
  case Opcode::Load:
    return Evaluator::load(Tables[S.TableId], A, S.Width).Bits;
  case Opcode::LoadText:
    return Evaluator::loadText(Tables[S.TableId], A).Bits;
  case Opcode::CompareAll:
    return Evaluator::compareAll(Tables[S.TableId], A, S.Immediate, B).Bits;
  case Opcode::Read:
    assert(false && "there is no string to read");
    break;
  }
  return S.Immediate;
}
