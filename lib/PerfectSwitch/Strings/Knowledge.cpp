//===- Knowledge.cpp - What a path knows about the string -----------------===//

#include "Strings/Knowledge.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perfectswitch;
using namespace strings;

/// LLVM turns strcmp into tests of single bytes for literals of up to two
/// characters. This leaves room for a few more that were written by hand.
constexpr size_t MaxPrefixBytes = 8;

static bool endsAtNul(StringRef Bytes) {
  return !Bytes.empty() && Bytes.find('\0') == Bytes.size() - 1;
}

void Knowledge::assumeLength(std::optional<uint64_t> Length) {
  Path = {Length, "", 0};
  Values.clear();
  Excluded.clear();
  if (Length)
    setValue(String.Length,
             ConstantInt::get(
                 String.Length->Ty,
                 APInt(String.Length->Ty->getIntegerBitWidth(), *Length) +
                     String.Bias));
}

bool Knowledge::isWhole(StringRef Bytes) const {
  return String.isTerminated() ? endsAtNul(Bytes) : Path.Length == Bytes.size();
}

std::optional<StringRef> Knowledge::getWord() const {
  if (!isWhole(Path.Prefix))
    return std::nullopt;
  return StringRef(Path.Prefix).drop_back(String.isTerminated());
}

Constant *Knowledge::getValue(const Term *T) const {
  Constant *Value = T->getConstant();
  return Value ? Value : Values.lookup(T);
}

/// Undoes the one-to-one operations around \p T, on \p Expected too. Returns
/// null if no operand gives that value.
const Term *Knowledge::peel(const Term *T, APInt &Expected) const {
  while (const Instruction *I = T->getOperation()) {
    if (T == String.Length)
      break;
    if (isa<ZExtInst, SExtInst>(I)) {
      unsigned Width = T->Operands[0]->Ty->getIntegerBitWidth();
      if (isa<ZExtInst>(I) ? !Expected.isIntN(Width)
                           : !Expected.isSignedIntN(Width))
        return nullptr;
      Expected = Expected.trunc(Width);
      T = T->Operands[0];
      continue;
    }
    // LLVM freezes the result of a call when it merges two conditions.
    if (isa<FreezeInst>(I) &&
        isa_and_nonnull<CallInst>(T->Operands[0]->getOperation())) {
      T = T->Operands[0];
      continue;
    }

    unsigned Opcode = I->getOpcode();
    if (!is_contained({Instruction::Add, Instruction::Sub, Instruction::Xor},
                      Opcode))
      break;
    auto *Left = dyn_cast_or_null<ConstantInt>(T->Operands[0]->getConstant());
    auto *Right = dyn_cast_or_null<ConstantInt>(T->Operands[1]->getConstant());
    if (Right && Opcode == Instruction::Xor)
      Expected ^= Right->getValue();
    else if (Right)
      Expected +=
          Opcode == Instruction::Add ? -Right->getValue() : Right->getValue();
    else if (Left && Opcode == Instruction::Sub)
      Expected = Left->getValue() - Expected;
    else
      break;
    T = T->Operands[Right ? 0 : 1];
  }
  return T;
}

/// The bytes that hold \p Value in memory.
static std::string getBytes(const APInt &Value, const DataLayout &Layout) {
  std::string Bytes;
  for (unsigned Bit = 0; Bit != Value.getBitWidth(); Bit += 8)
    Bytes += static_cast<char>(Value.extractBitsAsZExtValue(8, Bit));
  if (Layout.isBigEndian())
    std::reverse(Bytes.begin(), Bytes.end());
  return Bytes;
}

/// The load whose first bytes \p T is, and their number of bits. Tests of an
/// aligned array share one wide load.
static std::pair<const Term *, unsigned> findLowBits(const Term *T,
                                                     const DataLayout &Layout) {
  unsigned Width = T->Ty->getIntegerBitWidth();
  const Instruction *I = Layout.isBigEndian() ? nullptr : T->getOperation();
  if (I && I->getOpcode() == Instruction::And) {
    auto *Mask = dyn_cast_or_null<ConstantInt>(T->Operands[1]->getConstant());
    if (!Mask || !Mask->getValue().isMask())
      return {};
    Width = Mask->getValue().countr_one();
    T = T->Operands[0];
  } else if (isa_and_nonnull<TruncInst>(I)) {
    T = T->Operands[0];
  }
  bool IsWholeBytes =
      T->Kind == Term::Load && Layout.typeSizeEqualsStoreSize(T->Ty);
  return {IsWholeBytes ? T : nullptr, Width};
}

std::optional<bool> Knowledge::isEqual(const Term *T, APInt Expected) {
  if (auto *Value = dyn_cast_or_null<ConstantInt>(getValue(T)))
    return Value->getValue() == Expected;
  T = peel(T, Expected);
  if (!T)
    return false;
  if (T == String.Length && !Path.Length) {
    Lengths.insert((Expected - String.Bias).getZExtValue());
    return false;
  }
  if (auto *Call = dyn_cast_or_null<CallInst>(T->getOperation());
      Call && !isa<IntrinsicInst>(Call))
    return Expected.isZero() ? isCallZero(T) : std::nullopt;

  std::optional<bool> Answer;
  if (auto [Load, Width] = findLowBits(T, Layout);
      Load && Width % 8 == 0 && Expected.isIntN(Width))
    Answer = holdsBytes(Load->Operands[0],
                        getBytes(Expected.trunc(Width), Layout), Width / 8);
  if (isGuessing() && Expected.getBitWidth() <= 64)
    Guesses.push_back({nullptr, T});
  return Answer;
}

/// getConstantStringInfo would copy the rest of a table of structs for each
/// row.
static std::optional<std::string> readBytes(Constant &Pointer, uint64_t Size,
                                            const DataLayout &Layout) {
  std::string Bytes;
  Type *ByteTy = Type::getInt8Ty(Pointer.getContext());
  for (APInt Offset(Layout.getIndexTypeSizeInBits(Pointer.getType()), 0);
       Bytes.size() != Size; ++Offset) {
    auto *Byte = dyn_cast_or_null<ConstantInt>(
        ConstantFoldLoadFromConstPtr(&Pointer, ByteTy, Offset, Layout));
    if (!Byte)
      return std::nullopt;
    if (Byte->isZero() && Size == Knowledge::UpToNul)
      break;
    Bytes += static_cast<char>(Byte->getZExtValue());
  }
  return Bytes;
}

const std::string *Knowledge::getLiteral(const Term *Address, uint64_t Size) {
  Constant *Pointer = Address->getConstant();
  if (!Pointer)
    return nullptr;
  auto [Entry, IsNew] = Literals.try_emplace({Address, Size});
  if (IsNew)
    Entry->second = readBytes(*Pointer, Size, Layout);
  return Entry->second ? &*Entry->second : nullptr;
}

std::optional<bool> Knowledge::isCallZero(const Term *Call) {
  Routine Meaning = getRoutine(*cast<CallInst>(Call->Origin), Analyses);
  uint64_t Size = UpToNul;
  if (Meaning == Routine::Memcmp) {
    auto *Known = dyn_cast_or_null<ConstantInt>(getValue(Call->Operands[2]));
    if (!Known || Known->isMinusOne())
      return std::nullopt;
    Size = Known->getZExtValue();
  }

  for (unsigned Side : {1, 0}) {
    const std::string *Literal = getLiteral(Call->Operands[Side], Size);
    const Term *Other = Call->Operands[1 - Side];
    if (!Literal)
      continue;
    if (Meaning == Routine::Memcmp)
      return isMemcmpZero(Other, *Literal);
    if (Meaning == Routine::StringCompare && Side == 1)
      return isCompareZero(Other, *Literal);
    if (Meaning == Routine::Strcmp && !String.Length)
      return holdsBytes(Other, *Literal + '\0', UINT64_MAX);
  }
  return std::nullopt;
}

std::optional<bool> Knowledge::isMemcmpZero(const Term *Pointer,
                                            StringRef Literal) {
  if (Literal.empty())
    return true;
  if (!String.Pointer && Path.Length == Literal.size())
    String.Pointer = Pointer;
  if (!String.Bias && Guesses.empty() && Path.Length > Literal.size())
    Guesses.push_back({nullptr, String.Length, *Path.Length - Literal.size()});
  return holdsBytes(Pointer, Literal, Literal.size());
}

/// The library's ABI starts a std::string with its pointer and its length.
std::optional<bool> Knowledge::isCompareZero(const Term *Object,
                                             StringRef Word) {
  auto *SizeType = cast<IntegerType>(Layout.getIntPtrType(Object->Ty));
  const Term *Length = Terms.getLoad(
      SizeType, Terms.getOffset(Object, SizeType->getBitWidth() / 8));
  std::optional<bool> HasLength =
      isEqual(Length, APInt(SizeType->getBitWidth(), Word.size()));
  if (HasLength != true)
    return HasLength;
  return isMemcmpZero(Terms.getLoad(Object->Ty, Object), Word);
}

/// Whether \p Bytes are at \p Address, for a test that may read \p BytesRead.
std::optional<bool> Knowledge::holdsBytes(const Term *Address, StringRef Bytes,
                                          uint64_t BytesRead) {
  if (isGuessing() && (Bytes.size() == 1 || endsAtNul(Bytes)))
    Guesses.push_back({Address, nullptr});
  if (!String.Pointer)
    return std::nullopt;
  auto [Base, Start] = String.Pointer->splitAddress();
  auto [TestedBase, TestedStart] = Address->splitAddress();
  uint64_t Offset = uint64_t(TestedStart) - uint64_t(Start);
  if (TestedBase != Base || Offset > Path.Prefix.size())
    return std::nullopt;
  Path.Readable = std::max(Path.Readable, SaturatingAdd(Offset, BytesRead));
  return startsWith(Path.Prefix.substr(0, Offset) + Bytes.str());
}

std::optional<bool> Knowledge::startsWith(std::string Bytes) {
  StringRef Prefix = Path.Prefix;
  if (Prefix.starts_with(Bytes))
    return true;
  if (!StringRef(Bytes).starts_with(Prefix))
    return false;
  if (isWhole(Prefix))
    return std::nullopt;

  StringRef Longer = StringRef(Bytes).take_front(Prefix.size() + 1);
  if (Excluded.contains(Bytes) ||
      (String.isTerminated() && Excluded.contains(Longer)))
    return false;
  if (isWhole(Bytes) || (String.isTerminated() && Longer == Bytes &&
                         Bytes.size() <= MaxPrefixBytes))
    Question = std::move(Bytes);
  return std::nullopt;
}
