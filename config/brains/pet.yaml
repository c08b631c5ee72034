# Keeps near its owner, and bites whoever hits that owner or is hit by it.
name: pet
speed: 7
parameters: {owner: entity, leash: 12}
subtrees:
  defend: [chase: {who: owner.attacker}, act: {name: bite, who: owner.attacker, takes: 500ms}]
  assist: [chase: {who: owner.target}, act: {name: bite, who: owner.target, takes: 500ms}]
behavior:
  reactive_selector:
    - {while: "distance(owner, owner.attacker) <= leash", use: defend}
    - {while: "distance(owner, owner.target) <= leash", use: assist}
    - follow: {who: owner, range: 2}
    - idle
