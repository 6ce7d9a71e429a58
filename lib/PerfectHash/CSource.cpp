//===- CSource.cpp - Programs as C text -----------------------------------===//

#include "PerfectHash/CSource.h"
#include "PerfectHash/Evaluator.h"
#include <algorithm>
#include <charconv>

using namespace perfecthash;
using std::string;
using std::to_string;

static string typeFor(unsigned Width) {
  return Width <= 32 ? "uint32_t" : "uint64_t";
}

/// The digits in the bytes of \p Word, the first lowest, with no leading zeros.
static char *writeDigits(char *Out, uint64_t Word, uint64_t Characters) {
  unsigned Zeros = trailingZeros(Word | uint64_t(1) << 56) / 8;
  Characters >>= 8 * Zeros;
  for (unsigned Byte = 0; Byte != 8; ++Byte)
    Out[Byte] = static_cast<char>(Characters >> (8 * Byte));
  return Out + 8 - Zeros;
}

constexpr uint64_t Ones = 0x0101010101010101;

/// Eight digits at once, since a large table has millions of entries.
static char *writeDecimal(char *Out, uint64_t Number) {
  uint64_t Fours = Number / 10'000 | Number % 10'000 << 32;
  uint64_t Hundreds = Fours * 10'486 >> 20 & 0x0000007f0000007f;
  uint64_t Pairs = Hundreds | (Fours - 100 * Hundreds) << 16;
  uint64_t Tens = Pairs * 103 >> 10 & 0x000f000f000f000f;
  uint64_t Digits = Tens | (Pairs - 10 * Tens) << 8;
  return writeDigits(Out, Digits, Digits + '0' * Ones);
}

/// With \p IsPadded, leading zeros are kept.
static char *writeHexadecimal(char *Out, uint32_t Bits, bool IsPadded) {
  uint64_t Fours = Bits >> 16 | uint64_t(Bits & 0xffff) << 32;
  uint64_t Pairs = (Fours >> 8 | Fours << 16) & 0x00ff00ff00ff00ff;
  uint64_t Digits = (Pairs >> 4 | Pairs << 8) & 0x0f * Ones;
  uint64_t Letters = (Digits + 6 * Ones) >> 4 & Ones;
  return writeDigits(Out, IsPadded ? 1 : Digits,
                     Digits + '0' * Ones + ('a' - '0' - 10) * Letters);
}

/// The room that writing an entry needs.
constexpr size_t MaxEntryLength = 20;

/// Small numbers are decimal; the rest are bit patterns.
static char *writeNumber(char *Out, uint64_t Bits) {
  if (Bits < 100'000'000)
    return writeDecimal(Out, Bits);
  Out = std::copy_n("0x", 2, Out);
  if (Bits >> 32)
    Out = writeHexadecimal(Out, Bits >> 32, /*IsPadded=*/false);
  return writeHexadecimal(Out, Bits, /*IsPadded=*/Bits >> 32);
}

static string toNumber(uint64_t Bits) {
  char Text[MaxEntryLength];
  return {Text, writeNumber(Text, Bits)};
}

static char *writeEntry(char *Out, uint64_t Bits, bool IsSigned) {
  auto Entry = static_cast<int64_t>(Bits);
  if (!IsSigned || Bits < 100'000'000)
    return writeNumber(Out, Bits);
  if (Entry == INT64_MIN)
    return std::copy_n("INT64_MIN", 9, Out);
  return std::to_chars(Out, Out + MaxEntryLength, Entry).ptr;
}

string perfecthash::collect(const Writer &Write) {
  string Text;
  Write([&](std::string_view Piece) { Text += Piece; });
  return Text;
}

void perfecthash::writeCArray(const Table &T, const string &Name,
                              const TextSink &Sink) {
  Sink(string("  static const ") + (T.isSigned() ? "int" : "uint") +
       to_string(8 * T.entryBytes()) + "_t " + Name + "[" +
       to_string(T.size()) + "] = {");
  // As many entries of the greatest length as fit in 80 columns.
  size_t PerLine = T.entryBytes() == 8 ? 3 : 12 / T.entryBytes() + 3;
  size_t LineRoom = 4 + PerLine * (MaxEntryLength + 2);
  std::vector<char> Buffer(std::min<size_t>(T.size(), 1024) * LineRoom);
  char *Out = Buffer.data(), *End = Out + Buffer.size();
  for (size_t First = 0; First < T.size(); First += PerLine) {
    if (size_t(End - Out) < LineRoom) {
      Sink({Buffer.data(), size_t(Out - Buffer.data())});
      Out = Buffer.data();
    }
    Out = std::copy_n("\n   ", 4, Out);
    for (size_t I = First; I != std::min(First + PerLine, T.size()); ++I) {
      *Out++ = ' ';
      Out = writeEntry(Out, T[I], T.isSigned());
      *Out++ = ',';
    }
  }
  Sink({Buffer.data(), size_t(Out - Buffer.data())});
  Sink("\n  };\n");
}

string perfecthash::toCArray(const Table &T, const string &Name) {
  return collect([&](const TextSink &Sink) { writeCArray(T, Name, Sink); });
}

string perfecthash::toCString(std::string_view Bytes) {
  string Text = "\"";
  for (unsigned char Byte : Bytes) {
    // A question mark can start a trigraph, and a star can end a comment.
    if (Byte == '"' || Byte == '\\')
      Text += {'\\', char(Byte)};
    else if (Byte < ' ' || Byte > '~' || Byte == '?' || Byte == '*')
      Text += {'\\', char('0' + Byte / 64), char('0' + Byte / 8 % 8),
               char('0' + Byte % 8)};
    else
      Text += char(Byte);
  }
  return Text + "\"";
}

string perfecthash::toCWordLoad(const string &Variable, const string &Address,
                                unsigned Width) {
  string Type = "uint" + to_string(Width) + "_t", Bytes = to_string(Width / 8);
  return "  " + Type + " " + Variable + " = 0;\n" +
         "#if defined(__GNUC__) && __BYTE_ORDER__ == "
         "__ORDER_LITTLE_ENDIAN__\n" +
         "  __builtin_memcpy(&" + Variable + ", " + Address + ", " + Bytes +
         ");\n" + "#else\n  for (unsigned byte = 0; byte != " + Bytes +
         "; ++byte)\n" + "    " + Variable + " |= (" + Type + ")((" +
         typeFor(Width) + ")(" + Address + ")[byte] << 8 * byte);\n#endif\n";
}

string perfecthash::toCFunctionHead(const string &Signature) {
  return "#ifdef __GNUC__\n__attribute__((__unused__))\n#endif\n"
         "static inline " +
         Signature + " {\n";
}

string perfecthash::toCExpression(const Program &P, Program::Value V) {
  if (std::optional<uint64_t> Bits = P.getConstant(V.Id))
    return (V.Width <= 32 ? "UINT32_C(" : "UINT64_C(") + toNumber(*Bits) + ")";
  return "v" + to_string(V.Id);
}

static string tableName(const Program &P, unsigned TableId) {
  return P.tables()[TableId].name() + to_string(TableId);
}

/// An expression for $v, or whole lines that define it, from the operands $a,
/// $b and $c. $T is its type, $W its width and $M the mask of that width; $t is
/// the table, $n the immediate, $L the type of a lane and $m the blank margin.
/// $R loads $v_word from $v_at.
static const char *getPattern(const Program::Step &S) {
  switch (S.Op) {
  case Opcode::Input:
  case Opcode::Constant:
  case Opcode::Resize:
    return "($T)$a";
  case Opcode::Add:
    return "$a + $b";
  case Opcode::Sub:
    return "$a - $b";
  case Opcode::Mul:
    return "$a * $b";
  case Opcode::And:
    return "$a & $b";
  case Opcode::Or:
    return "$a | $b";
  case Opcode::Xor:
    return "$a ^ $b";
  case Opcode::Shl:
    return "$a << $b";
  case Opcode::LShr:
    return "$a >> $b";
  case Opcode::RotR:
    return "$a >> $b | $a << ($W - $b) % $W";
  case Opcode::Equal:
    return "$a == $b";
  case Opcode::Less:
    return "$a < $b";
  case Opcode::Select:
    // Compilers turn ?: into a branch more readily.
    return "$c ^ (($b ^ $c) & (0 - ($T)$a))";
  case Opcode::Load:
    return "($T)$t[$a]";
  case Opcode::Popcount:
    return "  uint64_t $v_sum = $a - ($a >> 1 & 0x5555555555555555u);\n"
           "  $v_sum = ($v_sum & 0x3333333333333333u) +\n"
           "           ($v_sum >> 2 & 0x3333333333333333u);\n"
           "  $v_sum = ($v_sum + ($v_sum >> 4)) & 0x0f0f0f0f0f0f0f0fu;\n"
           "  const $T $v = ($T)($v_sum * 0x0101010101010101u >> 56);\n";
  case Opcode::CountTrailingZeros:
    return "#ifdef __GNUC__\n"
           "  const $T $v = ($T)__builtin_ctzll($a);\n"
           "#else\n"
           "  $T $v = 0;\n"
           "  while (!($a >> $v & 1))\n"
           "    ++$v;\n"
           "#endif\n";
  case Opcode::ExtractBits:
    return "  $T $v = 0;\n"
           "  for (unsigned bit = $W; bit-- != 0;)\n"
           "    if ($b >> bit & 1)\n"
           "      $v = $v << 1 | ($a >> bit & 1);\n";
  case Opcode::CompareAll:
    return "  uint32_t $v = 0;\n"
           "  for (unsigned lane = 0; lane != $n; ++lane)\n"
           "    $v |= (uint32_t)(($L)$t[$a + lane] == $b) << lane;\n";
  case Opcode::LoadText:
    return "  const uint8_t *const $v_at = $t + $a;\n"
           "$R"
           "  const $T $v = $v_word;\n";
  case Opcode::Read:
    // The address is chosen by arithmetic, since ?: is threaded into branches.
    return "  const uintptr_t $v_blank = (uintptr_t)($t + $m);\n"
           "  const uint8_t *const $v_at = (const uint8_t *)($v_blank ^\n"
           "      (($v_blank ^ (uintptr_t)s) & (0 - (uintptr_t)$a))) + "
           "(int64_t)$b;\n"
           "$R"
           "  const $T $v = $v_word;\n";
  }
  return "";
}

/// Whether \p S can set bits above its width in the C type that holds it.
static bool needsMask(const Program::Step &S) {
  switch (S.Op) {
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor:
  case Opcode::LShr:
  case Opcode::Equal:
  case Opcode::Less:
  case Opcode::Select:
    return false;
  default:
    return S.Width != 32 && S.Width != 64;
  }
}

static string toStatement(const Program &P, unsigned Id,
                          const std::vector<string> &Inputs) {
  const Program::Step &S = P.steps()[Id];
  auto WidthOf = [&](unsigned I) { return P.steps()[S.Operands[I]].Width; };
  auto Expand = [&](char Field) -> string {
    switch (Field) {
    case 'v':
      return toCExpression(P, {Id, S.Width});
    case 'T':
      return typeFor(S.Width);
    case 'L':
      return "uint" + to_string(WidthOf(1)) + "_t";
    case 'W':
      return to_string(S.Width);
    case 'M':
      return toNumber(lowMask(S.Width));
    case 'R':
      return toCWordLoad("v" + to_string(Id) + "_word",
                         "v" + to_string(Id) + "_at", S.Width);
    case 'm':
      return to_string(BlankMargin);
    case 't':
      return tableName(P, S.TableId);
    case 'n':
      return to_string(S.Immediate);
    default:
      if (S.Op == Opcode::Input)
        return Inputs[S.Immediate];
      return toCExpression(P, {S.Operands[Field - 'a'], WidthOf(Field - 'a')});
    }
  };

  string Pattern = getPattern(S);
  if (Pattern.back() != '\n')
    Pattern = "  const $T $v = " +
              (needsMask(S) ? "(" + Pattern + ") & $M" : Pattern) + ";\n";
  string Text;
  for (size_t I = 0; I != Pattern.size(); ++I)
    Text += Pattern[I] == '$' ? Expand(Pattern[++I]) : Pattern.substr(I, 1);
  return Text;
}

void perfecthash::writeCStatements(const Program &P,
                                   const std::vector<Program::Value> &Results,
                                   const std::vector<string> &Inputs,
                                   const TextSink &Sink) {
  std::vector<unsigned> Live = P.liveSteps(Results);
  for (unsigned TableId : P.tablesReadBy(Live))
    writeCArray(P.tables()[TableId], tableName(P, TableId), Sink);
  for (unsigned Id : Live)
    if (!P.getConstant(Id))
      Sink(toStatement(P, Id, Inputs));
}

string perfecthash::toCStatements(const Program &P,
                                  const std::vector<Program::Value> &Results,
                                  const std::vector<string> &Inputs) {
  return collect([&](const TextSink &Sink) {
    writeCStatements(P, Results, Inputs, Sink);
  });
}
