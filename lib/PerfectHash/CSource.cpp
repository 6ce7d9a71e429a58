//===- CSource.cpp - Programs as C text -----------------------------------===//

#include "PerfectHash/CSource.h"
#include "PerfectHash/Evaluator.h"
#include <charconv>

using namespace perfecthash;
using std::string;
using std::to_string;

static string typeFor(unsigned Width) {
  return Width <= 32 ? "uint32_t" : "uint64_t";
}

/// Small numbers are decimal; the rest are bit patterns.
static string toNumber(uint64_t Bits) {
  if (Bits < 100'000'000)
    return to_string(Bits);
  char Digits[16];
  char *End = std::to_chars(Digits, std::end(Digits), Bits, 16).ptr;
  return "0x" + string(Digits, End);
}

static string toEntry(const Table &T, size_t Index) {
  if (!T.isSigned())
    return toNumber(T[Index]);
  auto Entry = static_cast<int64_t>(T[Index]);
  return Entry == INT64_MIN ? "INT64_MIN" : to_string(Entry);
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
  constexpr size_t LineLength = 80;
  string Line = "\n   ";
  for (size_t Index = 0; Index != T.size(); ++Index) {
    string Entry = toEntry(T, Index);
    if (Line.size() + Entry.size() + 1 > LineLength) {
      Sink(Line);
      Line = "\n   ";
    }
    Line.append(" ").append(Entry).append(",");
  }
  Sink(Line + "\n  };\n");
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
  case Opcode::Read:
    // The address is chosen by arithmetic, since ?: is threaded into branches.
    return "  const uintptr_t $v_blank = (uintptr_t)($t + $m);\n"
           "  const uint8_t *const $v_at = (const uint8_t *)($v_blank ^\n"
           "      (($v_blank ^ (uintptr_t)s) & (0 - (uintptr_t)$a))) + "
           "(int64_t)$b;\n"
           "  uint$W_t $v_word = 0;\n"
           "#if defined(__GNUC__) && __BYTE_ORDER__ == "
           "__ORDER_LITTLE_ENDIAN__\n"
           "  __builtin_memcpy(&$v_word, $v_at, $W / 8);\n"
           "#else\n"
           "  for (unsigned byte = 0; byte != $W / 8; ++byte)\n"
           "    $v_word |= (uint$W_t)(($T)$v_at[byte] << 8 * byte);\n"
           "#endif\n"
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
