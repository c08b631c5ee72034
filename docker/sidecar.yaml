# Prowl beside a game server, in one pod, for Kubernetes 1.29 or later. It starts before the game and
# stops after it. It listens on loopback alone, so it needs no key.
apiVersion: v1
kind: Pod
metadata:
  name: game
spec:
  enableServiceLinks: false
  securityContext:
    runAsNonRoot: true
    fsGroup: 10001
    fsGroupChangePolicy: OnRootMismatch # or each start makes the data look like a copy
    seccompProfile: {type: RuntimeDefault}
  initContainers:
    - name: prowl
      image: prowl:0.2.0
      restartPolicy: Always
      env:
        - {name: PROWL_LISTEN, value: "127.0.0.1:50051"}
        - {name: PROWL_HTTP, value: "off"}
        - {name: PROWL_WORKERS, value: "1"}
      startupProbe:
        exec: {command: [prowl, health, --server, "127.0.0.1:50051"]}
        periodSeconds: 1
        timeoutSeconds: 10
        failureThreshold: 30
      resources:
        limits: {cpu: "1", memory: 512Mi}
      securityContext: &locked
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      volumeMounts: # so that the worlds outlast a crash of Prowl, though not the pod
        - {name: worlds, mountPath: /var/lib/prowl}
  containers:
    - name: game
      image: your-game-server
      env:
        - {name: PROWL_ADDRESS, value: "127.0.0.1:50051"}
      securityContext: *locked
  volumes:
    - {name: worlds, emptyDir: {}}
