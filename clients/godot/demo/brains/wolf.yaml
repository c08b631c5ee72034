# Roams until it sees the hero. It then howls for the pack, and runs the hero down.
name: wolf
faction: wolves
speed: 4
senses: {sight: 7, lose_sight: 10, remember: 3s}
behavior:
  reactive_selector:
    - {if: target.in_reach, cooldown: 1s, act: {name: bite, takes: 400ms}}
    - {if: target.visible, cooldown: 12s, sequence: [call_allies: 10, act: {name: howl, takes: 600ms}]}
    - chase: {cut_off: true}
    - search: {radius: 2, for: 2s}
    - wander: {radius: 4, speed: 0.4x}
