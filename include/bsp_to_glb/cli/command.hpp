#pragma once

#include <memory>

#include "bsp_to_glb/cli/flags.hpp"

namespace bsp_to_glb::cli {

/// What the program does without a subcommand, or with one. Each has a file of its own, and each
/// subcommand has a row in `program.cpp`.
class Command {
 public:
  Command() = default;
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  virtual void declare(Flags& flags) = 0;
  /// Does the work and prints its result, or throws. The flags have been applied.
  virtual void run(const Flags& flags) = 0;
};

std::unique_ptr<Command> makeConvertCommand();
std::unique_ptr<Command> makeDecodePhyCommand();
std::unique_ptr<Command> makeInfoCommand();

}  // namespace bsp_to_glb::cli
