# For the city: it hunts players and townsfolk, strikes, and makes off.
name: raider
faction: raiders
speed: 5
senses: {sight: 14, lose_sight: 18, remember: 3s, every: 400ms, enemies: [players, town]}
behavior:
  reactive_selector:
    - while: target.exists
      sequence:
        - {timeout: 5s, chase: }
        - act: {name: strike, takes: 500ms}
        - {timeout: 2s, evade: {distance: 8}}
    - wander
