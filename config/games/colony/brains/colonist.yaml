# Works by day, eats when hungry and sleeps at night. From a raid it flees to the keep.
name: colonist
faction: players
speed: 4
senses: {sight: 8, remember: 2s, enemies: brigands}
world: {hour: 6, alarm: false, food: 30}
variables:
  hunger: {value: 30, rate: 2/s, max: 100}
  load: [nothing, wood, berries]
  job: entity
  seat: entity
  bed: place
subtrees:
  shelter:
    reactive_selector:
      - {if: target.distance <= 3, evade: {distance: 6, speed: 1.25x, as: flee}}
      - [go_to: {at: keep, speed: 1.25x, as: flee}, idle: {as: hide}]
  sleep:
    - pick: {into: bed, among: places, where: it.has(bed), claim: true}
    - go_to: {at: bed, as: retire}
    - act: sleep
    - release: bed
  eat:
    - pick: {into: seat, among: objects, where: it.has(table) and it.reachable, claim: true}
    - go_to: {at: seat, as: dine}
    - act: {name: eat, who: seat, takes: 1s}
    - set: {hunger: 0}
    - release: seat
  haul:
    - go_to: {at: store, range: 1, speed: 0.75x, as: haul}
    - act: {name: unload, takes: 300ms}
    - set: {load: nothing}
  gather:
    - pick: {into: job, among: objects, where: it.has(bush) and it.reachable, claim: true}
    - go_to: {at: job, as: work}
    - act: {name: gather, who: job, takes: 2s}
    - set: {load: berries}
    - release: job
  chop:
    - pick: {into: job, among: objects, where: it.has(tree) and it.reachable, claim: true}
    - go_to: {at: job, as: work}
    - act: {name: chop, who: job, takes: 3s}
    - set: {load: wood}
    - release: job
behavior:
  reactive_selector:
    - {while: world.alarm or target.exists, use: shelter}
    - {while: world.hour >= 21 or world.hour < 6, use: sleep}
    - selector:
        - {if: load != nothing, use: haul}
        - {if: hunger > 50 and world.hour >= 11 and world.food > 0, use: eat}
        - {if: world.food < 40, use: gather}
        - use: chop
        - {timeout: 2s, wander: {within: green, pause: 1s}}
