{{- if not (and .Values.store.existingSecret .Values.keys.existingSecret) }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace (include "prowl.name" .)).data | default dict }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "prowl.metadata" . | nindent 2 }}
data:
  {{- if not .Values.store.existingSecret }}
  url: {{ required "set store.url or store.existingSecret" .Values.store.url | b64enc | quote }}
  {{- end }}
  {{- if not .Values.keys.existingSecret }}
  {{- /* Only a live cluster answers a lookup. Without one, each run would replace the keys. */}}
  {{- if not (lookup "v1" "Secret" .Release.Namespace "") }}
  {{- $_ := required "set keys.existingSecret: the chart generates keys only in `helm install` and `helm upgrade`, where it can see the ones that it made before" "" }}
  {{- end }}
  {{- range list "admin-key" "token-secret" }}
  {{ . }}: {{ get $kept . | default (randAlphaNum 64 | b64enc) | quote }}
  {{- end }}
  {{- end }}
{{- end }}
