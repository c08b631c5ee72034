# Potters about, and bolts from a player that it sees.
name: rat
speed: 3
senses: {sight: 5}
behavior:
  reactive_selector:
    - {while: target.exists, evade: {distance: 6}}
    - wander: {radius: 3, chance: 50%}
