//===- Files.cpp - The command's input and output -------------------------===//

#include "Files.h"
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <unistd.h>

using namespace perfecthash;
namespace fs = std::filesystem;

static Error systemError(const std::string &Path, const char *Action,
                         const std::string &Cause = std::strerror(errno)) {
  return {Path + ": error: cannot " + Action + ": " + Cause};
}

Result<KeyFile> perfecthash::readKeys(const std::string &Path,
                                      const ReadOptions &Options,
                                      Progress &Meter) {
  std::string Name = Path == "-" ? "<stdin>" : Path;
  std::unique_ptr<FILE, int (*)(FILE *)> In(
      Path == "-" ? stdin : std::fopen(Path.c_str(), "rb"), std::fclose);
  if (!In)
    return systemError(Name, "read");

  KeyFileReader Reader(Name, Options);
  std::vector<char> Buffer(1 << 16);
  for (size_t Total = 0; !std::feof(In.get());) {
    size_t Count = std::fread(Buffer.data(), 1, Buffer.size(), In.get());
    if (std::ferror(In.get()))
      return systemError(Name, "read");
    if (std::optional<Error> Failure = Reader.feed({Buffer.data(), Count}))
      return *Failure;
    Total += Count;
    Meter.show("read " + std::to_string(Total >> 20) + " MiB");
  }
  return Reader.finish();
}

/// Writes to \p Out, which may have failed to open, and closes it.
static std::optional<Error> writeAndClose(FILE *Out, const Writer &Write,
                                          const std::string &Name) {
  if (!Out)
    return systemError(Name, "write");
  Write([Out](std::string_view Text) {
    std::fwrite(Text.data(), 1, Text.size(), Out);
  });
  bool IsWritten = !std::ferror(Out);
  if (std::fclose(Out) != 0 || !IsWritten)
    return systemError(Name, "write");
  return std::nullopt;
}

std::optional<Error> perfecthash::writeText(const std::string &Path,
                                            const Writer &Write) {
  if (Path == "-")
    return writeAndClose(stdout, Write, "<stdout>");
  std::error_code Code;
  fs::file_status Old = fs::status(Path, Code);
  // A device or a pipe must not be renamed over.
  if (fs::exists(Old) && !fs::is_regular_file(Old))
    return writeAndClose(std::fopen(Path.c_str(), "wb"), Write, Path);

  // Through a link, it is the target that is replaced.
  std::string Target = fs::weakly_canonical(Path, Code).string();
  if (Code)
    return systemError(Path, "write", Code.message());
  std::string Temporary = Target + "." + std::to_string(getpid()) + ".tmp";
  FILE *Out = std::fopen(Temporary.c_str(), "wbx");
  if (!Out)
    return systemError(Path, "write");
  std::optional<Error> Failure = writeAndClose(Out, Write, Path);
  if (!Failure && fs::exists(Old))
    fs::permissions(Temporary, Old.permissions(), Code);
  if (!Failure && std::rename(Temporary.c_str(), Target.c_str()) != 0)
    Failure = systemError(Path, "write");
  if (Failure)
    std::remove(Temporary.c_str());
  return Failure;
}
