# Stays behind the pack, and heals whoever is most hurt.
name: gnoll_shaman
extends: gnoll
variables: {patient: entity}
subtrees:
  fight:
    reactive_selector:
      - sequence:
          - pick: {into: patient, among: allies, within: 10, where: it.health < 0.9, least: it.health}
          - chase: {who: patient, range: 5, as: approach}
          - act: {name: heal, who: patient, takes: 1.2s}
      - {timeout: 500ms, keep_distance: {min: 3, max: 6, speed: 0.7x}}
