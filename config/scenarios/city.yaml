# A game's kind of world, for `prowl bench crowd city`: 50,000 NPCs of two factions and three sizes,
# and 500 players, among streets, houses and parks. Tunnels join far corners, doors open and shut,
# and raiders come and go.
map: {generate: city, width: 1024, height: 1024, room: 32}
seed: 1
links:
  - {name: tunnel1, from: [68, 100], to: [452, 548], cost: 20}
  - {name: tunnel2, from: [324, 100], to: [708, 548], cost: 20}
  - {name: tunnel3, from: [580, 100], to: [964, 548], cost: 20}
  - {name: tunnel4, from: [836, 100], to: [196, 548], cost: 20}
  - {name: tunnel5, from: [68, 420], to: [452, 868], cost: 20}
  - {name: tunnel6, from: [324, 420], to: [708, 868], cost: 20}
  - {name: tunnel7, from: [580, 420], to: [964, 868], cost: 20}
  - {name: tunnel8, from: [836, 420], to: [196, 868], cost: 20}
  - {name: tunnel9, from: [68, 740], to: [452, 228], cost: 20}
  - {name: tunnel10, from: [324, 740], to: [708, 228], cost: 20}
  - {name: tunnel11, from: [580, 740], to: [964, 228], cost: 20}
  - {name: tunnel12, from: [836, 740], to: [196, 228], cost: 20}
brains:
  - ../games/city/brains/citizen.yaml
  - ../games/city/brains/warden.yaml
  - ../games/city/brains/raider.yaml
npcs:
  - {id: 1, brain: raider, count: 200, size: 3}
  - {id: 1001, brain: raider, count: 1800, size: 2}
  - {id: 10001, brain: raider, count: 6000}
  - {id: 20001, brain: warden, count: 7000, roam: 30}
  - {id: 30001, brain: citizen, count: 35000}
players:
  - {id: 200001, count: 500, speed: 6, roam: 60}
script:
  - {after: 1 tick, every: 1s, paint: {at: [18, 8], width: 3, terrain: wall}}
  - {after: 12 ticks, every: 1s, paint: {at: [18, 8], width: 3, terrain: floor}}
  - {after: 3 ticks, every: 1s, paint: {at: [114, 104], width: 3, terrain: wall}}
  - {after: 14 ticks, every: 1s, paint: {at: [114, 104], width: 3, terrain: floor}}
  - {after: 5 ticks, every: 1s, paint: {at: [210, 200], width: 3, terrain: wall}}
  - {after: 16 ticks, every: 1s, paint: {at: [210, 200], width: 3, terrain: floor}}
  - {after: 7 ticks, every: 1s, paint: {at: [306, 296], width: 3, terrain: wall}}
  - {after: 18 ticks, every: 1s, paint: {at: [306, 296], width: 3, terrain: floor}}
  - {after: 9 ticks, every: 1s, paint: {at: [402, 392], width: 3, terrain: wall}}
  - {after: 20 ticks, every: 1s, paint: {at: [402, 392], width: 3, terrain: floor}}
  - {after: 11 ticks, every: 1s, paint: {at: [498, 488], width: 3, terrain: wall}}
  - {after: 22 ticks, every: 1s, paint: {at: [498, 488], width: 3, terrain: floor}}
  - {after: 13 ticks, every: 1s, paint: {at: [594, 584], width: 3, terrain: wall}}
  - {after: 24 ticks, every: 1s, paint: {at: [594, 584], width: 3, terrain: floor}}
  - {after: 15 ticks, every: 1s, paint: {at: [690, 680], width: 3, terrain: wall}}
  - {after: 26 ticks, every: 1s, paint: {at: [690, 680], width: 3, terrain: floor}}
  - {after: 17 ticks, every: 1s, paint: {at: [786, 776], width: 3, terrain: wall}}
  - {after: 28 ticks, every: 1s, paint: {at: [786, 776], width: 3, terrain: floor}}
  - {after: 19 ticks, every: 1s, paint: {at: [882, 872], width: 3, terrain: wall}}
  - {after: 30 ticks, every: 1s, paint: {at: [882, 872], width: 3, terrain: floor}}
  - {after: 1 tick, every: 1s, spawn: {id: 100001, brain: raider, count: 100}}
  - {after: 19 ticks, every: 1s, remove: {id: 100001, count: 100}}
  - {after: 6 ticks, every: 1s, spawn: {id: 100101, brain: raider, count: 100}}
  - {after: 24 ticks, every: 1s, remove: {id: 100101, count: 100}}
  - {after: 11 ticks, every: 1s, spawn: {id: 100201, brain: raider, count: 100}}
  - {after: 29 ticks, every: 1s, remove: {id: 100201, count: 100}}
  - {after: 16 ticks, every: 1s, spawn: {id: 100301, brain: raider, count: 100}}
  - {after: 34 ticks, every: 1s, remove: {id: 100301, count: 100}}
