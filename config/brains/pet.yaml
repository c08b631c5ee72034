# Keeps near its owner, and bites whoever hits that owner, is hit by it, or hits the pet.
name: pet
faction: players
speed: 7
parameters: {owner: entity, leash: 12}
variables: {foe: entity}
subtrees:
  is_fair_game:
    check: foe != self and foe != owner and not foe.hidden and distance(owner, foe) <= leash
behavior:
  reactive_selector:
    - reactive_sequence:
        - selector:
            - [set: {foe: owner.attacker}, use: is_fair_game]
            - [set: {foe: owner.target}, use: is_fair_game]
            - [set: {foe: self.attacker}, use: is_fair_game]
        - [chase: {who: foe}, act: {name: bite, who: foe, takes: 500ms}]
    - follow: {who: owner, range: 2}
    - idle
