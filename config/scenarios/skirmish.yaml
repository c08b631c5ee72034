# Two armies march on each other through a pass, while their riders go round by the fords.
# The script stands in for the commanders and the rules of the game in clients/examples/skirmish.
map: ../games/skirmish/maps/pass.tmx
seed: 1
tick_rate: 10
brains: [../games/skirmish/brains]
npcs:
  - {id: 100, brain: pikeman, count: 12, faction: red, within: red_pikeman}
  - {id: 120, brain: bowman, count: 6, faction: red, within: red_bowman}
  - {id: 140, brain: rider, count: 4, faction: red, within: red_rider, terrains: {ford: 2}}
  - {id: 160, brain: ogre, count: 2, faction: red, within: red_ogre, size: 2}
  - {id: 200, brain: pikeman, count: 12, faction: blue, within: blue_pikeman}
  - {id: 220, brain: bowman, count: 6, faction: blue, within: blue_bowman}
  - {id: 240, brain: rider, count: 4, faction: blue, within: blue_rider, terrains: {ford: 2}}
  - {id: 260, brain: ogre, count: 2, faction: blue, within: blue_ogre, size: 2}
script:
  # Each side builds a tower at its end of the pass, which leaves room for an ogre.
  - edit_grid: {terrains: [{name: tower, blocks_movement: true}]}
  - paint: {at: [19, 11], terrain: tower}
  - paint: {at: [24, 11], terrain: tower}
  - spawn: {id: 180, brain: tower, faction: red, at: [19, 11], terrains: {tower: 1}}
  - spawn: {id: 280, brain: tower, faction: blue, at: [24, 11], terrains: {tower: 1}}
  - order:
      ids: [100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 120, 121, 122, 123, 124, 125, 160, 161]
      move_to: [36, 12]
      formation: box
  - order:
      ids: [200, 201, 202, 203, 204, 205, 206, 207, 208, 209, 210, 211, 220, 221, 222, 223, 224, 225, 260, 261]
      move_to: [7, 12]
      formation: box
  - order: {ids: &red_horse [140, 141, 142, 143], move_to: [17, 2], formation: column}
  - order: {ids: &blue_horse [240, 241, 242, 243], move_to: [26, 22], formation: column}
  - {after: 8s, order: {ids: *red_horse, move_to: [26, 3], formation: column}}
  - {after: 8s, order: {ids: *red_horse, move_to: [30, 12], formation: wedge, queue: true}}
  - {after: 8s, order: {ids: *blue_horse, move_to: [17, 21], formation: column}}
  - {after: 8s, order: {ids: *blue_horse, move_to: [13, 12], formation: wedge, queue: true}}
  # Blue loses the battle, and red marches on.
  - {after: 15s, remove: {id: 260, count: 2}}
  - {after: 18s, remove: {id: 200, count: 6}}
  - {after: 21s, remove: {id: 240, count: 4}}
  - {after: 24s, remove: {id: 206, count: 6}}
  - {after: 27s, remove: {id: 220, count: 6}}
  - {after: 27s, remove: {id: 280}}
  - {after: 27s, paint: {at: [24, 11], terrain: grass}}
