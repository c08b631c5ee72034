# For the city: it strolls near its home, and runs from raiders.
name: citizen
faction: town
speed: 4
senses: {sight: 12, lose_sight: 15, remember: 2s, every: 400ms, enemies: raiders}
behavior:
  reactive_selector:
    - {if: target.distance < 6, evade: {distance: 9}}
    - wander: {radius: 12}
