# Attack-move: it fights whatever it meets, and then goes back to its order and its squad.
name: soldier
speed: 4
senses: {sight: 6, lose_sight: 9, remember: 1s, spare_allies: true}
behavior:
  reactive_selector:
    - while: target.exists
      sequence:
        - chase
        - act: {name: strike, who: target, takes: 800ms}
    - obey
    - idle
