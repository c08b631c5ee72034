# Settings for `prowl serve --config`, each at its default. A flag (--log-level) beats a variable
# (PROWL_LOG_LEVEL), which beats this file.
version: 1

listen: 127.0.0.1:50051
http: auto              # the gateway and viewer: an address, or off; auto is 127.0.0.1:8080 if it is free
allowed_origins: []     # sites whose pages may use the gateway, as in https://game.example
allowed_hosts: []       # the gateway's names, beside localhost and IP addresses
insecure: false         # true allows an address other than loopback, with no authentication
workers: 0              # threads in each pool; 0 is one per core
log_level: info         # debug, info, warn, error or off
log_format: text        # or json
metrics: off            # or where to serve Prometheus metrics, as in 127.0.0.1:9464
public_metrics: false   # true allows that address to be other than loopback
query_niceness: 10      # how far query threads yield to ticks, from 0 to 19
shutdown_grace: 5s      # how long calls get to finish after SIGTERM
health_timeout: 10s     # how long threads may not answer before health checks fail
history_ticks: 256      # how far back a subscriber can resume
rewind: 60s             # how much of each world's past can be looked into, or off: see docs/rewind.md
max_rewind_memory: auto # for one world's past; auto is a quarter of max_memory

# Storage: see docs/storage.md.
data: prowl-data        # the folder to keep worlds in, or off for memory alone
fsync: true             # false is quicker, and a power cut may then lose the latest changes
snapshot_interval: 1000 # in entries of a world's log

# A cluster: see docs/deployment.md. With a `store`, `data` is not used.
# store: postgresql://prowl@127.0.0.1/prowl
peer_listen: auto       # where to serve other nodes; auto is any port, on the address that reaches the store
peer_address: auto      # where they reach this node, if not at peer_listen
lease: 3s               # how long a silent node keeps its worlds

max_http_connections: 10000
max_worlds: 10000
max_cells: 16777216         # in each world
max_entities: 1000000       # in each world
max_batch_inputs: 100000
max_batch_queries: 10000
max_query_work: 100000000   # in steps of search
max_player_query_work: 2000000
max_batch_work: 1000000000
max_queued_queries: 10000
max_queued_commands: 10000  # in each world
max_memory: auto            # the cgroup's or the machine's; or as in 4GiB
max_request_size: auto      # a 32nd of max_memory, up to 288MiB
max_index_memory: 140MiB    # for one map's path index, or off: see docs/reference/paths.md
max_index_time: 60s         # of CPU, to build it

# Access: see docs/security.md and docs/reference/security.md.
# Keys themselves are never settings.
# tls_cert: server.crt  # a PEM file; with tls_key, it turns TLS on
# tls_key: server.key
# tls_client_ca: ca.crt # a PEM file; every client then needs a certificate signed by it
# keys_file: keys.yaml  # keys and token secrets; with none, every caller is an admin
keepalive_time: 30s     # a connection that is silent so long is pinged,
keepalive_timeout: 20s  # and dropped if it does not answer in this time
max_network_memory: 1GiB    # for gRPC's buffers
max_request_rate: 200000/s  # for each key
max_streams: 20000          # for each key
max_players: 100000         # with tokens that have not expired
max_player_request_rate: 200/s
max_player_streams: 8
max_player_calls: 16        # unanswered at once
max_player_batch: 64
max_player_request_size: 16KiB
max_player_time: 100ms      # of CPU time in each second
player_move_slack: 500ms    # how much standing still a player can make up for
max_token_lifetime: 60min
