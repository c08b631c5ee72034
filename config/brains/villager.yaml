# Plans its day. Nothing here says in which order to do things: it works that out from what each
# action needs and gives.
name: villager
faction: village
speed: 4
senses: {sight: 3, lose_sight: 5, remember: 1s}
parameters:
  forest: [0, 0]
  field: [0, 0]
  shed: [0, 0]
variables:
  hunger: {value: 40, rate: 3/s, max: 100}
  cold: {value: 50, rate: 2/s, max: 100}
  has_axe: false
  has_wood: false
  has_grain: false
  fire_lit: false
behavior:
  reactive_selector:
    # A planner succeeds once every goal is met. Only then is there time to stroll.
    - not: {use: live}
    - wander: {radius: 2, speed: 0.5x}
subtrees:
  live:
    goap:
      facts:
        fed: hunger < 60
        warm: cold < 60
        # Not a distance, which each step back toward the stranger would spoil again.
        safe: not target.exists
      goals:
        keep_safe: {wants: safe}
        eat: {wants: fed}
        get_warm: {wants: warm}
      actions:
        flee:
          gives: safe
          do: [evade: {distance: 6}, wait: 1s]
        fetch_axe:
          gives: has_axe
          do: {go_to: {at: shed, range: 1, as: fetch_axe}}
        chop_wood:
          needs: has_axe
          gives: has_wood
          cost: 2
          do: [go_to: {at: forest, range: 1}, act: {name: chop, takes: 1s}]
        gather_sticks:
          gives: has_wood
          cost: 6
          do: [go_to: {at: forest, range: 1}, act: {name: gather, takes: 5s}]
        harvest:
          gives: has_grain
          do: [go_to: {at: field, range: 1}, act: {name: harvest, takes: 1s}]
        light_fire:
          needs: has_wood
          gives: [fire_lit, not has_wood]
          do: [return_home, act: {name: light_fire, takes: 500ms}]
        cook:
          needs: [has_grain, fire_lit]
          gives: [fed, not has_grain]
          do: [return_home, act: {name: eat, takes: 1s}, set: {hunger: 0}]
        sit_by_fire:
          needs: fire_lit
          gives: [warm, not fire_lit]
          do: [return_home, act: {name: warm_up, takes: 2s}, set: {cold: 0}]
