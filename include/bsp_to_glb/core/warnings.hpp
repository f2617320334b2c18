#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace bsp_to_glb {

/// A kind of trouble that conversion survives. Declare each as a constant beside its use.
struct WarningKind {
  std::string_view code;     // stable lowerCamel name, for programs that read the report
  std::string_view summary;  // what happened and what was done instead, for people
};

struct WarningGroup {
  WarningKind kind;
  std::vector<std::string> items;  // sorted and distinct; empty if the summary says it all
};

/// Collects warnings and notes from any thread. What it reports does not depend on their order.
class Warnings {
 public:
  /// Something is missing from the result, or wrong in it.
  void add(const WarningKind& kind, std::string item = {});
  /// Advice about flags, names, size or a stand-in. Unlike a warning, it never fails a strict run.
  void note(const WarningKind& kind, std::string item = {});

  std::vector<WarningGroup> groups() const;
  std::vector<WarningGroup> notes() const;
  bool has(std::string_view code) const;

 private:
  struct Entry {
    WarningKind kind;
    std::set<std::string> items;
  };
  using ByCode = std::map<std::string_view, Entry>;

  void addTo(ByCode& entries, const WarningKind& kind, std::string item);
  std::vector<WarningGroup> groupsOf(const ByCode& entries) const;

  mutable std::mutex mutex_;
  ByCode warnings_;
  ByCode notes_;
};

/// One line: the summary, the count and the first few items.
std::string describe(const WarningGroup& group);

}  // namespace bsp_to_glb
