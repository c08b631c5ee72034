# Robs the richest player that it sees outside a safe zone, and runs to the nearest hideout.
# The map needs places named `temple` and `hideout`, and players a fact named `gold`.
name: thief
speed: 6
senses: {sight: 10, where: it.gold > 0 and not it.in(temple)}
variables: {mark: entity}
behavior:
  reactive_selector:
    - sequence:
        - pick: {into: mark, among: enemies, most: it.gold, claim: true}
        - {while: not (mark.in(temple) or mark.hidden), timeout: 10s, chase: {who: mark, as: sneak}}
        - act: {name: steal, who: mark, takes: 300ms}
        - release: mark
        - go_to: {at: hideout, speed: 1.5x, as: flee}
        - act: {name: stash, takes: 3s}
    - wander: {radius: 8, pause: 1s}
