//===- Generator.cpp - From keys to a header ------------------------------===//

#include "Generator.h"
#include "PerfectHash/CompactStrings.h"
#include "PerfectHash/KeyIndex.h"
#include "PerfectHash/StringFunction.h"
#include <algorithm>
#include <chrono>
#include <iomanip>
#include <sstream>

using namespace perfecthash;
using std::string;

/// The keywords of C and C++, and what the header itself uses, between spaces.
constexpr std::string_view TakenNames =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch "
    "char class co_await co_return co_yield compl concept const const_cast "
    "consteval constexpr constinit continue decltype default delete do double "
    "dynamic_cast else enum explicit export extern false float for friend goto "
    "if inline int long main memcmp memcpy mutable namespace new noexcept not "
    "not_eq NULL nullptr offsetof operator or or_eq private protected public "
    "register reinterpret_cast requires restrict return short signed sizeof "
    "static static_assert static_cast std struct switch template this "
    "thread_local throw true try typedef typeid typename typeof union unsigned "
    "using virtual void volatile while xor xor_eq ";

string perfecthash::checkName(const string &Name) {
  auto IsLetter = [](char C) {
    return C == '_' || (C >= 'a' && C <= 'z') || (C >= 'A' && C <= 'Z');
  };
  auto IsLetterOrDigit = [&](char C) {
    return IsLetter(C) || (C >= '0' && C <= '9');
  };
  if (Name.empty() || !IsLetter(Name[0]) ||
      !std::all_of(Name.begin(), Name.end(), IsLetterOrDigit))
    return quote(Name) + " is not an identifier";
  bool IsType = Name.size() > 2 && Name.substr(Name.size() - 2) == "_t";
  bool IsSystem =
      Name[0] == '_' && (Name[1] == '_' || (Name[1] >= 'A' && Name[1] <= 'Z'));
  if (IsType || IsSystem || TakenNames.find(" " + Name + " ") != string::npos)
    return quote(Name) + " is not an identifier that C and C++ leave free";
  return "";
}

namespace {

/// What integer and string functions have in common.
struct Built {
  string Methods;
  size_t NumSlots;
  size_t Bytes;
  /// Of integer functions only.
  std::optional<size_t> SlotTableBytes;
  Writer WriteC;
  /// Of string functions only.
  std::optional<TextList> Keys = {};
};

} // namespace

static string describeMethods(const KeyIndex &Index) {
  string Names;
  for (Method M : AllMethods)
    if (std::any_of(Index.parts().begin(), Index.parts().end(),
                    [&](const Piece &P) { return P.Hash.method() == M; }))
      Names.append(Names.empty() ? "" : ", ").append(getName(M));
  if (Index.parts().size() > 1)
    Names += " (" + std::to_string(Index.parts().size()) + " parts)";
  return Names.empty() ? "none" : Names;
}

static Result<Built> buildIntegers(const KeyFile &File,
                                   const GeneratorOptions &Options) {
  Result<KeyIndex> Index = KeyIndex::build(File.Integers, Options.Search);
  if (!Index)
    return Index.error();
  return Built{describeMethods(*Index), Index->numSlots(), Index->bytes(),
               Index->slotTableBytes(),
               [&, Index = *Index](const TextSink &Sink) {
                 Index.writeC(Options.Name, Sink);
               }};
}

static Result<Built> buildStrings(const KeyFile &File,
                                  const GeneratorOptions &Options) {
  std::vector<std::string_view> Keys = File.Strings.views();
  auto Describe = [&](const auto &F, Writer WriteC, TextList Text) {
    return Built{Keys.empty() ? "none" : getName(F.method()),
                 F.numSlots(),
                 F.tableBytes(),
                 std::nullopt,
                 std::move(WriteC),
                 std::move(Text)};
  };
  if (Options.Search.PreferSize) {
    Result<CompactStrings> F =
        CompactStrings::build(Keys, Options.Search, Options.Read.IgnoreCase);
    if (!F)
      return F.error();
    return Describe(
        *F, [&, F = *F](const TextSink &Sink) { F.writeC(Options.Name, Sink); },
        F->keys());
  }
  Result<StringFunction> F =
      StringFunction::build(Keys, Options.Search, Options.Read.IgnoreCase);
  if (!F)
    return F.error();
  return Describe(
      *F, [&, F = *F](const TextSink &Sink) { Sink(F.toC(Options.Name)); },
      TextList(Keys));
}

static string toStats(const Built &F, size_t NumKeys, double Seconds) {
  std::ostringstream Text;
  Text << std::fixed << std::setprecision(2) << "method: " << F.Methods
       << "\nkeys: " << NumKeys << "\nslots: " << F.NumSlots
       << "\nbytes: " << F.Bytes << '\n';
  if (F.SlotTableBytes && NumKeys)
    Text << "slot function: " << 8 * double(*F.SlotTableBytes) / double(NumKeys)
         << " bits a key\n";
  Text << std::setprecision(3) << "time: " << 1000 * Seconds << " ms\n";
  return Text.str();
}

static void writeValueFunction(const KeyFile &File, const string &Name,
                               const TextSink &Sink) {
  Sink("\n/* The value of the key at a position that " + Name +
       "() gave, not -1. */\n");
  if (File.Values == ValueType::Text)
    return TextList(File.TextValues.views()).writeC(Name + "_value", Sink);
  string Type = File.HasNegativeValues ? "int64_t" : "uint64_t";
  Sink(toCFunctionHead(Type + " " + Name + "_value(int32_t position)"));
  if (!File.NumKeys)
    return Sink("  (void)position;\n  return 0;\n}\n");
  writeCArray(Table::narrowest("values", File.IntegerValues, 64), "values",
              Sink);
  Sink("  return (" + Type + ")values[position];\n}\n");
}

/// The file's name stays out, so that the bytes depend on its content alone.
static void writeHeader(const Built &F, const KeyFile &File, const string &Name,
                        const TextSink &Sink) {
  string Guard = "PERFECT_HASH_" + Name + "_H";
  Sink("/* Generated by perfect-hash; do not edit. */\n\n");
  Sink("#ifndef " + Guard + "\n#define " + Guard + "\n\n");
  Sink("#include <stddef.h>\n#include <stdint.h>\n\n");
  if (F.Keys) {
    Sink("enum { " + Name + "_key_count = " + std::to_string(File.NumKeys) +
         " };\n\n/* The key at a position below that count, ended by a NUL. "
         "*/\n");
    F.Keys->writeCWithLength(Name + "_key", Sink);
    Sink("\n");
  }
  Sink("/* The position of a key among the " + std::to_string(File.NumKeys) +
       " keys, from 0, or -1.\n   Method: " + F.Methods + ". */\n");
  F.WriteC(Sink);
  if (File.Values)
    writeValueFunction(File, Name, Sink);
  Sink("\n#endif\n");
}

Result<Writer> perfecthash::generate(const KeyFile &File,
                                     const GeneratorOptions &Options) {
  auto Start = std::chrono::steady_clock::now();
  Result<Built> F =
      (Options.Read.Strings ? buildStrings : buildIntegers)(File, Options);
  std::chrono::duration<double> Time = std::chrono::steady_clock::now() - Start;
  if (!F)
    return F.error();
  return Writer([&, Time, F = std::move(*F)](const TextSink &Sink) {
    if (Options.Stats)
      Sink(toStats(F, File.NumKeys, Time.count()));
    else
      writeHeader(F, File, Options.Name, Sink);
  });
}
