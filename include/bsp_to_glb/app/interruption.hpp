#pragma once

#include "bsp_to_glb/core/staged_files.hpp"

namespace bsp_to_glb::app {

/// From here on, Ctrl-C and requests to terminate end the process with a message and status 1,
/// and a closed pipe or a file size limit is an error to report. Call it before any thread starts.
void handleSignals();

/// Staged files that are discarded when the process is interrupted, too.
class InterruptibleFiles : public StagedFiles {
 public:
  InterruptibleFiles();
  ~InterruptibleFiles();
  InterruptibleFiles(const InterruptibleFiles&) = delete;
  InterruptibleFiles& operator=(const InterruptibleFiles&) = delete;
};

}  // namespace bsp_to_glb::app
