#include "bsp_to_glb/cli/studio_command.hpp"

#include <set>

#include "bsp_to_glb/cli/console.hpp"
#include "bsp_to_glb/convert/build_info.hpp"
#include "bsp_to_glb/convert/overwrites.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/staged_files.hpp"
#include "bsp_to_glb/output/studio/package.hpp"

namespace bsp_to_glb::cli {
namespace {

std::optional<Blob> readIfNamed(const std::optional<Path>& path) {
  return path ? std::optional(disk().read(*path)) : std::nullopt;
}

class StudioCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.path("--studio-mdl", mdl_, "The .mdl file");
    flags.isRequired();
    flags.text("--studio-source-path", sourcePath_, "Its path in the game: models/NAME.mdl",
               "PATH");
    flags.isRequired();
    flags.path("--studio-out", out_, "The GLB");
    flags.isRequired();
    flags.path("--studio-manifest", manifest_, "The JSON");
    flags.isRequired();
    flags.path("--studio-vvd", vvd_, "The .vvd file");
    flags.path("--studio-vtx", vtx_, "The .dx90.vtx file");
    flags.path("--studio-ani", ani_, "The .ani file, if the model has one");
    flags.path("--studio-phy", phy_, "The .phy file, which is only hashed");
    flags.number("--studio-skin", skin_, 0, UINT32_MAX, "The skin whose materials the meshes get");
    flags.examples(
        "The output is the Rust exporter's. As there, these flags also work without the "
        "command's name.");
  }

  void run(const Flags& /*flags*/) override {
    if (vvd_.has_value() != vtx_.has_value())
      fail(ErrorKind::Usage, "give both --studio-vvd and --studio-vtx, or neither");
    std::vector<Path> inputs;
    for (const std::optional<Path>& input : {mdl_, vvd_, vtx_, ani_, phy_}) {
      if (input) inputs.push_back(*input);
    }
    convert::refuseOverwrites(disk(), inputs, {*out_, *manifest_});
    if (isStandardOutput(*out_) || isStandardOutput(*manifest_)) yieldStandardOutput();

    const output::studio::PackageFiles files{.mdl = disk().read(*mdl_),
                                             .vvd = readIfNamed(vvd_),
                                             .vtx = readIfNamed(vtx_),
                                             .ani = readIfNamed(ani_),
                                             .phy = readIfNamed(phy_),
                                             .sourcePath = sourcePath_,
                                             .skin = skin_};
    StagedFiles sink;
    const std::string summary = within(mdl_->string(), [&] { return write(files, sink); });
    sink.commit();
    printJson(summary);
  }

 private:
  std::string write(const output::studio::PackageFiles& files, OutputSink& sink) const {
    namespace studio = output::studio;
    // A model takes milliseconds, which more threads would spend on starting.
    ThreadPool pool(2);
    const studio::Package package = studio::readPackage(files, pool);
    std::string generator = convert::nameAndVersion();
    generator.insert(generator.find(' '), " StudioModel");

    const auto writeManifest = [&](const studio::WrinkleAccessors& wrinkles) {
      sink.writeJson(*manifest_, [&](JsonWriter& json) {
        json.object([&] { writePackageManifest(json, package, wrinkles); });
      });
    };
    std::size_t glbBytes = 0;
    sink.stream(*out_, [&](const OutputSink::Append& append) {
      const auto appendCounted = [&](ByteSpan bytes) {
        glbBytes += bytes.size();
        append(bytes);
      };
      writePackageGlb(package, generator, pool, appendCounted, writeManifest);
    });
    return jsonText([&](JsonWriter& json) {
      json.object([&] { writePackageSummary(json, package, glbBytes); });
    });
  }

  std::optional<Path> mdl_;
  std::optional<Path> vvd_;
  std::optional<Path> vtx_;
  std::optional<Path> ani_;
  std::optional<Path> phy_;
  std::optional<Path> out_;
  std::optional<Path> manifest_;
  std::string sourcePath_;
  std::uint32_t skin_ = 0;
};

}  // namespace

void nameStudioCommand(std::vector<std::string>& arguments) {
  std::set<std::string> given;
  for (const std::string& argument : arguments) {
    if (argument == "--") break;
    const std::string flag = argument.substr(0, argument.find('='));
    if (flag.starts_with("--studio-") && !given.insert(flag).second)
      fail(ErrorKind::Usage, "{} is given twice", flag);
  }
  if (!given.empty() && arguments.front() != kStudioCommand)
    arguments.insert(arguments.begin(), kStudioCommand);
}

std::unique_ptr<Command> makeStudioCommand() {
  return std::make_unique<StudioCommand>();
}

}  // namespace bsp_to_glb::cli
