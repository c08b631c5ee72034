// Worlds of NPCs that are each ordered to a cell, and generators of those in which all can arrive.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/world.h"

namespace prowl {

struct Walker {
  Cell start;
  std::optional<Cell> goal;  ///< With none, it is a bystander.
  int size = 1;
  double speed = 5;
};

struct CrowdPlan {
  GridSpec spec;
  bool continuous = false;
  std::vector<Walker> walkers;
  std::vector<Cell> players;
};

/// Scattered walls, rooms or a maze, on any topology. Up to 16 walkers get their goals by walking
/// at random, one at a time, so there is a way for all.
CrowdPlan shuffled_crowd(Random& random, int size);
/// The same in a maze of corridors one cell wide, with a walker on every third cell.
CrowdPlan packed_maze(Random& random, int size);
/// A tight map with two or three walkers, some of them bystanders, and random goals. Gives none if
/// a search of all their arrangements finds no way.
std::optional<CrowdPlan> tight_puzzle(Random& random);
/// From left to right. The map must be square or isometric.
CrowdPlan mirrored(const CrowdPlan& plan);
std::string describe(const CrowdPlan& plan);

class Crowd {
 public:
  explicit Crowd(const CrowdPlan& crowd_plan);

  /// Runs until all are on their goals, and the bystanders where they began. Says whether they are.
  bool settles_within(int seconds);
  /// How many moves there are in the next so many seconds.
  std::size_t moves_in(int seconds);
  const Frame& tick();
  std::string describe_stragglers() const;

  const CrowdPlan& plan;
  World world;
  // For each walker.
  std::vector<int> reports;   ///< Of `order_done`.
  std::vector<int> furthest;  ///< Steps from its start.

 private:
  bool is_home(std::size_t walker) const;

  SerialFor serial_;
};

}  // namespace prowl
