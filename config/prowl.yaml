# Settings for `prowl serve --config`, each at its default. A flag (--log-level) beats a variable
# (PROWL_LOG_LEVEL), which beats this file.
version: 1

listen: 127.0.0.1:50051
insecure: false         # true allows an address other than loopback, with no authentication
workers: 0              # threads for each of ticks, queries and deliveries; 0 is one per core
log_level: info         # debug, info, warn, error or off
shutdown_grace: 5s      # how long calls get to finish after SIGTERM
history_ticks: 256      # how far back a subscriber can resume
max_worlds: 10000
max_entities: 1000000   # in each world
