# By day it fells a tree of its own and carries the wood to a store. By night it sleeps in a bed.
name: woodcutter
speed: 3
world: {hour: 12}
variables: {job: entity, store: entity, bed: entity}
behavior:
  reactive_selector:
    - while: world.hour % 24 < 6 or world.hour % 24 >= 22
      sequence:
        - pick: {into: bed, among: objects, where: it.has(bed) and it.reachable, claim: true}
        - go_to: {at: bed, as: retire}
        - act: {name: sleep, who: bed}
        - release: bed
    - while: world.hour % 24 >= 6 and world.hour % 24 < 22
      sequence:
        - pick: {into: job, among: objects, where: it.has(tree) and it.reachable, claim: true}
        - go_to: {at: job}
        - act: {name: chop, who: job, takes: 2s}
        - release: job
        - pick: {into: store, among: objects, where: it.has(store) and it.reachable}
        - go_to: {at: store, as: haul}
        - act: {name: unload, who: store, takes: 500ms}
    - wander: {radius: 4, pause: 2s}
