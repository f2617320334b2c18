#include <fmt/format.h>

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/output/address.hpp"
#include "bsp_to_glb/output/page/html.hpp"
#include "bsp_to_glb/output/page/player_script.hpp"
#include "bsp_to_glb/output/page/site.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr std::string_view kIndexStyle = R"(<style>
:root { color-scheme: dark; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { max-width: 1400px; margin: 0 auto; padding: clamp(14px, 3vw, 36px); background: #14161b; color: #f1f3f6; font: 15px/1.45 system-ui, sans-serif; }
:focus-visible { outline: 2px solid #ffb454; outline-offset: 2px; }
header { display: flex; flex-wrap: wrap; gap: 12px 18px; align-items: baseline; margin-bottom: 24px; }
h1 { margin: 0; font-size: clamp(24px, 4vw, 34px); letter-spacing: -0.02em; overflow-wrap: anywhere; }
#count { flex: 1; margin: 0; color: #aab2bf; white-space: nowrap; }
input { flex: 0 1 340px; min-width: 0; padding: 9px 14px; border: 1px solid #ffffff24; border-radius: 10px; background: #1e2128; color: inherit; font: 16px system-ui, sans-serif; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(290px, 100%), 1fr)); gap: 18px; }
a { display: grid; grid-template-columns: 1fr auto; gap: 0 12px; align-content: start; padding-bottom: 12px; overflow: hidden; border: 1px solid #ffffff18; border-radius: 12px; background: #1e2128; color: inherit; text-decoration: none; transition: 0.15s; }
a:hover { border-color: #ffb454; translate: 0 -2px; }
img, h2 { grid-column: 1 / 3; }
img { width: 100%; height: auto; background: #0e1013; }
h2 { margin: 10px 14px 0; font-size: 16px; font-weight: 600; overflow-wrap: anywhere; }
a span, a data { margin: 0 14px; color: #aab2bf; font-size: 13px; }
@media (max-width: 640px) { input { flex-basis: 100%; } }
</style>
)";

/// The browser keeps what was typed when a visitor comes back, so it runs then too.
constexpr std::string_view kIndexSearch = R"(<script>
const box = document.querySelector('input'), count = document.querySelector('#count');
const cards = [...document.querySelectorAll('main a')], all = count.textContent;
function search() {
  const words = box.value.toLowerCase().split(/\s+/);
  for (const card of cards) {
    const text = `${card.children[1].textContent} ${card.children[2].textContent}`.toLowerCase();
    card.hidden = !words.every((word) => text.includes(word));
  }
  const shown = cards.filter((card) => !card.hidden).length;
  count.textContent = shown === cards.length ? all : `${shown} of ${all}`;
}
box.hidden = false;
box.addEventListener('input', search);
addEventListener('pageshow', search);
</script>
)";

std::string markupOf(const SiteCard& card) {
  return fmt::format(
      "<a href=\"{0}.html\"><img src=\"{0}{1}\" alt=\"\" width=\"600\" height=\"315\" "
      "loading=\"lazy\"><h2>{2}</h2><span>{3}</span><data value=\"{4}\">{5:.1f} MB</data></a>\n",
      addressOf(card.stem), kCardSuffix, escapedForHtml(card.name), escapedForHtml(card.gameMode),
      card.bytes, std::max(static_cast<double>(card.bytes) / 1e6, 0.1));
}

}  // namespace

std::string SiteOptions::publicAddress(std::string_view toRoot, std::string_view path) const {
  if (url.empty()) return std::string(toRoot) + addressOf(path);
  return url + (url.ends_with('/') ? "" : "/") + addressOf(path);
}

void writeSitePlayer(const SiteOptions& site, OutputSink& sink) {
  sink.write(site.folder / "player.js", asBytes(playerScript()));
}

void writeSiteIndex(const SiteOptions& site, std::span<const SiteCard> cards,
                    std::string_view generator, OutputSink& sink) {
  const std::string count = fmt::format("{} map{}", cards.size(), cards.size() == 1 ? "" : "s");
  std::string page =
      htmlHead(site.title, "script-src 'unsafe-inline'; img-src 'self' file: data:", generator);
  if (!cards.empty()) {
    page += previewTags(site.title, count + " to walk through in your browser.",
                        site.publicAddress("", cards.front().stem + std::string(kPreviewSuffix)));
  }
  page += fmt::format(R"({}<body>
<header>
<h1>{}</h1>
<p id="count" role="status">{}</p>
<input type="search" placeholder="Search by name or game mode" aria-label="Search" hidden>
</header>
<main>
)",
                      kIndexStyle, escapedForHtml(site.title), count);
  for (const SiteCard& card : cards) page += markupOf(card);
  page += fmt::format("</main>\n{}", kIndexSearch);
  sink.write(site.folder / "index.html", asBytes(page));

  // A page looks here for the map that a level change names.
  sink.writeJson(site.folder / "maps.json", [&](JsonWriter& json) {
    json.array([&] {
      for (const SiteCard& card : cards) {
        json.object([&] {
          json.field("name", card.name);
          json.field("page", addressOf(card.stem) + ".html");
        });
      }
    });
  });
  // Without it, GitHub Pages leaves out files whose names start with an underscore.
  sink.write(site.folder / ".nojekyll", {});
}

}  // namespace bsp_to_glb::output
