# Leads the pack, and has the iron key.
name: gnoll_chief
extends: gnoll
subtrees:
  fight: [chase, act: {name: club, who: target, takes: 1.5s}]
