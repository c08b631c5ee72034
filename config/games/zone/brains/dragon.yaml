# The boss. It attacks whoever it holds most against. Once hurt it also breathes fire on the furthest
# enemy, and near death it is faster. If its enemies get away, it recovers and starts afresh.
name: dragon
extends: beast
parameters: {leash: 22}
senses: {sight: 9, lose_sight: 24, sees_hidden: 3, threat: {half_life: 20s, margin: 10%}}
variables: {victim: entity}
subtrees:
  rest: {act: {name: sleep, takes: 10s}}
  maul: [chase, act: {name: maul, who: target, takes: 1.5s}]
  breathe:
    cooldown: 4s
    sequence:
      - pick: {into: victim, among: enemies, most: it.distance}
      - act: {name: breathe, at: victim.cell, takes: 1.5s}
  fight:
    machine:
      states:
        proud:
          do: {use: maul}
          transitions: {if: health < 0.7, to: fiery}
        fiery:
          do: [act: {name: roar, takes: 1s}, {repeat: forever, selector: [use: breathe, use: maul]}]
          transitions: {if: health < 0.3, to: enraged}
        enraged:
          do:
            - act: {name: rage, takes: 1s}
            - repeat: forever
              sequence: [chase: {speed: 1.5x}, act: {name: maul, who: target, takes: 800ms}]
