# Paces a square, wherever it is put.
name: sentry
speed: 2
behavior:
  patrol:
    steps: [east, east, south, south, west, west, north, north]
