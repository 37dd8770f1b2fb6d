description: PluginX with no points left (INSUFFICIENT_BALANCE).
pluginx: {balance_points: 0, plan_points: 1000}
