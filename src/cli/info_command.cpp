#include "bsp_to_glb/cli/command.hpp"
#include "bsp_to_glb/cli/console.hpp"
#include "bsp_to_glb/cli/info_text.hpp"
#include "bsp_to_glb/convert/info/file_info.hpp"
#include "bsp_to_glb/core/disk.hpp"

namespace bsp_to_glb::cli {
namespace {

class InfoCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.paths("FILE", inputs_, "A map, model, .vtf, .vmt, .glb, .gltf, ARCHIVE[:PATH] or -");
    flags.toggle("--json", json_, "Print all of it as JSON, a line for each FILE");
    flags.paths("--game", mounts_.games, "Where to look for the files that it needs; may repeat",
                "DIR");
    flags.examples(
        "Examples:\n  bsp-to-glb info map.bsp\n  bsp-to-glb info pak01_dir.vpk:models/crate.mdl "
        "--json");
  }

  void run(const Flags& /*flags*/) override {
    if (inputs_.empty()) fail(ErrorKind::Usage, "no file was given: try `bsp-to-glb info map.bsp`");
    ThreadPool pool(0);
    if (inputs_.size() == 1) return print(inputs_.front(), pool);
    std::size_t failures = 0;
    for (const Path& input : inputs_) {
      try {
        print(input, pool);
      } catch (const Error& error) {
        printError(error.what());
        ++failures;
      }
    }
    if (failures != 0) fail("{} of {} files could not be described", failures, inputs_.size());
  }

 private:
  void print(const Path& input, ThreadPool& pool) const {
    const std::string info = convert::describeFile(disk(), input, mounts_, pool);
    if (json_) return printJson(info);
    const InfoText text = putIntoWords(info);
    for (const std::string& warning : text.warnings) printWarning(warning);
    printLine(text.description);
  }

  std::vector<Path> inputs_;
  assets::MountOptions mounts_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> makeInfoCommand() {
  return std::make_unique<InfoCommand>();
}

}  // namespace bsp_to_glb::cli
