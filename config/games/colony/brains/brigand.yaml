# Strikes whoever it meets on its way to the store, robs that, and makes off. It fears the keep.
name: brigand
faction: brigands
speed: 4
senses: {sight: 6, remember: 1s, choose: last_attacker, where: not it.in(keep)}
subtrees:
  assault: [{timeout: 2s, chase: {}}, act: {name: strike, who: target, takes: 500ms}]
behavior:
  machine:
    states:
      raid:
        do: {go_to: {at: store, range: 1, as: raid}}
        transitions:
          - {on: success, to: rob}
          - {after: 2s, if: target.visible, to: fight}
          - {after: 10s, to: escape}
      fight: {do: {use: assault}, transitions: {on: done, to: raid}}
      rob: {do: {act: {name: rob, takes: 2s}}, transitions: {on: done, to: escape}}
      escape:
        do: [go_to: {at: wilds, speed: 0.75x, as: escape}, act: {name: vanish, takes: 1s}]
