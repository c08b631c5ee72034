# Keeps away from its target, and has the game spawn minions until it has enough allies around it.
# The event of each `summon` has the cell for the minion. Give that a `pet` brain, with this owner
# and this faction.
name: summoner
senses: {sight: 12, lose_sight: 16}
parameters: {minions: 2}
variables: {spot: cell}
behavior:
  reactive_selector:
    - if: target.visible and allies < minions
      cooldown: 2s
      sequence:
        - pick:
            into: spot
            among: cells
            within: 2
            where: it != here
            least: distance(it, target)
        - act: {name: summon, at: spot, takes: 1s}
    - {every: 2s, if: target.visible and chance(30%), act: {name: curse, who: target, takes: 500ms}}
    - keep_distance: {min: 6, max: 10}
    - return_home
