apiVersion: kubewhen/v1
kind: Scenario
metadata:
  annotations: {a: CANARYnote}
spec:
  events:
  - {at: 1m, run: "kubectl --password CANARYpassword cordon worker-1; mysql -pCANARYother"}
  - at: 2m
    apply: {apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: CANARYapplied}}
  - at: 3m
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: late}
      spec: {containers: [{name: a, image: a, args: [CANARYarg], env: [{name: A, value: CANARYenv}]}]}
  - at: 4m
    run: |
      kubectl patch pod late -p '{"spec":{"containers":[{"name":"a","args":["CANARYrefused"]}]}}'
---
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: flow}
spec:
  schedules: ["0 3 * * *"]
  stopStrategy: {expression: CANARYstop}
