# The maps and brains of the example game zone. A hero and a hound tour its three levels, and the script
# reports what the game would. The maps have the spawners, whose NPCs' ids begin at 1000000000.
levels:
  - {map: ../games/zone/maps/vale.tmx}
  - {map: ../games/zone/maps/crypt.tmx}
  - {map: ../games/zone/maps/lair.tmx}
seed: 1
tick_rate: 10
brains: [../games/zone/brains]
npcs:
  - {id: 101, brain: hound, at: [4, 5], tags: [iron_key, bone_key], parameters: {owner: 100}}
players:
  - id: 100
    at: town
    speed: 3
    tags: [iron_key, bone_key]
    route: [[33, 4], [41, 7], [38, 2, crypt], [10, 12, crypt], [24, 7, lair], [22, 2, lair], [12, 6, lair], [5, 5]]
  - {id: 102, at: [3, 4, lair], speed: 2, route: [[20, 9, lair], [20, 2, lair]]}
script:
  # The shaman heals the wounded chief.
  - {after: 10s, hit: {id: 1000000000, attacker_id: 100}}
  - {after: 10s, set_health: {id: 1000000000, health: 0.5}}
  - {after: 14s, set_health: {id: 1000000000, health: 1}}
  # The dragon turns on the player in its lair, and goes through its phases.
  - {after: 10s, change_threat: {id: 1000000011, attacker_id: 102, add: 50}}
  - {after: 15s, set_health: {id: 1000000011, health: 0.6}}
  - {after: 66s, change_threat: {id: 1000000011, attacker_id: 100, taunt_ticks: 3s}}
  - {after: 70s, set_health: {id: 1000000011, health: 0.2}}
  # The hero and the hound sneak past the sentinels.
  - {after: 27s, set_traits: {id: 100, hidden: true}}
  - {after: 27s, set_traits: {id: 101, hidden: true}}
  - {after: 41s, set_traits: {id: 100, hidden: false}}
  - {after: 41s, set_traits: {id: 101, hidden: false}}
  # The necromancer gets its skeletons.
  - after: 44s
    spawn: {id: 200, count: 3, brain: skeleton, within: [[22, 8, crypt], [24, 12, crypt]], parameters: {master: 1000000008}}
