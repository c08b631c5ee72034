# For the horde: it bolts from a player that comes near, and grazes on once that is far enough.
name: deer
speed: 7
senses: {sight: 28, lose_sight: 32, remember: 3s, every: 400ms}
behavior:
  reactive_selector:
    - {if: target.distance < 9, evade: {distance: 12}}
    - wander: {as: graze}
