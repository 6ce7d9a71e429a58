//===- Progress.cpp - A status line for long runs -------------------------===//

#include "Progress.h"
#include <cstdio>
#include <unistd.h>

using namespace perfecthash;
using namespace std::chrono_literals;

Progress::Progress() {
  if (isatty(STDERR_FILENO))
    Drawer = std::thread([this] { drawUntilDone(); });
}

Progress::~Progress() {
  if (!Drawer.joinable())
    return;
  {
    std::lock_guard Guard(Lock);
    IsDone = true;
  }
  Finished.notify_one();
  Drawer.join();
}

void Progress::show(std::string NewStatus) {
  std::lock_guard Guard(Lock);
  Status = std::move(NewStatus);
}

void Progress::drawUntilDone() {
  constexpr auto Interval = 500ms;
  std::unique_lock Guard(Lock);
  std::chrono::duration<double> Elapsed = 0s;
  int Drawn = 0;
  while (!Finished.wait_for(Guard, Interval, [&] { return IsDone; })) {
    Elapsed += Interval;
    // There is no status while the user is still typing keys.
    if (!Status.empty())
      Drawn = std::fprintf(stderr, "\r%6.1f s  %-40s", Elapsed.count(),
                           Status.c_str());
  }
  if (Drawn > 0)
    std::fprintf(stderr, "\r%*s\r", Drawn, "");
}
