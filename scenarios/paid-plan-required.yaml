description: Every request fails with MODEL_REQUIRES_PAID_PLAN.
turns:
  - error: {code: MODEL_REQUIRES_PAID_PLAN}
