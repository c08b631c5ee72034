# Rides round an enemy that is fighting somebody else, and strikes it from behind.
name: rider
extends: pikeman
parameters: {pace: 6}
variables: {spot: cell}
subtrees:
  flank:
    - check: target.target.exists and target.target != self
    - pick: {into: spot, among: cells, where: "it.behind(target) and distance(it, target) == 1", claim: true}
    - {timeout: 2s, go_to: {at: spot, as: flank}}
  fight:
    - selector: [use: flank, check: true]
    - chase
    - act: {name: slash, who: target, takes: 800ms}
    - release: spot
