# One of a pack, which comes at its prey from several sides.
name: gnoll
extends: beast
faction: gnolls
subtrees:
  fight: [chase: {cut_off: true}, act: {name: bite, who: target, takes: 1s}]
