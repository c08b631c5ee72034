// What the command line says, as it was typed. The commands check the values, so that their errors
// read like the rest.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace prowl::cli {

using Text = std::optional<std::string>;

/// Only the names of files, since other users of a machine can read a command line.
struct AccessFlags {
  // Of commands with `--server`.
  Text key_file;
  bool tls = false;
  Text ca;
  Text client_cert;
  Text client_key;
  Text server_name;

  // Of `token`.
  std::string entity;
  Text radius;
  bool sees_all = false;
  std::string lifetime = "15min";
  Text secret_file;
  Text keys_file;
};

struct Options {
  // Of most commands.
  Text server;
  Text timeout;
  AccessFlags access;
  bool json = false;
  Text workers;
  std::string world;
  std::string scenario = "lion";
  Text seed;
  Text ticks;

  // Of commands that read a map.
  std::string map;
  Text topology;
  Text stagger;
  Text diagonal;
  Text diagonal_cost;
  std::vector<std::string> collision;
  std::string level;
  std::string warp;
  std::vector<std::string> links;
  Text png;

  // Of `path` and `bench paths`.
  Text from;
  std::vector<std::string> to;
  Text queries;
  std::string algorithm = "auto";
  std::string output = "every-cell";
  Text range;
  bool line_of_sight = false;
  std::vector<std::string> flee;
  Text distance;
  Text size;
  std::vector<std::string> terrains;
  std::vector<std::string> tags;
  Text faction;
  std::vector<std::string> avoid;
  Text max_cost;
  Text max_expansions;
  bool partial = false;
  bool escape = false;
  bool fewest_turns = false;
  bool trace = false;
  std::string index = "off";

  // Of `watch` and `explain`.
  Text area;
  Text around;
  std::string npc;
  Text tick;
  bool state = false;

  // Of `bench crowd`.
  bool rewind = false;

  // Of `brain`, which also uses `map` and `file`.
  std::vector<std::string> files;
  Text tick_rate;
  std::string format = "mermaid";

  // Of `serve`.
  Text config;
  std::map<std::string, std::string> settings;

  // Of `world`, `record` and `replay`.
  std::string file;
  Text until;
  bool stepped = false;
  bool paused = false;
};

}  // namespace prowl::cli
