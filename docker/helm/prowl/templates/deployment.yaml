{{- $name := include "prowl.name" . }}
{{- $home := printf "%s.%s" $name .Release.Namespace }}
{{- $settings := dict "metrics" "0.0.0.0:9464" "public_metrics" true "peer_listen" "$(POD_IP):50052" }}
{{- $_ := set $settings "allowed_hosts" (list $name $home (printf "%s.svc" $home) (printf "%s.svc.cluster.local" $home)) }}
{{- if .Values.tls.existingSecret }}
{{- $_ := merge $settings (dict "tls_cert" "/etc/prowl/tls.crt" "tls_key" "/etc/prowl/tls.key") }}
{{- end }}
{{- if .Values.keys.existingSecret }}
{{- $_ := set $settings "keys_file" "/etc/prowl-keys/keys.yaml" }}
{{- end }}
{{- range $key, $value := .Values.settings }}{{ $_ := set $settings $key $value }}{{ end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "prowl.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  # A new node is ready before an old one hands its worlds over.
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      {{- include "prowl.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "prowl.selector" . | nindent 8 }}
      annotations:
        checksum/store: {{ .Values.store.url | sha256sum | quote }}
        {{- range $key, $value := .Values.podAnnotations }}
        {{ $key | quote }}: {{ $value | quote }}
        {{- end }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # their variables would begin with PROWL_ too
      terminationGracePeriodSeconds: {{ .Values.terminationGracePeriodSeconds }}
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "prowl.selector" . | nindent 14 }}
      containers:
        - name: prowl
          image: {{ printf "%s:%v" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: http, containerPort: 8080}
            - {name: peers, containerPort: 50052}
            - {name: metrics, containerPort: 9464}
          env:
            - name: POD_IP
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
            {{- if not (hasKey $settings "workers") }}
            - name: PROWL_WORKERS
              valueFrom: {resourceFieldRef: {resource: limits.cpu}}
            {{- end }}
            - name: PROWL_STORE
              valueFrom: {secretKeyRef: {name: {{ .Values.store.existingSecret | default $name | quote }}, key: url}}
            {{- if not .Values.keys.existingSecret }}
            - name: PROWL_ADMIN_KEY
              valueFrom: {secretKeyRef: {name: {{ $name }}, key: admin-key}}
            - name: PROWL_TOKEN_SECRET
              valueFrom: {secretKeyRef: {name: {{ $name }}, key: token-secret}}
            {{- end }}
            {{- range $key, $value := $settings }}
            - name: {{ printf "PROWL_%s" (upper $key) | quote }}
              value: {{ include "prowl.text" $value | quote }}
            {{- end }}
          startupProbe:
            tcpSocket: {port: grpc}
            periodSeconds: 1
            failureThreshold: 60
          # A node without its database is not ready, but a restart would not help it.
          readinessProbe:
            httpGet: {port: http, path: /healthz, scheme: {{ if .Values.tls.existingSecret }}HTTPS{{ else }}HTTP{{ end }}}
            periodSeconds: 2
            failureThreshold: 2
          livenessProbe:
            httpGet: {port: http, path: /livez, scheme: {{ if .Values.tls.existingSecret }}HTTPS{{ else }}HTTP{{ end }}}
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            preStop: # until the Service has stopped sending it new connections
              exec: {command: [sleep, "3"]}
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          # As files, which a node reloads when their secret changes.
          volumeMounts:
            {{- if .Values.tls.existingSecret }}
            - {name: tls, mountPath: /etc/prowl, readOnly: true}
            {{- end }}
            {{- if .Values.keys.existingSecret }}
            - {name: keys, mountPath: /etc/prowl-keys, readOnly: true}
            {{- end }}
      volumes:
        {{- if .Values.tls.existingSecret }}
        - name: tls
          secret: {secretName: {{ .Values.tls.existingSecret | quote }}, defaultMode: 0440}
        {{- end }}
        {{- if .Values.keys.existingSecret }}
        - name: keys
          secret: {secretName: {{ .Values.keys.existingSecret | quote }}, defaultMode: 0440}
        {{- end }}
