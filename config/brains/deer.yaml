# For the horde: it bolts from a player that comes near, and grazes on once that is far enough.
name: deer
speed: 7
senses: {sight: 40, lose_sight: 48, remember: 5s, every: 400ms}
behavior:
  reactive_selector:
    - {if: target.distance < 12, evade: {distance: 16}}
    - wander: {as: graze}
