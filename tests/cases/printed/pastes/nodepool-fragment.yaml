spec:
  disruption:
    consolidationPolicy: WhenEmptyOrUnderutilized
    budgets:
    - {nodes: 25%, reasons: [Empty], schedule: 0 5 * * *, duration: 21h}
