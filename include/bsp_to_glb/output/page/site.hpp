#pragma once

#include <span>
#include <string>

#include "bsp_to_glb/core/output_sink.hpp"

namespace bsp_to_glb::output {

struct SiteOptions {
  Path folder;
  std::string title = "Maps";
  /// Where it will be published. Empty if that is not known.
  std::string url;

  /// The address of one of its files for a link's preview, given the way to its root.
  std::string publicAddress(std::string_view toRoot, std::string_view path) const;
};

/// The pages lie in a folder, so that no map's name can clash with the site's own files.
constexpr std::string_view kSitePages = "maps/";
// The pictures beside a page have its name, with these in place of ".html".
constexpr std::string_view kPreviewSuffix = ".preview.jpg";
constexpr std::string_view kCardSuffix = ".card.webp";

struct SiteCard {
  std::string name;
  /// From the site's root, without ".html".
  std::string stem;
  std::string gameMode;
  /// Of all that its page loads, but for the player.
  std::size_t bytes = 0;
};

/// Writes the player, which all pages share.
void writeSitePlayer(const SiteOptions& site, OutputSink& sink);

void writeSiteIndex(const SiteOptions& site, std::span<const SiteCard> cards,
                    std::string_view generator, OutputSink& sink);

}  // namespace bsp_to_glb::output
