//===- ProgramCost.cpp - Straight-line code's price -----------------------===//
//
// Instruction counts and lengths are those of the code that LLVM selects for
// x86-64. Other targets take the counts, at four bytes each.
//
//===----------------------------------------------------------------------===//

#include "Plan/ProgramCost.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace perfectswitch;
using perfecthash::Opcode;
using perfecthash::Program;

namespace {
struct StepCost {
  unsigned Instructions;
  unsigned Latency;
  unsigned Bytes;

  StepCost operator+(StepCost Other) const {
    return {Instructions + Other.Instructions, Latency + Other.Latency,
            Bytes + Other.Bytes};
  }
};
} // namespace

static constexpr StepCost Free{0, 0, 0};
static constexpr StepCost Arithmetic{1, 1, 2};
/// The same on every x86 and AArch64 core of the last decade.
static constexpr StepCost Multiply{1, 3, 3};
/// The shift-mask-add ladder and a multiply.
static constexpr StepCost SoftwarePopcount{15, 14, 60};
/// The position-independent address of the tables, which share one global.
static constexpr StepCost TableAddress{1, 0, 7};

/// What a constant operand adds: a field of the instruction, or a move.
static StepCost priceConstant(const Program::Step &User,
                              const Program::Step &Constant,
                              const TargetInfo &Target) {
  auto Signed = SignExtend64(Constant.Immediate, Constant.Width);
  if (!isInt<32>(Signed))
    return {Target.IsX86 ? 1U : 4U, 0, 10};
  if (User.Op == Opcode::Select || User.Op == Opcode::ExtractBits ||
      User.Op == Opcode::CompareAll)
    return {1, 0, 5};
  if (isInt<8>(Signed))
    return {0, 0, 1};
  return {Target.IsX86 ? 0U : isInt<16>(Signed) ? 1U : 2U, 0, 4};
}

static StepCost priceOperation(const Program &Code, const Program::Step &S,
                               const TargetInfo &Target) {
  switch (S.Op) {
  case Opcode::Input:
  case Opcode::Constant:
    return Free;
  case Opcode::Resize: {
    unsigned From = Code.steps()[S.Operands[0]].Width;
    return From > S.Width || From == 32 ? Free : StepCost{1, 1, 3};
  }
  case Opcode::Add:
  case Opcode::Sub:
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor:
  case Opcode::Equal:
  case Opcode::Less:
    return Arithmetic;
  case Opcode::Shl:
  case Opcode::LShr:
  case Opcode::RotR:
    // A variable count goes through a register of its own.
    return Code.getConstant(S.Operands[1]) ? Arithmetic : StepCost{2, 1, 6};
  case Opcode::Mul:
    return Multiply;
  case Opcode::Popcount:
    if (Target.HasPopcount)
      return {1, 3, 4};
    return S.Width > 32 ? SoftwarePopcount + StepCost{4, 0, 35}
                        : SoftwarePopcount;
  case Opcode::CountTrailingZeros:
  case Opcode::ExtractBits:
    return {1, 3, 5};
  case Opcode::Select:
    return {1, 1, 3};
  case Opcode::Load:
  case Opcode::LoadText:
    return {1, Target.LoadLatency, 6};
  case Opcode::Read:
    return {2, Target.LoadLatency + 1, 9};
  case Opcode::CompareAll: {
    // Move to a vector, broadcast, load, compare, and move the mask back. SSE2
    // needs more shuffles for any lanes but 32-bit ones, and NEON has no mask.
    unsigned LaneBytes = Code.tables()[S.TableId].entryBytes();
    bool IsDirect = Target.IsX86 && (Target.VectorBits > 128 || LaneBytes == 4);
    StepCost Compare = IsDirect ? StepCost{5, 10, 24} : StepCost{8, 13, 36};
    // A second register takes a load, a compare and two packs.
    return 8 * LaneBytes * S.Immediate > Target.VectorBits
               ? Compare + StepCost{4, 3, 18}
               : Compare;
  }
  }
  llvm_unreachable("unknown opcode");
}

ProgramCost
perfectswitch::priceProgram(const Program &Code,
                            const std::vector<Program::Value> &Results,
                            const TargetInfo &Target) {
  const std::vector<Program::Step> &Steps = Code.steps();
  std::vector<unsigned> Live = Code.liveSteps(Results);
  SmallVector<unsigned, 64> ReadyAt(Steps.size());
  // Whether a step is anything but the count of a shift.
  SmallVector<bool, 64> IsData(Steps.size());
  for (Program::Value Result : Results)
    IsData[Result.Id] = true;
  for (unsigned Id : Live) {
    const Program::Step &S = Steps[Id];
    bool IsShift = S.Op == Opcode::Shl || S.Op == Opcode::LShr;
    for (unsigned Operand :
         ArrayRef(S.Operands).take_front(IsShift ? 1 : S.NumOperands))
      IsData[Operand] = true;
  }
  ProgramCost Cost;
  StepCost Total = Free;
  for (unsigned Id : Live) {
    const Program::Step &S = Steps[Id];
    StepCost Step = priceOperation(Code, S, Target);
    if (S.Op == Opcode::And && S.Width == 64 && Target.WordBits == 64 &&
        !IsData[Id] && Code.getConstant(S.Operands[1]) == uint64_t(63)) {
      // A shift does that to its count anyway.
      ReadyAt[Id] = ReadyAt[S.Operands[0]];
      continue;
    }
    // A value of two registers takes a sequence; a wide one takes a prefix.
    if (S.Width > Target.WordBits)
      Step = Step + Step + Step;
    else if (S.Width > 32 && Step.Instructions)
      ++Step.Bytes;
    for (unsigned Operand : ArrayRef(S.Operands).take_front(S.NumOperands)) {
      ReadyAt[Id] = std::max(ReadyAt[Id], ReadyAt[Operand]);
      if (Steps[Operand].Op == Opcode::Constant)
        Step = Step + priceConstant(S, Steps[Operand], Target);
    }
    ReadyAt[Id] += Step.Latency;
    Cost.Latency = std::max(Cost.Latency, ReadyAt[Id]);
    Total = Total + Step;
  }

  for (unsigned TableId : Code.tablesReadBy(Live))
    Cost.TableBytes += Code.tables()[TableId].bytes();
  if (Cost.TableBytes)
    Total = Total + TableAddress;
  Cost.Instructions = Total.Instructions;
  Cost.CodeBytes = Target.IsX86 ? Total.Bytes : 4 * Total.Instructions;
  return Cost;
}
