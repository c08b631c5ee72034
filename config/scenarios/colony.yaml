# Thirty colonists fell trees, haul, eat and sleep, and flee a raid. A day takes a minute.
# The script stands in for the rules of the game in clients/examples/colony.
map: ../games/colony/maps/valley.tmx
seed: 1
tick_rate: 10
brains: [../games/colony/brains]
npcs:
  - {id: 1, brain: colonist, count: 30, within: green}
script:
  - {after: 15s, every: 1min, set_world_variables: {values: {hour: 12}}}
  - {after: 38s, every: 1min, set_world_variables: {values: {hour: 21}}}
  - {after: 1min, every: 1min, set_world_variables: {values: {hour: 6}}}
  - {after: 65s, every: 2min, spawn: {id: 600, brain: brigand, count: 5, within: wilds}}
  - {after: 70s, every: 2min, set_world_variables: {values: {alarm: true}}}
  - {after: 88s, every: 2min, set_world_variables: {values: {alarm: false}}}
  - {after: 88s, every: 2min, remove: {id: 600, count: 5}}
