#include "bsp_to_glb/formats/vtf/sheet.hpp"

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/formats/vtf/resources.hpp"

namespace bsp_to_glb::vtf {
namespace {

std::vector<SheetSequence> decodeSheet(const ByteView& sheet) {
  // From version 1 on a frame has four rectangles, of which the first is its picture.
  const std::size_t frameSize = 4 + 16 * (sheet.u32(0) == 0 ? 1 : 4);
  const Budget frameBudget("frames in its sheet", limits::kSheetFrames);
  std::vector<SheetSequence> sequences;
  std::size_t at = 8;
  for (std::size_t left = sheet.u32(4); left > 0; --left) {
    SheetSequence sequence{.number = sheet.u32(at), .loops = sheet.u32(at + 4) == 0};
    const ByteView frames = sheet.records(at + 16, sheet.u32(at + 8), frameSize);
    frameBudget.spend(frames.size() / frameSize + 1);
    for (std::size_t frame = 0; frame < frames.size(); frame += frameSize) {
      sequence.durations.push_back(frames.f32(frame));
      sequence.frames.push_back(frames.vec4(frame + 4));
      if (!isFinite(sequence.frames.back()) || !std::isfinite(sequence.durations.back()))
        fail("a frame of its sheet is not a number");
    }
    at += 16 + frames.size();
    if (!sequence.frames.empty()) sequences.push_back(std::move(sequence));
  }
  return sequences;
}

}  // namespace

std::vector<SheetSequence> readSheet(ByteSpan file, const Header& header) {
  constexpr std::uint32_t kSheetTag = 0x10;
  for (const Resource& resource : listResources(file, header)) {
    if (resource.tag == kSheetTag && resource.size)
      return decodeSheet(
          ByteView("sheet", file).slice(std::size_t{resource.value} + 4, *resource.size));
  }
  return {};
}

}  // namespace bsp_to_glb::vtf
