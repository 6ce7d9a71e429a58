//===- Progress.h - A status line for long runs -----------------*- C++ -*-===//

#ifndef PERFECTHASH_TOOLS_PROGRESS_H
#define PERFECTHASH_TOOLS_PROGRESS_H

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace perfecthash {

/// A line on standard error that says what a long run is doing. It shows only
/// on a terminal, and only once the run has taken a noticeable time.
class Progress {
public:
  Progress();
  Progress(const Progress &) = delete;
  /// Erases the line.
  ~Progress();

  void show(std::string NewStatus);

private:
  void drawUntilDone();

  std::mutex Lock;
  std::condition_variable Finished;
  std::string Status;
  bool IsDone = false;
  std::thread Drawer;
};

} // namespace perfecthash

#endif // PERFECTHASH_TOOLS_PROGRESS_H
