# Taunts an enemy that is attacking somebody else, and fights whoever it holds most against.
# When a `taunt` succeeds, the game sends `change_threat` with `taunt_ticks` to that enemy.
name: tank
faction: players
senses:
  sight: 10
  enemies: monsters
  choose: most_threat
  threat: {half_life: 20s, margin: 10%}
variables: {stray: entity}
behavior:
  reactive_selector:
    - cooldown: 6s
      sequence:
        - pick:
            into: stray
            among: enemies
            where: it.target.exists and it.target != self
            least: it.target.health
        - act: {name: taunt, who: stray, takes: 300ms}
    - [chase, act: {name: bash, who: target, takes: 1s}]
    - return_home: {ignore_targets: false}
