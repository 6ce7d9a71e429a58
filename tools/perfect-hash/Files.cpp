//===- Files.cpp - The command's input and output -------------------------===//

#include "Files.h"
#include "Integers.h"
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <sys/stat.h>
#include <unistd.h>

using namespace perfecthash;
namespace fs = std::filesystem;

static Error systemError(const std::string &Path, const char *Action,
                         const std::string &Cause = std::strerror(errno)) {
  return {Path + ": error: cannot " + Action + ": " + Cause};
}

std::string perfecthash::nameOfInput(const std::string &Path) {
  return Path == "-" ? "<stdin>" : Path;
}

static std::string nameOfOutput(const std::string &Path) {
  return Path == "-" ? "<stdout>" : Path;
}

Result<KeyFile> perfecthash::readKeys(const std::string &Path,
                                      KeyFileReader &Reader, Progress &Meter) {
  std::string Name = nameOfInput(Path);
  std::unique_ptr<FILE, int (*)(FILE *)> In(
      Path == "-" ? stdin : std::fopen(Path.c_str(), "rb"), std::fclose);
  if (!In)
    return systemError(Name, "read");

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

std::optional<Error> perfecthash::checkApart(const std::string &Input,
                                             const std::string &Output) {
  auto Find = [](const std::string &Path, int Standard, struct stat &Status) {
    return (Path == "-" ? fstat(Standard, &Status)
                        : stat(Path.c_str(), &Status)) == 0;
  };
  struct stat In, Out;
  if (Find(Input, STDIN_FILENO, In) && Find(Output, STDOUT_FILENO, Out) &&
      S_ISREG(In.st_mode) && In.st_dev == Out.st_dev && In.st_ino == Out.st_ino)
    return Error{nameOfOutput(Output) +
                 ": error: the output would overwrite the keys"};
  return std::nullopt;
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

/// The open descriptor that \p Path stands for, as /dev/fd/1 does.
static std::optional<int> getDescriptor(const fs::path &Path) {
  std::error_code Ignored;
  Result<Integer> Number = parseInteger(Path.filename().string());
  if (Number && Number->Bits <= INT32_MAX &&
      fs::equivalent(Path.parent_path(), "/dev/fd", Ignored))
    return static_cast<int>(Number->Bits);
  return std::nullopt;
}

/// Where the links from \p Path end: at a descriptor, a file, or nothing yet.
static fs::path followLinks(fs::path Path) {
  std::error_code NoLink;
  while (!getDescriptor(Path)) {
    fs::path Next = fs::read_symlink(Path, NoLink);
    if (NoLink)
      break;
    Path = Path.parent_path() / Next;
  }
  return Path;
}

std::optional<Error> perfecthash::writeText(const std::string &Path,
                                            const Writer &Write) {
  if (Path == "-")
    return writeAndClose(stdout, Write, nameOfOutput(Path));
  std::error_code Code;
  fs::file_status Old = fs::status(Path, Code);
  // Such as a circle of links.
  if (!fs::status_known(Old))
    return systemError(Path, "write", Code.message());
  fs::path Target = followLinks(Path);
  // Opened anew, the file behind it would lose its text and its offset.
  if (std::optional<int> Descriptor = getDescriptor(Target))
    return writeAndClose(fdopen(dup(*Descriptor), "wb"), Write, Path);
  // A device or a pipe must not be renamed over.
  if (fs::exists(Old) && !fs::is_regular_file(Old))
    return writeAndClose(std::fopen(Path.c_str(), "wb"), Write, Path);

  std::string Temporary =
      Target.string() + "." + std::to_string(getpid()) + ".tmp";
  FILE *Out = std::fopen(Temporary.c_str(), "wbx");
  if (!Out)
    return systemError(Path, "write");
  // It also goes if memory runs out.
  std::unique_ptr<const char, int (*)(const char *)> Remover(Temporary.c_str(),
                                                             std::remove);
  if (std::optional<Error> Failure = writeAndClose(Out, Write, Path))
    return Failure;
  if (fs::exists(Old))
    fs::permissions(Temporary, Old.permissions(), Code);
  if (std::rename(Temporary.c_str(), Target.c_str()) != 0)
    return systemError(Path, "write");
  return std::nullopt;
}
