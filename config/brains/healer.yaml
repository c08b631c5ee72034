# Heals the most hurt of its side. Two healers never take the same patient.
name: healer
senses: {sight: 10, spare_allies: true}
variables: {patient: entity}
behavior:
  reactive_selector:
    - {if: target.in_reach, evade: {distance: 5}}
    - sequence:
        - pick:
            into: patient
            among: allies
            within: 12
            where: it.health < 0.7 and it.reachable
            least: it.health
            claim: true
        - while: patient.health < 0.7
          sequence:
            - chase: {who: patient, range: 3, as: approach}
            - act: {name: heal, who: patient, takes: 1s}
        - release: patient
    - wander: {radius: 3, pause: 2s, speed: 0.5x}
