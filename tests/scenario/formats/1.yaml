# Every key of format 1. Users' files look like this, so it must load, unedited, in every release.
version: 1
description: Every key.
seed: 7
now: 2026-03-01T09:00:00+08:00
models:
  - plain
  - id: full
    label: Full
    kind: chat
    vision: true
    chat_limit: 3
    family: gemini
    reasoning: true
    free: false
    paid_only: true
    available: true
    context_length: 8000
    input_price: 1.5
    output_price: 6
    max_n: 2
    refuses: [top_p]
  - {id: painter, kind: image, image_price: 0.1, sizes: [64x64], response_formats: [url], grid: true}
toolzen:
  logged_in: true
  daily_limit: 10
  used: 2
  unlimited: false
  api_level: 8
  timezone: Europe/Oslo
  quota_unit: call
pluginx:
  logged_in: true
  balance_points: 12.5
  plan_points: 100
  paid_plan: true
  curated: [full, painter]
  allow_uncurated: false
  connection: online
  apps:
    notes: {budget_points: 5, spent_points: 1}
    '*': {budget_points: null}
conversations:
  - when: {user: Oslo, user_regex: '\?$', model: full, tool: f, user_turn: 1, attempt: 1}
    turns:
      - reasoning: Hm.
        tool_calls:
          - {name: f, id: first, arguments: {country: NO, days: 3}}
          - {name: $offered, arguments: $valid}
          - {name: f, arguments: $wrong-types}
          - {name: f, raw_arguments: '{"a'}
        chunk_size: 4
        repeat: 2
        delay: 0.5
        fault: extra-key
      - expect: {tool_result: ran, user: Oslo, system: [brief], tools: [f], model: full}
        chunks: [It is, ' 4 °C']
        hold_after: 1
        finish_reason: length
        usage: {prompt_tokens: 1, completion_tokens: 2, total_tokens: 3}
        cost_points: 0.25
  - turns:
      - content: 1.10
        error: {code: UPSTREAM_ERROR, status: 502, message: Busy., after_chunks: 1, times: 1}
        disconnect_after: 1
        repeat: forever
