//===- Plugin.cpp - The plugin's entry point ------------------------------===//

#include "Compat.h"
#include "PerfectSwitch/Pass.h"
#include "llvm/Support/CommandLine.h"
#include PERFECT_SWITCH_PLUGIN_HEADER
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

using namespace llvm;
using namespace perfectswitch;

/// Uses nothing but the C API, as C++ layouts differ from one LLVM to the next.
static bool checkHostVersion() {
  using GetVersion = void (*)(unsigned *, unsigned *, unsigned *);
  auto Get =
      reinterpret_cast<GetVersion>(dlsym(RTLD_DEFAULT, "LLVMGetVersion"));
  unsigned Major = 0;
  if (Get)
    Get(&Major, nullptr, nullptr);
  if (Major == LLVM_VERSION_MAJOR)
    return true;
  std::string Host =
      Get ? "LLVM " + std::to_string(Major) : "an LLVM older than 16";
  std::fprintf(stderr,
               "error: PerfectSwitch-%d.so was built for LLVM %d, but was "
               "loaded into %s\n",
               LLVM_VERSION_MAJOR, LLVM_VERSION_MAJOR, Host.c_str());
  return false;
}

namespace {
struct Flags {
  cl::opt<std::string> Options{
      "perfect-switch-options", cl::value_desc("options"),
      cl::desc("Options for PerfectSwitch, separated by ';'")};
  /// Build caches hash the flags but not the plugin, so its digest goes here.
  cl::opt<std::string> CacheKey{"perfect-switch-cache-key", cl::Hidden,
                                cl::desc("Ignored, except by build caches")};
};
} // namespace

/// Made on loading, before the host parses its flags. Null in the wrong host,
/// where making them would crash.
static const std::unique_ptr<Flags> HostFlags =
    checkHostVersion() ? std::make_unique<Flags>() : nullptr;

static Expected<Options> getHostOptions() {
  const char *Environment = std::getenv("PERFECT_SWITCH_OPTIONS");
  Expected<Options> Base = parseOptions(Environment ? Environment : "");
  if (!Base)
    return createStringError("in PERFECT_SWITCH_OPTIONS: " +
                             toString(Base.takeError()));
  return parseOptions(HostFlags->Options, *Base);
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  // Every host refuses a plugin of API version 0.
  return {HostFlags ? LLVM_PLUGIN_API_VERSION : 0U, "PerfectSwitch",
          PERFECT_SWITCH_VERSION,
          [](PassBuilder &PB) { registerPasses(PB, getHostOptions); }};
}
