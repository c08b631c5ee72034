# Grazes, and bolts when the hero comes near.
name: hare
faction: hares
speed: 6
senses: {sight: 4, lose_sight: 7}
behavior:
  reactive_selector:
    - evade
    - wander: {radius: 3, speed: 0.2x}
