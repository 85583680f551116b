# Build the Dockerfile, push it to your registry, and put its name in `image`.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: puzzled
  labels: {app: puzzled}
spec:
  # No `replicas`: the autoscaler below owns that number.
  selector:
    matchLabels: {app: puzzled}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app: puzzled}
    spec:
      automountServiceAccountToken: false
      # Kubernetes would set PUZZLED_PORT and the like, after the Service's name.
      enableServiceLinks: false
      # More than the shutdown delay and the drain limit together.
      terminationGracePeriodSeconds: 20
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      # So that one node's failure doesn't take every replica.
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: puzzled}
      containers:
        - name: puzzled
          image: localhost/puzzled:latest
          imagePullPolicy: IfNotPresent
          ports:
            - {name: http, containerPort: 8080}
          env:
            - {name: PUZZLED_LOG_FORMAT, value: json}
            - {name: PUZZLED_SHUTDOWN_DELAY_MS, value: "5000"}
            # The pod doesn't start until this Secret exists. For an open service, remove the entry.
            #   kubectl create secret generic puzzled --from-literal=api-key="$(openssl rand -hex 32)"
            - name: PUZZLED_API_KEY
              valueFrom:
                secretKeyRef: {name: puzzled, key: api-key}
          # The port opens once the word lists are read. This allows two minutes for that.
          startupProbe:
            httpGet: {path: /healthz, port: 8080}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: 8080}
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: 8080}
            periodSeconds: 10
            timeoutSeconds: 3
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {cpu: "2", memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: puzzled
spec:
  selector: {app: puzzled}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: puzzled
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: puzzled}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: puzzled
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: puzzled}
