#pragma once

#include <string>
#include <vector>

namespace bsp_to_glb::cli {

struct OptionHelp {
  std::vector<std::string> flags;  // "-o" and "--out"; none for a positional argument
  std::string value;               // "FILE", "DIR", "a|b" and so on; empty for a switch
  std::string heading;
  std::string help;
};

/// What the program, or one of its subcommands, declares.
struct CommandHelp {
  std::string name;
  std::string description;
  std::vector<OptionHelp> options;
  std::string examples;  // a title, then a command on each line
  std::vector<CommandHelp> subcommands;
};

}  // namespace bsp_to_glb::cli
