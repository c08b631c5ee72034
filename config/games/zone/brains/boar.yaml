# Fights only whoever hits it.
name: boar
extends: beast
senses: {enemies: []}
