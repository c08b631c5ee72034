# What the monsters have in common. They leave alone whoever is in a safe place. When they have lost
# their target, or are drawn too far, they go home and recover, and the game heals them.
name: beast
speed: 4
parameters: {leash: 14}
senses: {sight: 6, lose_sight: 12, choose: most_threat, where: not it.in(safe)}
subtrees:
  fight: [chase, act: {name: bite, who: target, takes: 1s}]
  rest: {wander: {radius: 2, pause: 2s, speed: 0.4x}}
behavior:
  machine:
    states:
      calm:
        do: {use: rest}
        transitions: {if: target.exists, to: fighting}
      fighting:
        enter: {call_allies: 8}
        do: {use: fight}
        transitions: {if: not target.exists or home.distance > leash, to: leaving}
      leaving:
        do: [return_home: {speed: 1.5x}, act: {name: recover, takes: 500ms}]
        transitions: {on: done, to: calm}
