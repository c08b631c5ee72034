# Walks its beat, and runs down any player that it sees outside the camp.
name: wolf
speed: 2.5
senses: {sight: 7, lose_sight: 10, remember: 3s}
parameters: {camp: [0, 0]}
behavior:
  reactive_selector:
    - {if: target.in_reach, act: {name: bite, takes: 400ms}}
    - {while: "target.exists and distance(last_known, camp) > 4", chase: {speed: 1.7x}}
    - patrol
