#include "bsp_to_glb/importers/particles.hpp"

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/coded_particles.hpp"
#include "bsp_to_glb/importers/game_scripts.hpp"
#include "bsp_to_glb/importers/source/particle_steps.hpp"

namespace bsp_to_glb::importers {
namespace {

constexpr WarningKind kBadParticles{"damagedParticles", "files of particles could not be read"};
constexpr WarningKind kUnknownParticleSteps{"unknownParticleOperators",
                                            "particles lack these operators, which are not known"};

/// The definitions in the files that a map's manifests list. A later one replaces an earlier one.
class ParticleFiles {
 public:
  struct Definition {
    const dmx::Element* element = nullptr;
    std::span<const dmx::Element> file;
  };

  explicit ParticleFiles(const Input& input) {
    std::vector<std::string> paths;
    const std::string own = fmt::format("maps/{}_particles.txt", mapNameOf(input));
    for (const std::string& manifest :
         {std::string("particles/particles_manifest.txt"), std::string("particles.txt"), own}) {
      for (std::string& path : readManifest(input, manifest)) paths.push_back(std::move(path));
    }
    files_.resize(paths.size());
    input.context().pool.forEach(paths.size(), [&](std::size_t i) {
      const std::optional<Blob> content = input.readGameFile(paths[i]);
      try {
        if (content) files_[i] = {*content, dmx::readElements(content->bytes())};
      } catch (const Error& error) {
        input.context().warnings.add(kBadParticles, fmt::format("{} ({})", paths[i], error.what()));
      }
    });
    for (const auto& [content, elements] : files_) {
      for (const dmx::Element& element : elements) {
        if (element.type == "DmeParticleSystemDefinition")
          byName_[toLower(element.name)] = {&element, elements};
      }
    }
  }

  std::optional<Definition> find(const std::string& name) const {
    const auto found = byName_.find(name);
    return found == byName_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::vector<std::pair<Blob, std::vector<dmx::Element>>> files_;
  std::map<std::string, Definition> byName_;
};

/// Adds a definition and, one after the other, all that it leads to. Children may form a loop.
void addDefinition(level::Level& level, const ParticleFiles::Definition& root,
                   std::map<const dmx::Element*, std::size_t>& added) {
  std::vector<const dmx::Element*> waiting;
  const auto indexOf = [&](const dmx::Element& element) {
    const auto [found, isNew] = added.try_emplace(&element, level.particles.size());
    if (isNew) {
      level.particles.push_back(source::translateParticleSystem(element, root.file));
      waiting.push_back(&element);
    }
    return found->second;
  };
  indexOf(*root.element);
  while (!waiting.empty() && level.particles.size() < limits::kParticleSystems) {
    const dmx::Element* parent = waiting.back();
    waiting.pop_back();
    const std::span<const std::uint32_t> links = parent->elements("children");
    for (const std::uint32_t link : links.first(std::min(links.size(), limits::kParticleSteps))) {
      const std::span<const std::uint32_t> child = root.file[link].elements("child");
      if (child.empty()) continue;
      const dmx::Attribute* delay = root.file[link].find("delay");
      const std::size_t system = indexOf(root.file[child.front()]);
      level.particles[added[parent]].children.push_back(
          {.system = system, .delay = delay != nullptr ? delay->numbers.x : 0});
    }
  }
}

}  // namespace

void addParticleSystems(level::Level& level, const level::Logic& logic, const Input& input) {
  std::optional<ParticleFiles> files;
  std::set<std::string> names;
  std::map<const dmx::Element*, std::size_t> added;
  for (const level::Actor& actor : logic.actors) {
    const auto effect = actor.settings.find("effect");
    if (effect == actor.settings.end() || level.particles.size() >= limits::kParticleSystems)
      continue;
    const auto& name = std::get<std::string>(effect->second);
    if (name.empty() || !names.insert(name).second) continue;
    const Entity& entity = input.entities()[actor.entityIndex];
    if (!files && entity.isAnyOf("info_particle_system env_fire")) files.emplace(input);
    if (const auto definition = files ? files->find(name) : std::nullopt) {
      addDefinition(level, *definition, added);
    } else if (std::optional<level::ParticleSystem> coded =
                   game::codedParticlesOf(input.rules(), entity)) {
      coded->name = name;
      level.particles.push_back(std::move(*coded));
    } else {
      level.missing.push_back({"particles", name});
    }
  }
  for (const level::ParticleSystem& system : level.particles) {
    for (const std::string& step : system.unknownSteps)
      input.context().warnings.note(kUnknownParticleSteps, step);
  }
}

}  // namespace bsp_to_glb::importers
