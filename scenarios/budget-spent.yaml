description: PluginX with every app's budget spent (APP_BUDGET_EXHAUSTED).
pluginx:
  apps:
    '*': {budget_points: 100, spent_points: 100}
