// The fountain's jet: a particle system in a .pcf file, and its droplet.
#include <variant>

#include "bsp_to_glb/core/byte_writer.hpp"
#include "builders/vtf_builder.hpp"
#include "level.hpp"
#include "painters.hpp"

namespace bsp_to_glb::demo {
namespace {

using Indices = std::vector<std::int32_t>;
using Value = std::variant<std::int32_t, float, std::string, Vec3, Indices>;

struct Element {
  std::string type;
  std::string name;
  std::vector<std::pair<std::string, Value>> attributes;
};

void putValue(ByteWriter& out, const Value& value) {
  // The format's numbers for the types of `Value`.
  constexpr std::array<std::uint8_t, 5> kTypes{2, 3, 5, 10, 15};
  out.put(kTypes[value.index()]);
  if (const auto* number = std::get_if<std::int32_t>(&value)) out.put(*number);
  if (const auto* number = std::get_if<float>(&value)) out.put(*number);
  if (const auto* text = std::get_if<std::string>(&value)) out.text(*text).zeros(1);
  if (const auto* vector = std::get_if<Vec3>(&value)) out.put(*vector);
  if (const auto* indices = std::get_if<Indices>(&value))
    out.put(static_cast<std::uint32_t>(indices->size())).append(asBytes(*indices));
}

/// Binary DMX, in encoding 2.
Bytes particleFile(const std::vector<Element>& elements) {
  std::vector<std::string> strings;
  const auto indexOf = [&](const std::string& text) {
    strings.push_back(text);
    return static_cast<std::uint16_t>(strings.size() - 1);
  };
  ByteWriter body;
  body.put(static_cast<std::uint32_t>(elements.size()));
  for (const Element& element : elements)
    body.put(indexOf(element.type))
        .text(element.name)
        .zeros(1)
        .put(static_cast<std::uint32_t>(strings.size()))
        .zeros(12);
  for (const Element& element : elements) {
    body.put(static_cast<std::uint32_t>(element.attributes.size()));
    for (const auto& [name, value] : element.attributes) putValue(body.put(indexOf(name)), value);
  }
  ByteWriter file;
  file.text("<!-- dmx encoding binary 2 format pcf 1 -->\n")
      .zeros(1)
      .put(static_cast<std::uint16_t>(strings.size()));
  for (const std::string& text : strings) file.text(text).zeros(1);
  return file.append(body.bytes()).take();
}

Element step(const std::string& function,
             std::vector<std::pair<std::string, Value>> attributes = {}) {
  attributes.emplace_back("functionName", function);
  return {"DmeParticleOperator", function, std::move(attributes)};
}

std::vector<Element> jet() {
  return {
      {"DmElement", "root", {{"particleSystemDefinitions", Indices{1}}}},
      {"DmeParticleSystemDefinition",
       "demo_fountain",
       {{"material", "demo\\droplet.vmt"},
        {"max_particles", 400},
        {"emitters", Indices{2}},
        {"initializers", Indices{3, 4, 5, 6}},
        {"operators", Indices{7, 8, 9}},
        {"renderers", Indices{10}}}},
      step("emit_continuously", {{"emission_rate", 260.0F}}),
      step("Lifetime Random", {{"lifetime_min", 1.05F}, {"lifetime_max", 1.2F}}),
      step("Radius Random", {{"radius_min", 0.5F}, {"radius_max", 1.1F}}),
      step("Trail Length Random", {{"length_min", 0.02F}, {"length_max", 0.05F}}),
      step("Position Within Sphere Random",
           {{"distance_bias", Vec3(1, 1, 0)},
            {"speed_min", 24.0F},
            {"speed_max", 44.0F},
            {"speed_in_local_coordinate_system_min", Vec3(0, 0, 110)},
            {"speed_in_local_coordinate_system_max", Vec3(0, 0, 135)}}),
      step("Movement Basic", {{"gravity", Vec3(0, 0, -340)}}),
      step("Alpha Fade Out Random", {{"fade out time min", 0.1F}, {"fade out time max", 0.1F}}),
      step("Lifespan Decay"),
      step("render_sprite_trail", {{"min length", 1.5F}}),
  };
}

}  // namespace

void addFountainJet(Level& level) {
  const Image droplet = paint(16, [](const Vec2& uv) {
    return Vec4(0.86F, 0.96F, 1, 0.9F * saturate(2 - 4 * glm::distance(uv, Vec2(0.5F))));
  });
  test::ZipBuilder& pak = level.map.pak;
  pak.add("materials/demo/droplet.vtf", test::buildVtf(droplet), test::ZipMethod::Lzma);
  pak.add("materials/demo/droplet.vmt",
          "SpriteCard { $basetexture demo/droplet $translucent 1 }\n");
  pak.add("particles/demo.pcf", particleFile(jet()), test::ZipMethod::Lzma);
  pak.add("particles.txt", "particles_manifest { file particles/demo.pcf }\n");
  level.map.addEntity(
      "info_particle_system",
      {{"origin", "0 0 92"}, {"effect_name", "demo_fountain"}, {"start_active", "1"}});
}

}  // namespace bsp_to_glb::demo
