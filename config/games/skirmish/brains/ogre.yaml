# Slow and strong. It is spawned with a body of two cells by two.
name: ogre
extends: pikeman
parameters: {pace: 2.5}
subtrees:
  fight: [chase, act: {name: smash, who: target, takes: 1500ms}]
