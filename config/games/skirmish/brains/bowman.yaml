# Steps out to shoot, and now and then reloads where its target cannot see it.
name: bowman
extends: pikeman
parameters: {eyes: 9}
variables: {spot: cell}
subtrees:
  cover:
    - pick: {into: spot, among: cells, within: 3, where: not it.seen_by(target), least: it.cost, claim: true}
    - {timeout: 2s, go_to: {at: spot, speed: 1.5x, as: take_cover}}
  fight:
    - chase: {range: 8, as: aim}
    - act: {name: shoot, who: target, takes: 500ms}
    - selector: [{cooldown: 3s, use: cover}, check: true]
    - act: {name: reload, takes: 1s}
    - release: spot
