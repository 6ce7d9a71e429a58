//===- ReaderFuzzer.cpp - A libFuzzer target for the reader ---------------===//
//
// The first two bytes hold the options, and the rest is the file.
//
//===----------------------------------------------------------------------===//

#include "Generator.h"
#include "Gperf.h"
#include <cstdlib>

using namespace perfecthash;

static Result<KeyFile> read(std::string_view Text, size_t PieceSize,
                            const ReadOptions &Options) {
  KeyFileReader Reader("f", Options);
  // gperf's files are recognised in the first piece alone.
  Reader.feed("");
  for (size_t Start = 0; Start < Text.size(); Start += PieceSize)
    if (std::optional<Error> Failure =
            Reader.feed(Text.substr(Start, PieceSize)))
      return *Failure;
  Result<KeyFile> File = Reader.finish();
  if (std::optional<Error> Twice =
          File ? Reader.checkDistinct(*File) : std::nullopt)
    return *Twice;
  return File;
}

static void require(bool Holds) {
  if (!Holds)
    std::abort();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  if (Size < 2)
    return 0;
  GeneratorOptions Options;
  Options.Read.Strings = Data[0] % 4 == 3;
  Options.Read.IgnoreCase = Data[0] & 4;
  if (Data[0] & 8)
    Options.Read.Values = Data[0] & 16 ? ValueType::Text : ValueType::Integer;
  Options.Search.Only = AllMethods[Data[0] >> 5];
  Options.Search.VectorBits = 128;
  Options.Search.PreferSize = Data[1] & 16;
  const char *Columns[] = {"", "1", "2", "key"};
  Options.Read.KeyColumn = Columns[Data[1] % 4];
  Options.Read.ValueColumn = Columns[Data[1] / 4 % 4];
  if (!Options.Read.KeyColumn.empty() && Options.Read.ValueColumn.empty())
    Options.Read.Values.reset();
  std::string_view Text(reinterpret_cast<const char *>(Data) + 2, Size - 2);
  checkNotGperf(Text);

  // The outcome does not depend on where the pieces end.
  Result<KeyFile> File = read(Text, Size, Options.Read);
  Result<KeyFile> Again = read(Text, 3, Options.Read);
  require(bool(File) == bool(Again));
  if (!File) {
    require(File.error().Message == Again.error().Message);
    require(File.error().Message.rfind("f:", 0) == 0);
    return 0;
  }
  require(File->Integers == Again->Integers &&
          File->Strings.views() == Again->Strings.views());
  // Whatever is read has a function, which generate() verifies.
  Result<Writer> Write = generate(*File, Options);
  require(Write && !collect(*Write).empty());
  return 0;
}
