#include "bsp_to_glb/formats/vmt/vmt.hpp"

#include "bsp_to_glb/core/disk.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

/// Resolves the first text, which includes the others by their index.
vmt::Material materialOf(const std::vector<std::string>& texts) {
  std::vector<vmt::File> files;
  files.reserve(texts.size());
  for (const std::string& text : texts) files.emplace_back(Blob(Bytes(text.begin(), text.end())));
  return vmt::resolve(files[0], [&](std::string_view name) {
    const auto index = static_cast<std::size_t>(name[0] - '0');
    return index < files.size() ? &files[index] : nullptr;
  });
}

bool near(Vec2 a, Vec2 b) {
  return glm::distance(a, b) < 1e-5F;
}

}  // namespace

TEST_CASE("VMT metadata names the family, textures, features and proxies") {
  const vmt::Metadata metadata = *materialOf({R"(UNLITgeneric {
      $EnvMap env_cubemap  $BaseTexture "a\b"  $basetexture later  $detail ""  $bumpmap _rt_x
      $nocull TRUE  $additive .5  $translucent 0  $alphatestreference .25  $surfaceprop wood
      Proxies { Sine { } AnimatedTexture { } Sine { } } })"})
                                      .metadata;

  CHECK(metadata.shader == "UNLITgeneric");
  CHECK(metadata.family == "unlitGeneric");
  REQUIRE(metadata.textures.size() == 3);
  CHECK(metadata.textures[0].name == "a/b");
  CHECK_FALSE(metadata.textures[1].builtIn);
  CHECK(metadata.textures[2].builtIn);
  const vmt::Features& is = metadata.features;
  CHECK((is.unlit && is.noCull && is.additive && is.bump));
  CHECK_FALSE((is.translucent || is.detail || is.alphaTest));
  CHECK(is.alphaTestReference == 0.25F);
  CHECK(metadata.surfaceProp == "wood");
  CHECK(metadata.proxies == std::vector<std::string>{"Sine", "AnimatedTexture", "Sine"});
  CHECK(metadata.animated);
}

TEST_CASE("the game takes HDR keys and fallback blocks, and the metadata does not") {
  const vmt::Material material = materialOf({R"(SDK_Water_DX9 {
      hdr?$a hdr  $a plain  ldr?$a ldr  !lowfill?$b yes  GPU>=2?$c yes  $d no [$X360]  $d yes
      Water_DX8 { $e dx8 }  Water_DX9 { $e dx9 $f dx9 }  Water_HDR_DX9 { $e hdr }
      ">=dx90" { $g new }  "<dx90" { $g old }  Proxies { $h no } })"});

  CHECK(material.metadata->inputs == vmt::Values{{"$a", "ldr"}, {"$b", "yes"}, {"$d", "yes"}});
  CHECK(material.parameters.shader == "water");
  CHECK(material.parameters.values == vmt::Values{{"$a", "hdr"},
                                                  {"$b", "yes"},
                                                  {"$c", "yes"},
                                                  {"$d", "yes"},
                                                  {"$e", "hdr"},
                                                  {"$g", "new"}});
  CHECK(material.flaw.empty());
}

TEST_CASE("a VMT's slips are noted, and cost nothing else") {
  const std::string text = GENERATE("m { $a 1", "m { $a 1 } n { $a 2 }", "m { $a 1 odd?$a 2 }");
  const vmt::Material material = materialOf({text});

  CHECK(material.metadata->inputs == vmt::Values{{"$a", "1"}});
  CHECK_FALSE(material.flaw.empty());
}

TEST_CASE("patches insert, then replace, and the one nearest the base wins") {
  const vmt::Material material = materialOf({
      "patch { include 1 insert { $a outer $b outer } replace { $c outer $none x m_dx9 { $e y } } "
      "}",
      "Patch { include 2 insert { $a inner $c inner Proxies { New { } old { } } } }",
      "m { $a base $d base m_dx9 { $e x } Proxies { Old { } } }",
  });

  CHECK(material.metadata->shader == "m");
  CHECK(material.metadata->inputs ==
        vmt::Values{{"$a", "inner"}, {"$b", "outer"}, {"$c", "outer"}, {"$d", "base"}});
  CHECK(material.metadata->proxies == std::vector<std::string>{"Old", "New"});
  CHECK(material.parameters.text("$e") == "y");
}

TEST_CASE("a patch without its include names it") {
  const vmt::Material material = materialOf({"patch { include 7.vmt insert { $waterdepth 28 } }"});

  CHECK(material.missingInclude == "7.vmt");
  CHECK_FALSE(material.metadata);
  CHECK(material.parameters.number("$waterdepth") == 28);
}

TEST_CASE("a VMT without a block, or a patch that leads nowhere, is refused") {
  CHECK_THROWS_WITH(materialOf({"// nothing"}), mentions("no shader name"));
  CHECK_THROWS_WITH(materialOf({"patch { }"}), mentions("no include"));
  CHECK_THROWS_WITH(materialOf({"patch { include 1 }", "patch { include 0 }"}), mentions("itself"));

  std::vector<std::string> chain;
  for (char next = '1'; chain.size() < 10; ++next) {
    chain.push_back(std::string("patch { include ") + next + " }");
  }
  chain.emplace_back("m { }");
  CHECK(materialOf(chain).metadata);
  chain.back() = "patch { include z }";
  CHECK_THROWS_WITH(materialOf(chain), mentions("more than 10 deep"));
}

TEST_CASE("VMT numbers, flags and colours are read as the game reads them") {
  const vmt::Parameters values = materialOf({R"(m { $floats "[1 .5 0]" $bytes "{255 0 51]"
      $one .5 $bare [ 2 3 4 ] $nan nan %CompileWater 1 $off 0 })"})
                                     .parameters;

  CHECK(values.vector("$floats", {}) == Vec3(1, 0.5F, 0));
  CHECK(values.vector("$bytes", {}) == Vec3(1, 0, 0.2F));
  CHECK(values.vector("$one", {}) == Vec3(0.5F));
  CHECK(values.vector("$bare", {}) == Vec3(2, 3, 4));
  CHECK(values.vector("$absent", Vec3(7)) == Vec3(7));
  CHECK(values.number("$nan", 1) == 0);
  CHECK(values.flag("%compilewater"));
  CHECK_FALSE(values.flag("$off"));
}

TEST_CASE("a VMT transform scales and turns about its centre") {
  const vmt::Parameters values = materialOf({R"(m {
      $steps "center .5 .5 scale 2 3 rotate 90 translate 10 0"
      $matrix "[0 -3 0 12  2 0 0 -.5  0 0 1 0  0 0 0 1]"  $partial "scale 2 2" })"})
                                     .parameters;

  for (const char* key : {"$steps", "$matrix"}) {
    CHECK(near(values.transform(key)->apply({0.5F, 0.5F}), {10.5F, 0.5F}));
    CHECK(near(values.transform(key)->apply({1.5F, 1.5F}), {7.5F, 2.5F}));
  }
  CHECK_FALSE(values.transform("$partial"));
}

TEST_CASE("every corpus VMT is a material, or a patch that names its include") {
  SKIP_WITHOUT_CORPUS();
  const std::vector<Path> files = corpusFiles("source", ".vmt");
  REQUIRE_FALSE(files.empty());

  for (const Path& path : files) {
    INFO(path);
    const vmt::Material material =
        vmt::resolve(vmt::File(disk().read(path)), [](std::string_view) { return nullptr; });
    CHECK(material.metadata.has_value() != material.missingInclude.has_value());
    CHECK((material.missingInclude || !material.parameters.values.empty()));
    // That file has one closing brace too few.
    const bool isUnclosed = path.filename() == "selfillum_background.vmt";
    CHECK(material.flaw == (isUnclosed ? "line 2: this block is never closed" : ""));
  }
}

}  // namespace bsp_to_glb::test
