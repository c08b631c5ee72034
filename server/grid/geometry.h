#pragma once

#include <optional>

#include "base/result.h"
#include "grid/spec.h"

namespace prowl {

/// What a user says about how a map's cells connect. Whatever is unset stays as the map has it.
struct Geometry {
  std::optional<Shape> shape;
  std::optional<Stagger> stagger;
  std::optional<DiagonalRule> diagonal;
  std::optional<double> diagonal_cost;
};

Status apply_geometry(const Geometry& geometry, GridSpec& spec);

}  // namespace prowl
