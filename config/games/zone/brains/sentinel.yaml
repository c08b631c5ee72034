# A statue that walks its round. Nothing can harm it, but it sees a hidden hero only from beside them.
name: sentinel
extends: beast
parameters: {leash: 30}
senses: {sight: 7, lose_sight: 9, remember: 1s, sees_hidden: 1}
subtrees:
  fight: [chase, act: {name: crush, who: target, takes: 600ms}]
  rest: {patrol: {speed: 0.5x}}
