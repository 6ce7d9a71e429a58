//===- Integers.cpp - The spellings of an integer -------------------------===//

#include "Integers.h"
#include "Fields.h"
#include "PerfectHash/Bits.h"
#include <charconv>

using namespace perfecthash;
using std::string_view;

/// The first character is the most significant, as in C.
static Result<Integer> parseCharacters(string_view Text) {
  Error Malformed{quote(Text) +
                  " is not a code of 1 to 8 ASCII characters in single quotes"};
  string_view Rest = Text.substr(1);
  uint64_t Bits = 0;
  for (unsigned Count = 0; Count != 8; ++Count) {
    bool IsEscaped = consume(Rest, "\\");
    if (Rest.empty() || Rest[0] < ' ' || Rest[0] > '~' ||
        (IsEscaped ? Rest[0] != '\\' && Rest[0] != '\'' : Rest[0] == '\''))
      break;
    Bits = Bits << 8 | uint8_t(Rest[0]);
    Rest.remove_prefix(1);
    if (Rest == "'")
      return Integer{Bits, false};
  }
  return Malformed;
}

/// Returns whether the sign was a minus.
static bool consumeSign(string_view &Text) {
  constexpr string_view UnicodeMinus = "\xe2\x88\x92";
  return !consume(Text, "+") &&
         (consume(Text, "-") || consume(Text, UnicodeMinus));
}

bool perfecthash::startsLikeInteger(string_view Text) {
  consumeSign(Text);
  return !Text.empty() &&
         (Text[0] == '\'' || (Text[0] >= '0' && Text[0] <= '9'));
}

Result<Integer> perfecthash::parseInteger(string_view Text) {
  if (Text.substr(0, 1) == "'")
    return parseCharacters(Text);

  string_view Rest = Text;
  bool IsNegative = consumeSign(Rest);
  int Base = consume(Rest, "0x") || consume(Rest, "0X")   ? 16
             : consume(Rest, "0b") || consume(Rest, "0B") ? 2
                                                          : 10;
  uint64_t Magnitude = 0;
  auto [End, Status] =
      std::from_chars(Rest.data(), Rest.data() + Rest.size(), Magnitude, Base);
  // Source code brings C's suffixes along, and data frames a fraction of zero.
  Rest.remove_prefix(End - Rest.data());
  bool HasSuffixOnly =
      Rest == ".0" || Rest == ".00" ||
      (Rest.size() <= 3 && Rest.find_first_not_of("uUlL") == string_view::npos);
  if (Status == std::errc::invalid_argument || !HasSuffixOnly)
    return Error{quote(Text) +
                 " is not an integer such as 1000, -5, 0x1f or 'RIFF'"};
  if (Status != std::errc() || (IsNegative && Magnitude > uint64_t(1) << 63))
    return Error{quote(Text) + " overflows 64 bits"};
  return Integer{IsNegative ? -Magnitude : Magnitude, IsNegative && Magnitude};
}

/// The number whose eight digits are the bytes of \p Digits, lowest byte first.
static uint64_t joinDigits(uint64_t Digits) {
  uint64_t Pairs = (Digits * 10 + (Digits >> 8)) & 0x00ff00ff00ff00ff;
  uint64_t Fours = (Pairs * 100 + (Pairs >> 16)) & 0x0000ffff0000ffff;
  return (Fours * 10'000 + (Fours >> 32)) & 0xffffffff;
}

/// Reads the digits among the next 24 bytes, eight at a time. Returns their
/// end, or \p Start if there are too many for 64 bits.
static const char *readDigits(const char *Start, uint64_t &Number) {
  constexpr uint64_t Ones = 0x0101010101010101;
  static constexpr uint64_t Scales[] = {1,      10,      100,       1'000,
                                        10'000, 100'000, 1'000'000, 10'000'000};
  Number = 0;
  for (const char *Next = Start; Next != Start + 24; Next += 8) {
    uint64_t Digits =
        readLittleEndian(reinterpret_cast<const uint8_t *>(Next)) ^ '0' * Ones;
    uint64_t Others = (Digits | (Digits + 6 * Ones)) & 0xf0 * Ones;
    if (!Others) {
      Number = Number * 100'000'000 + joinDigits(Digits);
      continue;
    }
    unsigned Count = trailingZeros(Others) / 8;
    uint64_t Last = joinDigits(Digits << 8 << (56 - 8 * Count));
    bool Overflows = __builtin_mul_overflow(Number, Scales[Count], &Number) ||
                     __builtin_add_overflow(Number, Last, &Number);
    return Overflows ? Start : Next + Count;
  }
  return Start;
}

size_t perfecthash::takeDecimalLines(string_view &Text,
                                     std::vector<uint64_t> &Numbers,
                                     size_t Limit) {
  constexpr ptrdiff_t MostRead = 25;
  const char *Line = Text.data(), *TextEnd = Line + Text.size();
  size_t Count = 0;
  for (; Count != Limit && TextEnd - Line >= MostRead; ++Count) {
    uint64_t Number;
    const char *End = readDigits(Line, Number);
    if (End == Line || (End[0] != '\n' && (End[0] != '\r' || *++End != '\n')))
      break;
    Numbers.push_back(Number);
    Line = End + 1;
  }
  Text.remove_prefix(Line - Text.data());
  return Count;
}
