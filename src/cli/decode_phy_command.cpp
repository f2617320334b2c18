#include "bsp_to_glb/cli/command.hpp"
#include "bsp_to_glb/convert/overwrites.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/staged_files.hpp"
#include "bsp_to_glb/output/sidecars/phy_report.hpp"
#include "bsp_to_glb/output/sidecars/physics.hpp"

namespace bsp_to_glb::cli {
namespace {

class DecodePhyCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.path("--input", input_, "The .phy file");
    flags.isRequired();
    flags.path("-o,--out", out_, "The JSON");
    flags.isRequired();
    flags.path("--binary-out", binaryOut_, "Its shapes, in the physics sidecar's binary form");
  }

  void run(const Flags& /*flags*/) override {
    std::vector<Path> outputs{*out_};
    if (binaryOut_) outputs.push_back(*binaryOut_);
    convert::refuseOverwrites(disk(), {*input_}, outputs);

    ThreadPool pool(1);
    const Blob stored = disk().read(*input_);
    const phy::File file =
        within(input_->string(), [&] { return phy::readPhy(stored.bytes(), pool); });
    StagedFiles files;
    Blob binary;
    if (binaryOut_) {
      binary = output::encodePhysicsBinary({&file.model, 1});
      files.write(*binaryOut_, binary.bytes());
    }
    files.writeJson(*out_, [&](JsonWriter& json) {
      output::writePhyReport(json, file, binaryOut_ ? std::optional(binary.bytes()) : std::nullopt);
    });
    files.commit();
  }

 private:
  std::optional<Path> input_;
  std::optional<Path> out_;
  std::optional<Path> binaryOut_;
};

}  // namespace

std::unique_ptr<Command> makeDecodePhyCommand() {
  return std::make_unique<DecodePhyCommand>();
}

}  // namespace bsp_to_glb::cli
