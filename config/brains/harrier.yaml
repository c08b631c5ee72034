# For the horde: it rushes in, spits, and backs off again.
name: harrier
speed: 6
senses: {sight: 28, lose_sight: 32, remember: 3s, every: 400ms}
behavior:
  reactive_selector:
    - while: target.exists
      sequence:
        - {timeout: 6s, chase: {range: 8}}
        - act: {name: spit, takes: 200ms}
        - {timeout: 3s, evade: {distance: 12}}
    - wander
