# Fights near the one that summoned it, and crumbles when that one is gone.
name: skeleton
faction: undead
speed: 4
parameters: {master: entity}
senses: {sight: 10, where: not it.in(safe)}
behavior:
  reactive_selector:
    - {if: not master.exists, act: {name: crumble, takes: 500ms}}
    - {while: master.target.exists, sequence: [chase, act: {name: claw, who: target, takes: 1s}]}
    - follow: master
