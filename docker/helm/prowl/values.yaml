replicas: 3

image:
  repository: prowl
  tag: "" # the chart's appVersion by default
  pullPolicy: IfNotPresent
  pullSecrets: []

# Give one of the two.
store:
  url: "" # postgresql://USER:PASSWORD@HOST/DATABASE
  existingSecret: "" # with that under the key `url`

keys:
  # With a keys file under the key `keys.yaml`. Without one, `helm install` generates an admin key
  # and a token secret, and keeps them through upgrades. `helm template` needs one.
  existingSecret: ""

tls:
  existingSecret: "" # of the type kubernetes.io/tls

# Any other setting of `prowl serve`, by its name in a file, as in {lease: 5s, max_worlds: 2000}.
# Quote "on" and "off". With IPv6 pods, add peer_listen: "[$(POD_IP)]:50052".
settings:
  log_format: json

service:
  type: ClusterIP

# A node takes its `max_memory` and its `workers` from the limits.
resources:
  requests: {cpu: "2", memory: 2Gi}
  limits: {cpu: "2", memory: 2Gi}

maxUnavailable: 1 # for the disruption budget
terminationGracePeriodSeconds: 60
podAnnotations:
  prometheus.io/scrape: "true"
  prometheus.io/port: "9464"
nodeSelector: {}
tolerations: []
