apiVersion: v1
kind: Pod
metadata:
  name: numbers
  annotations: {pin: 424242424}
spec:
  containers: [{name: a, image: a, args: [--pin, 424242424]}]
---
apiVersion: v1
kind: Secret
metadata: {name: broken}
stringData:
  a: "CANARYunclosed
 b: CANARYindent
---
apiVersion: v1
kind: ConfigMap
metadata: {name: log}
data:
  last: "pods exceeded quota CANARYmessage"
---
0 9 * * *
