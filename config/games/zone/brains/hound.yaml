# A hero's pet. It bites whoever its owner hits or is hit by, unless that owner is hiding.
name: hound
faction: players
speed: 7
parameters: {owner: entity}
variables: {foe: entity}
senses: {enemies: []}
behavior:
  reactive_selector:
    - dodge
    - while: not owner.hidden and not owner.in(safe)
      sequence:
        - set: {foe: "if(owner.target.exists, owner.target, owner.attacker)"}
        - {while: "distance(owner, foe) <= 8", chase: {who: foe}}
        - act: {name: bite, who: foe, takes: 1s}
    - follow: {who: owner, range: 2}
    - idle
