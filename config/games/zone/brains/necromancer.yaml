# Keeps up to three skeletons between itself and its target, and has the bone key.
# The event of `summon` has the cell at which the game spawns one.
name: necromancer
extends: beast
faction: undead
senses: {sight: 10, lose_sight: 16}
variables: {spot: cell}
subtrees:
  fight:
    reactive_selector:
      - if: allies < 3
        cooldown: 1s
        sequence:
          - pick: {into: spot, among: cells, within: 2, where: it != here, least: "distance(it, target)"}
          - act: {name: summon, at: spot, takes: 800ms}
      - {every: 1s, if: target.visible and chance(50%), act: {name: curse, who: target, takes: 500ms}}
      - keep_distance: {min: 4, max: 8, speed: 0.6x}
