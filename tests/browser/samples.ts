import { deflateSync } from "node:zlib";
import { read } from "../../tools/common.mjs";

export const start = "2027-03-13T00:00:00Z";

export function cronJob(name: string, schedule = "30 4 * * *"): string {
  return `apiVersion: batch/v1
kind: CronJob
metadata:
  name: ${name}
spec:
  schedule: "${schedule}"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: busybox}
`;
}

export function pod(name: string): string {
  return `apiVersion: v1
kind: Pod
metadata:
  name: ${name}
spec:
  containers:
  - {name: main, image: nginx}
`;
}

export function deployment(name: string, replicas: number): string {
  return `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec: {containers: [{name: c, image: i, resources: {requests: {cpu: 10m}}}]}
`;
}

export const password = "c3dvcmRmaXNo";

export const secret = `apiVersion: v1
kind: Secret
metadata:
  name: login
data:
  password: ${password}
`;

/** Returns a cluster as `kubectl get nodes,pods -o json` prints it: about 1.3 KB a pod, with a password in each. */
export function dump(pods: number): string {
  const live = (name: string) => ({
    name,
    uid: `uid-${name}`,
    resourceVersion: "7",
    creationTimestamp: "2020-01-01T00:00:00Z",
  });
  const nodes = Math.ceil(pods / 50);
  const items = [
    ...Array.from({ length: nodes }, (_, index) => ({
      apiVersion: "v1",
      kind: "Node",
      metadata: live(`metal-${index}`),
      status: {
        allocatable: { cpu: "64", memory: "256Gi", pods: "110" },
        conditions: [{ type: "Ready", status: "True" }],
      },
    })),
    ...Array.from({ length: pods }, (_, index) => ({
      apiVersion: "v1",
      kind: "Pod",
      metadata: { ...live(`shop-${index}`), namespace: "default", annotations: { note: "n".repeat(600) } },
      spec: {
        nodeName: `metal-${index % nodes}`,
        containers: [{ name: "main", image: "nginx", env: [{ name: "PASSWORD", value: password }] }],
      },
      status: { phase: "Running" },
    })),
  ];
  return JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 2);
}

/** Returns the fragment of a share link, including the #. */
export function fragment(content: unknown): string {
  return `#v1=${deflateSync(JSON.stringify(content)).toString("base64url")}`;
}

export function file(name: string, content: string | Buffer) {
  return { name, mimeType: "text/plain", buffer: Buffer.from(content) };
}

/** This is a bundled lesson with another id, so that it acts as a teacher's own lesson. */
export const teachersLesson = read("static/lessons/10-five-minutes-forty.md").replaceAll(
  "five-minutes-forty",
  "our-own",
);
