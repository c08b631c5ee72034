# The base of all troops: it fights what it meets, and otherwise keeps to its order and its squad.
name: pikeman
speed: pace
parameters: {pace: 3, eyes: 6}
senses: {sight: eyes, lose_sight: eyes + 2, remember: 3s, enemies: [red, blue], spare_allies: true}
subtrees:
  fight: [chase, act: {name: thrust, who: target, takes: 1s}]
behavior:
  reactive_selector:
    - {while: target.exists, use: fight}
    - obey: {as: march}
    - idle
