# Shoots at the weakest enemy in sight.
name: tower
senses: {sight: 6, remember: 0s, enemies: [red, blue], spare_allies: true, choose: weakest}
behavior:
  selector:
    - act: {name: shoot, who: target, takes: 1s}
    - wait: 200ms
