# Steps out to where it can see its target, fires, and reloads behind cover.
name: sniper
senses: {sight: 16, lose_sight: 20, remember: 10s}
variables: {spot: cell}
subtrees:
  step_out:
    - pick: {into: spot, among: cells, where: it.seen_by(target), least: it.cost, claim: true}
    - go_to: {at: spot, as: peek}
  take_cover:
    - pick: {into: spot, among: cells, where: not it.seen_by(target), least: it.cost, claim: true}
    - go_to: {at: spot, speed: 1.5x, as: hide}
behavior:
  reactive_selector:
    - while: target.exists
      sequence:
        - use: step_out
        - {if: target.visible, act: {name: shoot, who: target, takes: 500ms}}
        - selector: [use: take_cover, check: true]
        - act: {name: reload, takes: 2s}
        - release: spot
    - search
    - return_home: {ignore_targets: false}
