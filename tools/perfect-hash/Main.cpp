//===- Main.cpp - The perfect-hash command --------------------------------===//

#include "Files.h"
#include "Generator.h"
#include <CLI/CLI.hpp>

using namespace perfecthash;

namespace {

struct Arguments {
  std::string Input = "-";
  std::string Output = "-";
  GeneratorOptions Generator;
};

} // namespace

static const char Description[] =
    R"(Writes a C and C++ header with a perfect hash function for a fixed set of keys:

  int32_t lookup(uint64_t key)
  int32_t lookup(const char *s, size_t n)    with --strings

The function returns the key's position in the file, from 0, or -1.
)";

static const char Footer[] =
    R"(Each line holds an integer, such as 1000, -5, 0x1f or 'RIFF'. A value may follow
after a tab, a comma, a semicolon or spaces; lookup_value(position) returns it.
Blank lines, titles, header rows, and comments after # or // are skipped, but a
text value is kept whole. With --strings, lookup_key(position) returns the key.

Examples:
  perfect-hash ports.txt --name port_index -o ports.h
  perfect-hash --strings --ignore-case headers.txt -o headers.h
  perfect-hash codes.csv --key-column code --value-column text -o codes.h
  seq 0 7 700000 | perfect-hash --method chm --stats)";

static void declareOptions(CLI::App &App, Arguments &Args) {
  GeneratorOptions &Options = Args.Generator;
  App.footer("Methods:\n  " + listMethods() + "\n\n" + Footer);
  App.set_version_flag("--version", "perfect-hash " PERFECT_HASH_VERSION);
  App.add_option("KEYS", Args.Input,
                 "The file of keys (default: standard input)")
      ->type_name("");
  App.add_option("-o,--output", Args.Output,
                 "Where to write (default: standard output)")
      ->type_name("FILE");
  App.add_option("--name", Options.Name,
                 "The function's name (default: lookup)")
      ->type_name("NAME")
      ->check(checkName);
  CLI::Option *Strings = App.add_flag("--strings", Options.Read.Strings,
                                      "Each line is a key, byte for byte");
  App.add_flag("--ignore-case", Options.Read.IgnoreCase,
               "Match ASCII letters in either case")
      ->needs(Strings);
  App.add_option_function<std::string>(
         "--values",
         [&](const std::string &Type) {
           Options.Read.Values =
               Type == "text" ? ValueType::Text : ValueType::Integer;
         },
         "The value column holds 'integer' or 'text'; after\na string, it "
         "follows a tab")
      ->type_name("TYPE")
      ->check(CLI::IsMember({"integer", "text"}).description(""));
  App.add_option("--key-column", Options.Read.KeyColumn,
                 "The keys' column, by name or number from 1")
      ->type_name("COL")
      ->check(checkColumn);
  App.add_option("--value-column", Options.Read.ValueColumn,
                 "The values' column, likewise")
      ->type_name("COL")
      ->check(checkColumn);
  App.add_option("--skip-lines", Options.Read.SkippedLines,
                 "Ignore the first N lines")
      ->type_name("N")
      ->check(CLI::Range(0, INT32_MAX).description(""));
  App.callback([&Read = Options.Read] {
    if (Read.Values && !Read.KeyColumn.empty() && Read.ValueColumn.empty())
      throw CLI::RequiresError("--values with --key-column", "--value-column");
  });
  App.add_option_function<std::string>(
         "--method",
         [&](const std::string &Name) {
           Options.Search.Only = parseMethod(Name);
         },
         "Use only this one of the methods below")
      ->type_name("NAME")
      ->check([](const std::string &Name) {
        return parseMethod(Name) ? ""
                                 : quote(Name) + " is none of " + listMethods();
      });
  App.add_flag("--minimal", Options.Search.Minimal,
               "Use exactly one slot for each key");
  App.add_flag("--size-first", Options.Search.PreferSize,
               "Prefer small tables to speed");
  App.add_flag(
      "--stats", Options.Stats,
      "Print the method, slots, bytes and time, in place\nof the header");
  App.failure_message([](const CLI::App *, const CLI::Error &Failure) {
    return "perfect-hash: error: " + std::string(Failure.what()) +
           "\nRun 'perfect-hash --help' for the options.\n";
  });
}

static std::optional<Error> run(const Arguments &Args) {
  // Figures never take the place of an existing header.
  std::string Output = Args.Generator.Stats ? "-" : Args.Output;
  if (std::optional<Error> Failure = checkApart(Args.Input, Output))
    return Failure;

  std::optional<Progress> Meter(std::in_place);
  KeyFileReader Reader(nameOfInput(Args.Input), Args.Generator.Read);
  Result<KeyFile> File = readKeys(Args.Input, Reader, *Meter);
  if (!File)
    return File.error();
  for (const std::string &Warning : File->Warnings) {
    // A new meter starts with a clear line.
    Meter.emplace();
    std::fprintf(stderr, "%s\n", Warning.c_str());
  }
  Meter->show("hashing " + std::to_string(File->NumKeys) + " keys");
  Result<Writer> Write = generate(*File, Args.Generator);
  if (!Write)
    return Reader.checkDistinct(*File).value_or(
        Error{"perfect-hash: error: " + Write.error().Message});
  Meter->show("writing");
  // Standard output may be the same terminal.
  if (Output == "-")
    Meter.reset();
  return writeText(Output, *Write);
}

int main(int Argc, char **Argv) {
  Arguments Args;
  // The C compares lanes in a loop, so any width will do; this is a cache line.
  Args.Generator.Search.VectorBits = 512;
  CLI::App App(Description, "perfect-hash");
  declareOptions(App, Args);
  try {
    App.parse(Argc, Argv);
  } catch (const CLI::ParseError &Failure) {
    return App.exit(Failure) ? 2 : 0;
  }

  try {
    std::optional<Error> Failure = run(Args);
    if (!Failure)
      return 0;
    std::fprintf(stderr, "%s\n", Failure->Message.c_str());
  } catch (const std::bad_alloc &) {
    std::fputs("perfect-hash: error: out of memory\n", stderr);
  } catch (const std::system_error &Failure) {
    // The thread that shows progress needs memory too.
    std::fprintf(stderr, "perfect-hash: error: %s\n", Failure.what());
  }
  return 1;
}
