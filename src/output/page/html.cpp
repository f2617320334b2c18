#include "bsp_to_glb/output/page/html.hpp"

#include <fmt/format.h>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::output {

std::string escapedForHtml(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    const bool isMarkup = c == '&' || c == '<' || c == '>' || c == '"';
    escaped += isMarkup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string htmlHead(std::string_view title, std::string_view policy, std::string_view generator) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; {}">
<meta name="generator" content="{}">
<title>{}</title>
<link rel="icon" href="data:,">
)",
                     policy, escapedForHtml(generator), escapedForHtml(title));
}

std::string previewTags(std::string_view title, std::string_view description,
                        std::string_view image) {
  return fmt::format(R"(<meta property="og:type" content="website">
<meta property="og:title" content="{}">
<meta property="og:description" content="{}">
<meta property="og:image" content="{}">
<meta name="twitter:card" content="summary_large_image">
)",
                     escapedForHtml(title), escapedForHtml(description), escapedForHtml(image));
}

std::string titleOf(const Path& input) {
  const Path name = input.stem();
  return (equalsNoCase(input.extension().string(), ".bz2") ? name.stem() : name).string();
}

}  // namespace bsp_to_glb::output
