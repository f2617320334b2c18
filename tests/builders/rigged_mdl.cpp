#include "builders/rigged_mdl.hpp"

#include <array>

#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/byte_writer.hpp"

namespace bsp_to_glb::test {
namespace {

constexpr std::uint32_t kDeltaSequence = 0x4;

/// Appends records to a model file, and points earlier ones at them.
class RigWriter {
 public:
  explicit RigWriter(ByteSpan mdl) { out_.append(mdl); }

  Bytes write(const RiggedMdl& rig) {
    out_.set(152, 0x4000);  // not a static prop, and with fixed-point flexes
    writeBones(rig.bones);
    writeSequences(rig);
    list(336, 0, rig.includes, 8, [&](std::size_t at, const auto& path) { name(at, 4, path); });
    list(240, 0, rig.attachments, 92, [&](std::size_t at, const std::string& text) {
      name(at, 0, text);
      out_.set(at + 8, static_cast<int>(rig.bones.size() - 1));
      out_.set(at + 12, std::array{Vec4(1, 0, 0, 1), Vec4(0, 1, 0, 0), Vec4(0, 0, 1, 0)});
    });
    list(260, 0, rig.flexDescriptors, 4,
         [&](std::size_t at, const auto& text) { name(at, 0, text); });
    writeFace(rig);
    return out_.take();
  }

 private:
  int offsetFrom(std::size_t record) const { return static_cast<int>(out_.size() - record); }
  std::size_t read(std::size_t at) const { return ByteView("MDL", out_.bytes()).u32(at); }
  void pointHere(std::size_t record, std::size_t field) {
    out_.set(record + field, offsetFrom(record));
  }
  void name(std::size_t record, std::size_t field, std::string_view text) {
    pointHere(record, field);
    out_.text(text).zeros(1);
  }

  /// A record of `size` for each item. Their count and offset go to `field` of `owner`.
  template <class Items, class Fill>
  void list(std::size_t field, std::size_t owner, const Items& items, std::size_t size, Fill fill) {
    std::size_t at = out_.size();
    out_.set(owner + field, std::array{static_cast<int>(items.size()), offsetFrom(owner)});
    out_.zeros(size * items.size());
    for (const auto& item : items) {
      fill(at, item);
      at += size;
    }
  }

  void writeBones(const std::vector<std::string>& bones) {
    int parent = -1;
    list(156, 0, bones, 216, [&](std::size_t at, const std::string& text) {
      const auto height = static_cast<float>(10 * (parent + 1));
      name(at, 0, text);
      out_.set(at + 4, parent);
      out_.set(at + 32, Vec3(0, 0, parent < 0 ? 0 : 10));
      out_.set(at + 44, Vec4(0, 0, 0, 1));
      out_.set(at + 72, std::array{Vec3(1), Vec3(1)});
      out_.set(at + 96, std::array{Vec4(1, 0, 0, 0), Vec4(0, 1, 0, 0), Vec4(0, 0, 1, -height)});
      ++parent;
    });
  }

  /// One track, whose stream for z has a run for each stretch of equal values.
  void writeTrack(const MdlSequence& sequence, std::span<const std::int16_t> lifts) {
    const std::uint8_t flags = (sequence.flags & kDeltaSequence) != 0 ? 0x14 : 0x04;
    out_.put(sequence.bone, flags, std::array<std::int16_t, 4>{0, 0, 0, 6});
    while (!lifts.empty()) {
      std::uint8_t held = 1;
      while (held < lifts.size() && held < UINT8_MAX && lifts[held] == lifts[0]) ++held;
      out_.put(std::uint8_t{1}, held, lifts[0]);
      lifts = lifts.subspan(held);
    }
  }

  void writeAnimation(std::size_t at, const MdlSequence& sequence) {
    const std::span<const std::int16_t> lifts = sequence.lifts;
    name(at, 4, "@" + sequence.name);
    out_.set(at + 8, sequence.framesPerSecond);
    out_.set(at + 12, sequence.flags & kDeltaSequence);
    out_.set(at + 16, static_cast<int>(lifts.size()));
    if (sequence.framesPerSection == 0) {
      pointHere(at, 56);
      writeTrack(sequence, lifts);
      return;
    }
    const std::size_t length = sequence.framesPerSection;
    const std::size_t sections = lifts.size() / length + 2;
    const std::size_t table = out_.size();
    out_.set(at + 80, std::array{offsetFrom(at), sequence.framesPerSection});
    out_.zeros(8 * sections);
    // As the compiler writes them, only the last section has the true last frame.
    std::vector<std::int16_t> others = sequence.lifts;
    others.back() = INT16_MAX;
    for (std::size_t i = 0; i < sections; ++i) {
      out_.set(table + 8 * i + 4, offsetFrom(at));
      writeTrack(sequence,
                 i + 1 == sections ? lifts.last(1) : std::span(others).subspan(i * length));
    }
  }

  void writeSequences(const RiggedMdl& rig) {
    list(180, 0, rig.sequences, 100,
         [&](std::size_t at, const auto& each) { writeAnimation(at, each); });
    std::uint16_t animation = 0;
    list(188, 0, rig.sequences, 212, [&](std::size_t at, const MdlSequence& sequence) {
      name(at, 4, sequence.name);
      name(at, 8, "");
      out_.set(at + 12, sequence.flags);
      out_.set(at + 68, std::array{1, 1, -1, -1});
      pointHere(at, 60);
      out_.put(animation++);
      pointHere(at, 156);
      out_.append(asBytes(std::vector<float>(rig.bones.size(), 1)));
    });
  }

  void writeFace(const RiggedMdl& rig) {
    if (rig.flexes.empty() && !rig.irisWidth) return;
    const std::size_t model = read(236) + read(read(236) + 12);
    const std::size_t mesh = model + read(model + 76);
    list(16, mesh, rig.flexes, 60, [&](std::size_t at, const MdlFlex& flex) {
      out_.set(at, flex.descriptor);
      out_.set(at + 20, std::array{1, offsetFrom(at), flex.pair});
      out_.put(flex.vertex, std::uint8_t{255}, flex.side, flex.steps).zeros(10);
    });
    if (!rig.irisWidth) return;
    out_.set(mesh + 24, 1);
    list(100, model, std::array{*rig.irisWidth}, 172, [&](std::size_t at, float width) {
      out_.set(at + 28, std::array{Vec3(0, 0, 1), Vec3(1, 0, 0)});
      out_.set(at + 60, 1 / width);
    });
  }

  ByteWriter out_;
};

}  // namespace

Bytes RiggedMdl::addTo(ByteSpan mdl) const {
  return RigWriter(mdl).write(*this);
}

}  // namespace bsp_to_glb::test
