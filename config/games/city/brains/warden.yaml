# For the city: it walks its route, and drives raiders off.
name: warden
faction: town
speed: 5
senses: {sight: 12, lose_sight: 15, remember: 2s, every: 400ms, enemies: raiders}
behavior:
  reactive_selector:
    - {if: target.visible, cooldown: 3s, sequence: [{timeout: 4s, chase: {range: 2}}, act: {name: strike, takes: 500ms}]}
    - patrol
