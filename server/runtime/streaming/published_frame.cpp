#include "runtime/streaming/published_frame.h"

#include <span>

namespace prowl {

std::size_t PublishedFrame::bytes() const {
  std::size_t held = std::span(left).size_bytes() + std::span(entered).size_bytes() +
                     std::span(moves).size_bytes() + std::span(decisions).size_bytes() +
                     std::span(stopped).size_bytes() + std::span(events).size_bytes() +
                     std::span(acts).size_bytes() + std::span(updated).size_bytes();
  for (const AppliedEdit& applied : edits) {
    held += sizeof applied + (applied.edit.size() * sizeof(Terrain));
  }
  // On the wire an item takes about half of its size here, and its text besides.
  std::size_t text = 0;
  for (const Event& event : events) text += 2 * event.name.size();
  for (const std::vector<EntityState>* states : {&entered, &updated}) {
    for (const EntityState& entity : *states) {
      const Label& label = *entity.decision.label;
      text += label.action.size() + label.reason.size() + label.brain.size();
      if (entity.appearance != nullptr) text += 2 * entity.appearance->text_bytes();
    }
  }
  return held + (held / 2) + text + (is_keyframe() ? grid->bounds().area() : 0);
}

}  // namespace prowl
