#include "bsp_to_glb/cli/program.hpp"

#include <array>
#include <map>

#include "bsp_to_glb/cli/command.hpp"
#include "bsp_to_glb/cli/console.hpp"
#include "bsp_to_glb/cli/studio_command.hpp"

namespace bsp_to_glb::cli {
namespace {

struct Subcommand {
  const char* name;
  const char* description;
  std::unique_ptr<Command> (*make)();
};

constexpr std::array kSubcommands{
    Subcommand{.name = "info",
               .description = "Says what a file holds and what it lacks, and writes nothing.",
               .make = makeInfoCommand},
    Subcommand{.name = "decode-phy",
               .description = "Decodes a model's .phy file to JSON.",
               .make = makeDecodePhyCommand},
    Subcommand{.name = kStudioCommand,
               .description = "Writes a Source model as a GLB and a manifest, for pipelines.",
               .make = makeStudioCommand},
};

}  // namespace

void runProgram(std::vector<std::string> arguments) {
  // The Rust exporter had a second program, for which a link to this one stands in.
  if (!arguments.empty() && Path(arguments.front()).stem() == "decode-phy") {
    arguments.front() = "decode-phy";
  } else if (!arguments.empty()) {
    arguments.erase(arguments.begin());
  }

  nameStudioCommand(arguments);

  Flags program(
      "bsp-to-glb",
      "Converts Source and Quake maps to glTF, pages, pictures and schematics; also models and "
      "textures.");
  std::map<const Flags*, std::unique_ptr<Command>> commands;
  const auto add = [&](Flags& flags, std::unique_ptr<Command> command) {
    command->declare(flags);
    commands[&flags] = std::move(command);
  };
  for (const Subcommand& each : kSubcommands)
    add(program.addSubcommand(each.name, each.description), each.make());
  add(program, makeConvertCommand());

  const Flags& chosen = program.parse(arguments);
  if (program.help()) {
    printLine(*program.help());
    return;
  }
  chosen.apply();
  commands.at(&chosen)->run(chosen);
}

}  // namespace bsp_to_glb::cli
