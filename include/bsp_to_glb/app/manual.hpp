#pragma once

#include <string>
#include <vector>

namespace bsp_to_glb::app {

struct OptionHelp {
  std::vector<std::string> flags;  // "-o" and "--out"; none for a positional argument
  std::string value;               // "FILE", "DIR", "a|b" and so on; empty for a switch
  std::string heading;
  std::string help;
};

struct CommandHelp {
  std::string name;
  std::string description;
  std::vector<OptionHelp> options;
  std::string examples;  // a title, then a command on each line
};

/// What a `CLI::App` declares. A template, so that CLI11 is compiled in one file only.
template <class App>
CommandHelp describeCommand(const App& app) {
  CommandHelp command{app.get_name(), app.get_description(), {}, app.get_footer()};
  for (const auto* option : app.get_options()) {
    OptionHelp described{{}, "", option->get_group(), option->get_description()};
    for (const std::string& name : option->get_snames()) described.flags.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) described.flags.push_back("--" + name);
    if (option->get_items_expected_max() > 0) described.value = option->get_type_name();
    if (described.flags.empty()) described.value = option->get_name();
    command.options.push_back(std::move(described));
  }
  return command;
}

enum class ManualFormat { Man, Bash, Zsh, Fish };

/// The man page, or a shell's completions. The subcommand's name is the program's, and a word.
std::string manual(ManualFormat format, const CommandHelp& program, const CommandHelp& subcommand);

}  // namespace bsp_to_glb::app
